package explain

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

type module struct {
	dir       string
	declared  config.Module
	names     []string // of the variables, as declared
	variables map[string]*variable
	locals    config.Arguments
	outputs   map[*config.Block]*variable
	// calls are the module blocks, and others the blocks whose arguments go to no variable.
	calls, others []*config.Block
	// providers are the places of the provider blocks that hold settings.
	providers []hcl.Range
}

// meantBy returns the variable with this name or a near one. It returns nil if there is none, or no module.
func (m *module) meantBy(name string) *variable {
	if m == nil {
		return nil
	}
	if v := m.variables[name]; v != nil {
		return v
	}
	return m.variables[names{declared: m.names}.nearest(name)]
}

// load reads a module once, by whatever path it is reached. The error is a
// [*safehcl.Problem] where a file is at fault. If that is in a declaration, the module is returned too.
func (r *run) load(dir string) (*module, error) {
	if r.modules[dir] == nil {
		resolved := cmp.Or(realPath(r.onDisk(dir)), dir) // absolute, so that it is no other directory's name
		if r.modules[resolved] == nil {
			r.modules[resolved] = sync.OnceValues(func() (*module, error) { return r.readModule(dir) })
		}
		r.modules[dir] = r.modules[resolved]
	}
	return r.modules[dir]()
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
	m := &module{
		dir: dir, variables: map[string]*variable{}, locals: config.Arguments{}, outputs: map[*config.Block]*variable{},
	}
	for _, name := range slices.Concat(primary, overrides) {
		if config.TerraformName(name) != name {
			r.report.note(path.Join(dir, name), message.ExplainTofuFile.String())
		}
		if err := r.addFile(m, path.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	m.calls = m.declared.All(config.Call)
	m.others = append(m.declared.All(config.Local, config.Output, config.Resource), m.others...)
	for _, block := range m.declared.All(declaringKinds...) {
		err = cmp.Or(err, r.addDeclaration(m, block))
	}
	return m, err
}

var declaringKinds = []string{config.Variable, config.Call, config.Local, config.Output, config.Resource}

func (r *run) addDeclaration(m *module, block *config.Block) (err error) {
	switch block.Kind {
	case config.Local:
		m.locals[block.Name] = block.Arguments["value"]
	case config.Variable:
		m.names, m.others = append(m.names, block.Name), append(m.others, block.Inner...)
		m.variables[block.Name], err = r.declare(block.Name, block, true)
	case config.Output:
		m.outputs[block], err = r.declare("output."+block.Name, block, true)
	}
	required := map[string]string{config.Call: "source", config.Output: "value"}[block.Kind]
	if required != "" && block.Arguments[required] == nil {
		return safehcl.ProblemAt(block.Header, required+": "+message.ExplainArgumentMissing.String())
	}
	return err
}

func (r *run) addFile(m *module, name string) error {
	file, err := parseFile(r.onDisk(name), name)
	if err != nil {
		return err
	}
	top := config.Top(file, strings.Fields(settings[""].blocks)...)
	blocks, err := config.Blocks(file, declaringKinds...)
	if err := cmp.Or(r.checkSettings("", top), err); err != nil {
		return err
	}
	for _, b := range blocks {
		earlier := m.declared.Add(b)
		switch {
		case b.IsOverride() && earlier == nil:
			return safehcl.ProblemAt(b.Header, message.ExplainNothingToOverride.With(b.Kind, b.Name))
		case !b.IsOverride() && earlier != nil:
			why := message.ExplainDeclaredTwice.With(b.Kind, b.Name, placeOf(earlier.Header))
			return safehcl.ProblemAt(b.Header, why)
		}
	}
	for _, source := range top.All("data", "ephemeral") {
		m.declared.Add(source)
	}
	for _, provider := range top.All("provider") {
		isSetting := func(a *config.Argument) bool { return a.Name != "alias" && a.Name != "version" }
		if len(provider.Inner) > 0 || slices.ContainsFunc(provider.Arguments.InOrder(), isSetting) {
			m.providers = append(m.providers, provider.Header)
		}
	}
	m.others = append(m.others, top.All("data", "ephemeral", "provider", "check", "import", "action")...)
	return nil
}

// installation is an entry of the manifest that init writes.
type installation struct{ Key, Source, Version, Dir string }

func (t tree) readManifest() ([]installation, error) {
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
	return manifest.Modules, nil
}

// loadInstalled finds a call in the manifest. No error quotes the source, since
// an address may hold a password.
func (r *run) loadInstalled(call *config.Block, key, source string) (*module, error) {
	manifest, err := r.manifest()
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(manifest, func(i installation) bool { return i.Key == key })
	if at < 0 {
		return nil, message.ExplainNotInstalled.Err()
	}
	installed := manifest[at]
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
