package explain

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// tree is a root module and those that it calls. Their paths are relative to root, with slashes.
type tree struct {
	root    string
	report  *Report
	modules map[string]*module
}

type module struct {
	dir       string
	names     []string // of the variables, as declared
	variables map[string]*variable
	calls     []*block
	visited   bool
}

// block is a variable or module block, with its overrides applied.
type block struct {
	kind, name string
	where      hcl.Range
	arguments  map[string]*argument
}

func (t *tree) onDisk(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	// Not filepath.Join, which would undo ".." without regard to a link before it.
	return t.root + string(filepath.Separator) + filepath.FromSlash(name)
}

func (t *tree) shown(dir string) string { return filepath.ToSlash(filepath.Clean(t.onDisk(dir))) }

func (t *tree) unreadable(dir string, err error) error {
	if os.IsNotExist(err) {
		return message.ExplainNoFolder.Err(t.shown(dir))
	}
	return message.ExplainBadFolder.Err(t.shown(dir), kata.WithoutPath(err).Error())
}

// load reads a module once. The error is a [*safehcl.Problem] where a file is at fault.
func (t *tree) load(dir string) (*module, error) {
	identity, err := filepath.EvalSymlinks(t.onDisk(dir))
	if err != nil {
		return nil, t.unreadable(dir, err)
	}
	if loaded := t.modules[identity]; loaded != nil {
		return loaded, nil
	}
	blocks, err := t.readBlocks(dir)
	if err != nil {
		return nil, err
	}
	m := &module{dir: dir, variables: map[string]*variable{}}
	for _, b := range blocks {
		if b.kind == "module" {
			m.calls = append(m.calls, b)
			continue
		}
		m.names = append(m.names, b.name)
		if m.variables[b.name], err = declare(b, true, t.report); err != nil {
			return nil, err
		}
	}
	t.modules[identity] = m
	return m, nil
}

var (
	configName = regexp.MustCompile(`^([^.].*)\.(tf|tofu)(\.json)?$`)
	schema     = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "variable", LabelNames: []string{"name"}}, {Type: "module", LabelNames: []string{"name"}},
	}}
)

// configFiles lists a module's files. Where there are .tofu files, it does so as OpenTofu would.
func (t *tree) configFiles(dir string) (primary, overrides []string, err error) {
	all, err := t.list(dir)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range all {
		parts := configName.FindStringSubmatch(name)
		switch {
		case parts == nil, parts[2] == "tf" && slices.Contains(all, parts[1]+".tofu"+parts[3]):
			continue
		case strings.HasSuffix("_"+parts[1], "_override"):
			overrides = append(overrides, path.Join(dir, name))
		default:
			primary = append(primary, path.Join(dir, name))
		}
		if parts[2] == "tofu" {
			t.report.Notes = append(t.report.Notes, message.ExplainTofuFile.With(path.Join(dir, name), parts[1]+".tf"+parts[3]))
		}
	}
	if len(primary) == 0 {
		return nil, nil, message.ExplainNoModule.Err(t.shown(dir))
	}
	return primary, overrides, nil
}

// list gives the names of the files in a folder, in lexical order.
func (t *tree) list(dir string) ([]string, error) {
	entries, err := os.ReadDir(t.onDisk(dir))
	if err != nil {
		return nil, t.unreadable(dir, err)
	}
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() {
			files = append(files, entry.Name())
		}
	}
	return files, nil
}

func (t *tree) readBlocks(dir string) ([]*block, error) {
	primary, overrides, err := t.configFiles(dir)
	if err != nil {
		return nil, err
	}
	var blocks []*block
	seen := map[string]*block{}
	for i, name := range slices.Concat(primary, overrides) {
		body, src, err := parseFile(t.onDisk(name), name)
		if err != nil {
			return nil, err
		}
		content, _, diags := body.PartialContent(schema)
		if diags.HasErrors() {
			return nil, safehcl.FirstError(name, diags)
		}
		for _, found := range content.Blocks {
			attributes, _ := found.Body.JustAttributes() // it complains of inner blocks, such as validation
			b := &block{kind: found.Type, name: found.Labels[0], where: found.DefRange, arguments: argumentsOf(attributes, src)}
			address := b.kind + "." + b.name
			switch base, isOverride := seen[address], i >= len(primary); {
			case isOverride && base == nil:
				return nil, safehcl.ProblemAt(b.where, message.ExplainNothingToOverride.With(b.kind, b.name))
			case isOverride:
				maps.Copy(base.arguments, b.arguments)
			case base != nil:
				return nil, safehcl.ProblemAt(b.where, message.ExplainDeclaredTwice.With(b.kind, b.name, safehcl.ProblemAt(base.where, "").Place()))
			default:
				seen[address], blocks = b, append(blocks, b)
			}
		}
	}
	return blocks, nil
}

func argumentsOf(attributes hcl.Attributes, src []byte) map[string]*argument {
	arguments := make(map[string]*argument, len(attributes))
	for name, attribute := range attributes {
		arguments[name] = &argument{name: name, expr: attribute.Expr, where: attribute.NameRange, src: src}
	}
	return arguments
}

func inSourceOrder(arguments map[string]*argument) []*argument {
	return slices.SortedFunc(maps.Values(arguments), func(a, b *argument) int {
		return cmp.Or(cmp.Compare(a.where.Filename, b.where.Filename), cmp.Compare(a.where.Start.Byte, b.where.Start.Byte))
	})
}

func parseFile(onDisk, name string) (hcl.Body, []byte, error) {
	src, err := kata.ReadLimited(onDisk, name, MaxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	file, err := safehcl.Parse(name, src, MaxFileBytes)
	if err != nil {
		return nil, nil, withoutQuotes(err)
	}
	return file.Body, safehcl.WithoutBOM(src), nil
}
