package explain

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// metaArguments are the engine's own, and reach no variable.
var metaArguments = []string{"source", "version", "count", "for_each", "providers", "depends_on", "lifecycle", "ignore_nested_deprecations"}

var localSource = regexp.MustCompile(`^\.\.?[/\\]`)

// checkCalls checks the module blocks of m, and then those of the local modules
// that they call. The prefixes lead to m in a path and in init's manifest.
func (t *tree) checkCalls(m *module, pathPrefix, keyPrefix string) error {
	m.visited = true
	for _, call := range m.calls {
		address, key := pathPrefix+"module."+call.name, keyPrefix+call.name
		source, isLiteral := stringOf(call.arguments["source"])
		local := localSource.MatchString(source)
		var child *module
		var err error
		switch {
		case !isLiteral:
			err = message.ExplainSourceNotLiteral.Err()
		case local:
			child, err = t.load(path.Join(m.dir, strings.ReplaceAll(source, `\`, "/")))
		default:
			child, err = t.loadInstalled(call, key, source)
		}
		if _, broken := errors.AsType[*safehcl.Problem](err); broken && local {
			return err
		}
		if err != nil {
			t.report.add(call.where, Finding{Kind: Unchecked, Path: address, Weight: Gap, Detail: err.Error()})
			continue
		}
		if err = t.checkCall(call, address, child); err == nil && local && !child.visited {
			err = t.checkCalls(child, address+".", key+".")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *tree) checkCall(call *block, address string, child *module) error {
	t.report.CheckedCalls++
	written := inSourceOrder(call.arguments)
	absent := omissions(child.names, written, func(a *argument) string { return a.name })
	for _, a := range written {
		if v := child.variables[a.name]; v != nil {
			if _, err := v.receive(t.report, member(address, a.name), a, references); err != nil {
				return err
			}
		} else if !slices.Contains(metaArguments, a.name) {
			// Unlike a var file's, this is an error to the engine.
			finding := absent.stray(a.name, message.ExplainNoSuchArgument)
			finding.Kind, finding.Path, finding.Weight, finding.Loss = Blocked, member(address, a.name), Fault, false
			t.report.add(a.where, finding)
		}
	}
	for _, name := range child.names {
		v := child.variables[name]
		switch w := (walk{report: t.report, sensitive: v.sensitive}); {
		case !absent.take(name):
		case v.hasDefault:
			w.defaulted(member(address, name), call.where, v.fallback, Routine)
		default:
			w.block(member(address, name), call.where, message.ExplainArgumentMissing.String())
		}
	}
	return nil
}

// loadInstalled finds a call in the manifest that init writes. No error quotes
// the source, since an address may hold a password.
func (t *tree) loadInstalled(call *block, key, source string) (*module, error) {
	name := path.Join(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"), "modules", "modules.json")
	if _, err := os.Stat(t.onDisk(name)); os.IsNotExist(err) {
		return nil, message.ExplainNotInstalled.Err()
	}
	src, err := kata.ReadLimited(t.onDisk(name), name, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	var manifest struct {
		Modules []struct{ Key, Source, Version, Dir string }
	}
	if json.Unmarshal(src, &manifest) != nil {
		return nil, message.ExplainBadManifest.Err(name)
	}
	for _, installed := range manifest.Modules {
		if installed.Key != key {
			continue
		}
		constraint, _ := stringOf(call.arguments["version"])
		if !sameSource(source, installed.Source) || !allows(constraint, installed.Version) {
			return nil, message.ExplainStale.Err()
		}
		return t.load(strings.ReplaceAll(installed.Dir, `\`, "/"))
	}
	return nil, message.ExplainNotInstalled.Err()
}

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
