// Package explain says what a variable's type does to a value, without an
// engine. Package trace finds the value and where it is written. hcl's typeexpr
// and cty's convert decide what arrives, as they do in the engines. This package
// walks the type and the value together to say where and why.
package explain

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// MaxFileBytes is the limit of one file or flag.
const MaxFileBytes = 1 << 20

const maxSeconds = 20

// Trial is one variable and its value, as HCL. Type may be empty, and so may one of Default and Value.
type Trial struct {
	Type, Default, Value string
	NotNullable          bool
	// AsText is set if Value is the text of a -var or a TF_VAR_, and so is a value even when empty.
	AsText bool
	// Variables, unless nil, make Value a module's argument, which may call functions and refer to var.NAME.
	Variables map[string]cty.Value
}

// Value explains one value, under the path "value".
func Value(ctx context.Context, trial Trial) (*Report, error) {
	here := tree{top: ".", root: ".", secrets: &trace.Secrets{}}
	return finished(start(ctx, here, func(r *run) error { return r.checkTrial(trial) }))
}

func (r *run) checkTrial(trial Trial) (err error) {
	declaration := &config.Block{Header: placeOfFlag("--type"), Arguments: config.Arguments{}}
	for _, flag := range [][2]string{{"type", trial.Type}, {"default", trial.Default}} {
		if name, text := flag[0], flag[1]; text != "" {
			if declaration.Arguments[name], err = parseFlag("--"+name, text); err != nil {
				return err
			}
		}
	}
	v, err := r.declare("value", declaration, !trial.NotNullable)
	if err != nil {
		return err
	}
	w := r.walkFor(v)
	result, err := r.receiveTrial(w, v, trial)
	if err != nil {
		return err
	}
	w.repeat(v.typeFindings)
	if w.faults == 0 && result.arrives.IsWhollyKnown() && !result.written.AllMarks().Has(trace.Uncertain) {
		r.report.Result = &result.arrives
	}
	return nil
}

func (r *run) receiveTrial(w *walk, v *variable, trial Trial) (received, error) {
	switch {
	case trial.AsText:
		return r.receiveInput(w, v, &assignment{where: placeOfFlag("--value"), text: trial.Value})
	case trial.Value == "" && v.hasDefault():
		v.takeDefault(w, v.where, Routine)
		return v.fallback, nil
	}
	given, err := parseFlag("--value", trial.Value)
	switch {
	case err != nil:
		return received{}, err
	case trial.Variables == nil:
		return r.receiveConstant(w, v, given.Expr, given.Source)
	}
	scope := r.evaluator.NewScope(".", nil, func(name string) *trace.Value {
		if value, declared := trial.Variables[name]; declared {
			return trace.FromCty(value, placeOfFlag("var."+name), false)
		}
		return nil
	})
	return r.receiveArgument(w, v, given, scope, nil), nil
}

func placeOfFlag(name string) hcl.Range { return hcl.Range{Filename: name, Start: hcl.InitialPos} }

func parseFlag(name, text string) (*config.Argument, error) {
	source := []byte(text + "\n") // a heredoc must end in a line break
	expr, err := safehcl.ParseExpression(name, source, MaxFileBytes)
	where := placeOfFlag(name)
	attribute := &hcl.Attribute{Name: strings.TrimPrefix(name, "--"), Expr: expr, Range: where, NameRange: where}
	return &config.Argument{Attribute: attribute, Source: source}, err
}

// Options say how to explain a directory.
type Options struct {
	Inputs []Input
	// Recursive explains every module in or below the directory as a root module, in one report.
	Recursive bool
	// CountRoutine lets a large report count its routine findings, and not keep them.
	CountRoutine bool
}

// Module explains the variables of the module in dir against its inputs, and
// the arguments of its module blocks against the modules that they call.
func Module(ctx context.Context, dir string, options Options) (*Report, error) {
	top := tree{top: dir, root: ".", Options: options, secrets: &trace.Secrets{}}
	if _, err := top.list("."); err != nil {
		return nil, err
	}
	roots := []string{"."}
	if options.Recursive {
		roots = top.findModules(".")
	}
	if len(roots) == 0 {
		return nil, message.ExplainNoModuleBelow.Err(top.shown("."))
	}
	if err := top.checkInputsExist(roots); err != nil {
		return nil, err
	}
	for { // a pass that finds a new secret may have shown it already, so its outcome is not used
		var report *draft
		var err error
		if options.Recursive {
			report, err = explainAll(ctx, top, roots)
		} else {
			report, err = start(ctx, top, (*run).checkRoot)
		}
		if !top.secrets.Grown.Swap(false) {
			return finished(report, err)
		}
	}
}

// run is the work on one root module, or on one [Trial].
type run struct {
	tree
	ctx context.Context
	// stop ends ctx, and so the run, with an error.
	stop      context.CancelCauseFunc
	report    *draft
	evaluator *trace.Evaluator
	modules   map[string]func() (*module, error)
	manifest  func() ([]installation, error)
	// types are those that convert is called with, by their places.
	types map[hcl.Range]trace.Target
	// instances are those whose calls have been checked.
	instances []*instance
}

func (r *run) checkRoot() error {
	var assignments []*assignment
	inputsRead := inBackground(func() (err error) { // parsing is half of the work
		assignments, r.report.VarFiles, err = r.readInputs()
		return err
	})
	loaded, err := r.load(r.root)
	root := &instance{module: loaded, given: map[string]*trace.Value{}}
	r.findSecrets(root, map[*module]bool{})
	errOfInputs := <-inputsRead
	r.concealShared(loaded, err != nil, assignments)
	if err := cmp.Or(err, errOfInputs); err != nil || r.secrets.Grown.Load() {
		return err
	}
	r.report.Variables = len(loaded.names)
	if err := r.checkInputs(root, assignments); err != nil {
		return err
	}
	r.checkCalls(root)
	for _, checked := range r.instances { // these come last, so that they take no steps from the calls
		r.checkOthers(checked)
	}
	return nil
}

// Differ is for [trace.Host].
func (r *run) Differ(where hcl.Range, feature string) {
	sentence := message.ExplainEnginesDiffer.With(feature)
	if feature == trace.NullGuard {
		sentence = message.ExplainNullGuard.String()
	}
	r.report.note(placeOf(where), sentence)
}

func finished(report *draft, err error) (*Report, error) {
	if err != nil {
		return nil, err
	}
	return report.finish(), nil
}

// start does the work of one run, and gives up on it if the other limits have not stopped it in
// time. cty cannot be interrupted, so a conversion that is given up runs on in the background.
func start(ctx context.Context, files tree, work func(*run) error) (*draft, error) {
	tooSlow := message.ExplainTooSlow.Err(strconv.Itoa(maxSeconds))
	ctx, cancel := context.WithTimeoutCause(ctx, maxSeconds*time.Second, tooSlow)
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r := &run{
		tree: files, ctx: ctx, stop: stop, report: newDraft(files.CountRoutine),
		modules: map[string]func() (*module, error){}, manifest: sync.OnceValues(files.readManifest),
		types: map[hcl.Range]trace.Target{},
	}
	r.evaluator = trace.NewEvaluator(ctx, r, files.secrets)
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-inBackground(func() error { return work(r) }):
		return r.report, cmp.Or(context.Cause(ctx), err)
	}
}

// inBackground starts work, and turns a library's panic into an error.
func inBackground(work func() error) <-chan error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if recover() != nil { // its message may quote a sensitive value
				done <- message.ExplainLibraryFailed.Err()
			}
		}()
		done <- work()
	}()
	return done
}

// explainAll explains several root modules. One that cannot be explained is an [Unchecked] finding.
func explainAll(ctx context.Context, top tree, roots []string) (*draft, error) {
	whole := newDraft(top.CountRoutine)
	whole.Modules = roots
	for _, root := range roots {
		part, err := start(ctx, top.withRoot(root), (*run).checkRoot)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err != nil {
			part, whole.Broken = brokenModule(root, err), append(whole.Broken, root)
		}
		for _, e := range slices.Concat(part.entries, part.repeats) {
			e.Module = root
			whole.add(e)
		}
		whole.Variables += part.Variables
		whole.Values += part.Values
		whole.notes = appendNew(whole.notes, part.notes...)
		whole.VarFiles = appendNew(whole.VarFiles, part.VarFiles...)
		maps.Copy(whole.rootVariables, part.rootVariables)
		maps.Copy(whole.calls, part.calls)
		maps.Copy(whole.counted, part.counted)
	}
	return whole, nil
}

// findModules lists the directories that hold a configuration file or cannot be read.
// Hidden directories, such as .terraform, and links to directories are passed over.
func (t tree) findModules(dir string) (found []string) {
	entries, err := os.ReadDir(t.onDisk(dir))
	isConfig := func(e os.DirEntry) bool { return !e.IsDir() && config.IsFile(e.Name()) }
	if err != nil || slices.ContainsFunc(entries, isConfig) {
		found = append(found, dir)
	}
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			found = append(found, t.findModules(path.Join(dir, entry.Name()))...)
		}
	}
	return found
}

func brokenModule(dir string, err error) *draft {
	where := hcl.Range{Filename: dir}
	if problem, placed := errors.AsType[*safehcl.Problem](err); placed {
		where, err = hcl.Range{Filename: problem.File, Start: hcl.Pos{Line: problem.Line}}, errors.New(problem.Reason)
	}
	report := newDraft(false)
	report.add(newEntry(where, dir, Finding{Kind: Unchecked, Path: dir, Weight: Gap, Detail: err.Error()}))
	return report
}
