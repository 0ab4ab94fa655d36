package explain

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

type module struct {
	dir       string
	names     []string // of the variables, as declared
	variables map[string]*variable
	locals    config.Arguments
	calls     []*config.Block
	// providers are the places of the provider blocks that hold settings.
	providers []hcl.Range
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
	resolved := cmp.Or(realPath(r.onDisk(dir)), dir) // absolute, so that it is no other directory's name
	result, known := r.modules[resolved]
	if !known {
		result.module, result.err = r.readModule(dir)
	}
	r.modules[dir], r.modules[resolved] = result, result
	return result.module, result.err
}

func (r *run) readModule(dir string) (*module, error) {
	all, err := r.list(dir)
	if err != nil {
		return nil, err
	}
	primary, overrides := config.Files(all)
	if len(primary) == 0 {
		return nil, message.ExplainNoModule.Err(r.shown(dir))
	}
	m := &module{dir: dir, variables: map[string]*variable{}, locals: config.Arguments{}}
	var declared config.Module
	for _, name := range slices.Concat(primary, overrides) {
		if other := config.TerraformName(name); other != name {
			r.report.note(message.ExplainTofuFile, path.Join(dir, name), other)
		}
		if err := r.addFile(m, &declared, path.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	m.calls = declared.All(config.Call)
	for _, local := range declared.All(config.Local) {
		m.locals[local.Name] = local.Arguments["value"]
	}
	for _, block := range declared.All(config.Variable) {
		m.names = append(m.names, block.Name)
		m.variables[block.Name], err = r.declare(block, true)
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (r *run) addFile(m *module, declared *config.Module, name string) error {
	file, err := parseFile(r.onDisk(name), name)
	if err != nil {
		return err
	}
	m.providers = append(m.providers, configuredProviders(file.Body)...)
	blocks, err := config.Blocks(file, config.Variable, config.Call, config.Local)
	if err != nil {
		return err
	}
	for _, b := range blocks {
		earlier := declared.Add(b)
		switch {
		case b.IsOverride() && earlier == nil:
			return safehcl.ProblemAt(b.Header, message.ExplainNothingToOverride.With(b.Kind, b.Name))
		case !b.IsOverride() && earlier != nil:
			why := message.ExplainDeclaredTwice.With(b.Kind, b.Name, placeOf(earlier.Header))
			return safehcl.ProblemAt(b.Header, why)
		}
	}
	return nil
}

func configuredProviders(file hcl.Body) (places []hcl.Range) {
	header := hcl.BlockHeaderSchema{Type: "provider", LabelNames: []string{"name"}}
	content, _, _ := file.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{header}})
	noSettings := &hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "alias"}, {Name: "version"}}}
	for _, block := range content.Blocks {
		if _, others := block.Body.Content(noSettings); others.HasErrors() {
			places = append(places, block.DefRange)
		}
	}
	return places
}

// installation is an entry of the manifest that init writes.
type installation struct{ Key, Source, Version, Dir string }

// readManifest gives the installed modules by their keys.
func (t tree) readManifest() (map[string]installation, error) {
	name := t.fromRoot(path.Join(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"), "modules", "modules.json"))
	if _, err := os.Stat(t.onDisk(name)); os.IsNotExist(err) {
		return nil, message.ExplainNotInstalled.Err()
	}
	src, err := kata.ReadLimited(t.onDisk(name), name, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	var manifest struct{ Modules []installation }
	if json.Unmarshal(src, &manifest) != nil {
		return nil, message.ExplainBadManifest.Err(name)
	}
	byKey := map[string]installation{}
	for _, installed := range manifest.Modules {
		byKey[installed.Key] = installed
	}
	return byKey, nil
}

// loadInstalled finds a call in the manifest. No error quotes the source, since
// an address may hold a password.
func (r *run) loadInstalled(call *config.Block, key, source string) (*module, error) {
	manifest, err := r.manifest()
	if err != nil {
		return nil, err
	}
	installed, found := manifest[key]
	if !found {
		return nil, message.ExplainNotInstalled.Err()
	}
	wanted, _ := call.Arguments["version"].Text()
	if !sameSource(source, installed.Source) || !allows(wanted, installed.Version) {
		return nil, message.ExplainStale.Err()
	}
	return r.load(r.fromRoot(strings.ReplaceAll(installed.Dir, `\`, "/")))
}

// sourceWord matches git, example, com and my-repo in git@example.com:my-repo.
var sourceWord = regexp.MustCompile(`[\pL\pN_-]+`)

// sameSource allows for init's spelling an address out, which adds words such
// as a host, a scheme or ".git", and removes none.
func sameSource(written, recorded string) bool {
	rest := sourceWord.FindAllString(strings.ToLower(recorded), -1)
	for _, word := range sourceWord.FindAllString(strings.ToLower(written), -1) {
		at := slices.Index(rest, word)
		if at < 0 {
			return false
		}
		rest = rest[at+1:]
	}
	return len(rest) == 0 || slices.Equal(rest, []string{"git"})
}

func allows(constraint, installed string) bool {
	wanted, errWanted := version.NewConstraint(constraint)
	have, errHave := version.NewVersion(installed)
	return errWanted != nil || errHave != nil || wanted.Check(have)
}
