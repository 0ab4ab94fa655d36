package explain

import (
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

type module struct {
	dir       string
	names     []string // of the variables, as declared
	variables map[string]*variable
	locals    map[string]trace.Expression
	calls     []*block
}

// block is a variable or module block, with its overrides applied.
type block struct {
	kind, name string
	where      hcl.Range
	arguments  map[string]*argument
}

// argument is a "name = expression".
type argument struct {
	trace.Expression
	name  string
	where hcl.Range
}

// loaded is the outcome of reading a directory.
type loaded struct {
	module *module
	err    error
}

// load reads a module once, by whatever path it is reached. The error is a
// [*safehcl.Problem] where a file is at fault.
func (r *run) load(dir string) (*module, error) {
	if earlier, known := r.modules[dir]; known {
		return earlier.module, earlier.err
	}
	resolved, err := filepath.EvalSymlinks(r.onDisk(dir))
	if err != nil {
		return nil, r.unreadable(dir, err)
	}
	resolved = realPath(resolved) // absolute, so that it is no other directory's name
	result, known := r.modules[resolved]
	if !known {
		result.module, result.err = r.readModule(dir)
	}
	r.modules[dir], r.modules[resolved] = result, result
	return result.module, result.err
}

func (r *run) readModule(dir string) (*module, error) {
	m := &module{dir: dir, variables: map[string]*variable{}, locals: map[string]trace.Expression{}}
	blocks, err := r.readBlocks(dir, m.locals)
	if err != nil {
		return nil, err
	}
	for _, b := range blocks {
		if b.kind == "module" {
			m.calls = append(m.calls, b)
			continue
		}
		m.names = append(m.names, b.name)
		if m.variables[b.name], err = r.declare(b, true); err != nil {
			return nil, err
		}
	}
	return m, nil
}

var (
	configName = regexp.MustCompile(`^([^.].*)\.(tf|tofu)(\.json)?$`)
	schema     = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "variable", LabelNames: []string{"name"}}, {Type: "module", LabelNames: []string{"name"}}, {Type: "locals"},
	}}
)

// configFiles lists a module's files. Where there are .tofu files, it does so as OpenTofu would.
func (r *run) configFiles(dir string) (primary, overrides []string, err error) {
	all, err := r.list(dir)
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
			r.report.note(message.ExplainTofuFile.With(path.Join(dir, name), parts[1]+".tf"+parts[3]))
		}
	}
	if len(primary) == 0 {
		return nil, nil, message.ExplainNoModule.Err(r.shown(dir))
	}
	return primary, overrides, nil
}

// readBlocks gives the variable and module blocks of a directory, and fills in its locals.
func (r *run) readBlocks(dir string, locals map[string]trace.Expression) ([]*block, error) {
	primary, overrides, err := r.configFiles(dir)
	if err != nil {
		return nil, err
	}
	var blocks []*block
	seen := map[string]*block{}
	for i, name := range slices.Concat(primary, overrides) {
		body, src, err := parseFile(r.onDisk(name), name)
		if err != nil {
			return nil, err
		}
		content, _, diags := body.PartialContent(schema)
		if diags.HasErrors() {
			return nil, safehcl.FirstError(name, diags)
		}
		isOverride := i >= len(primary)
		for _, found := range content.Blocks {
			attributes, _ := found.Body.JustAttributes() // it complains of inner blocks, such as validation
			if found.Type == "locals" {
				addLocals(locals, argumentsOf(attributes, src), isOverride)
				continue
			}
			b := &block{kind: found.Type, name: found.Labels[0], where: found.DefRange, arguments: argumentsOf(attributes, src)}
			address := b.kind + "." + b.name
			switch base := seen[address]; {
			case isOverride && base == nil:
				return nil, safehcl.ProblemAt(b.where, message.ExplainNothingToOverride.With(b.kind, b.name))
			case isOverride:
				maps.Copy(base.arguments, b.arguments)
			case base != nil:
				return nil, safehcl.ProblemAt(b.where, message.ExplainDeclaredTwice.With(b.kind, b.name, placeOf(base.where)))
			default:
				seen[address], blocks = b, append(blocks, b)
			}
		}
	}
	return blocks, nil
}

// addLocals makes a local that is declared twice unknown, since neither declaration counts.
func addLocals(locals map[string]trace.Expression, declared map[string]*argument, isOverride bool) {
	for name, local := range declared {
		if _, repeated := locals[name]; repeated && !isOverride {
			local.Expr = &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: local.where}
		}
		locals[name] = local.Expression
	}
}

func argumentsOf(attributes hcl.Attributes, src []byte) map[string]*argument {
	arguments := make(map[string]*argument, len(attributes))
	for name, attribute := range attributes {
		arguments[name] = &argument{name: name, where: attribute.NameRange, Expression: trace.Expression{Expr: attribute.Expr, Source: src}}
	}
	return arguments
}

func inSourceOrder(arguments map[string]*argument) []*argument {
	return slices.SortedFunc(maps.Values(arguments), func(a, b *argument) int { return trace.ComparePlaces(a.where, b.where) })
}

// literalString gives the value of an argument that is present and a plain string.
func literalString(a *argument) (string, bool) {
	if a == nil {
		return "", false
	}
	written, err := safehcl.Literal(a.Expr)
	if err != nil || written.Type() != cty.String {
		return "", false
	}
	return written.AsString(), true
}

func placeOf(where hcl.Range) string { return safehcl.ProblemAt(where, "").Place() }
