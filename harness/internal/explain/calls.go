package explain

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

var (
	// metaArguments are the engine's own, and reach no variable.
	metaArguments = strings.Fields("source version count for_each providers depends_on ignore_nested_deprecations")
	// reservedNames are those that no variable may have.
	reservedNames = strings.Fields("source version count for_each providers depends_on provider lifecycle locals")
)

// localSource matches ./queue, ../queue and ..\queue.
var localSource = regexp.MustCompile(`^\.\.?[/\\]`)

// The work of checking one call, and one value in its arguments, in the evaluator's steps.
const (
	stepsPerCall  = 20
	stepsPerValue = 3
)

// instance is a module with the values that one caller gives it.
type instance struct {
	module *module
	scope  *trace.Scope
	caller *instance
	// The prefixes lead to the module in a finding's path and in init's manifest.
	addressPrefix, keyPrefix string
	// installed is set if init has fetched this module or a caller.
	installed bool
	// barsProviders is the count, for_each or depends_on of this call or of one above it, if there is any.
	barsProviders string
	// given lacks the variables that take their defaults.
	given map[string]*trace.Value
	// doubt is Uncertain if the engine may not make this instance, and doubtOfDefaults if it may not take them.
	doubt, doubtOfDefaults trace.Marks
}

// variable returns what var.name holds, or nil if there is no such variable.
func (i *instance) variable(name string) *trace.Value {
	v := i.module.variables[name]
	switch {
	case v == nil:
		return nil
	case i.given[name] != nil:
		return v.holds(i.given[name]).Marked(i.doubt)
	case v.hasDefault():
		return v.defaultValue().Marked(i.doubt | i.doubtOfDefaults)
	default:
		return trace.Unknown(v.where).Marked(v.marks)
	}
}

// checkCalls checks the module blocks of an instance, and then those of the modules that they call.
func (r *run) checkCalls(caller *instance) {
	dir, err := filepath.Rel(r.root, caller.module.dir)
	if err != nil {
		dir = caller.module.dir
	}
	caller.scope = r.evaluator.NewScope(filepath.ToSlash(dir), caller.module.locals, caller.variable)
	r.instances = append(r.instances, caller)
	for _, call := range caller.module.calls {
		w := &walk{report: r.report, call: caller.addressPrefix + "module." + call.Name, receiver: call.Header}
		callee, err := r.resolve(caller, call)
		// A file of the user's own that does not load is an error, unless there are other modules to report on.
		_, broken := errors.AsType[*safehcl.Problem](err)
		switch {
		case broken && !callee.installed && !r.Recursive:
			r.stop(err)
		case err != nil:
			w.unchecked(call.Header, err)
		default:
			r.checkInstances(w, call, callee)
		}
	}
}

func (w *walk) unchecked(where hcl.Range, why error) {
	w.add("", where, 0, Finding{Kind: Unchecked, Path: cmp.Or(w.call, "."), Weight: Gap, Detail: why.Error()})
}

// resolve loads the module of a call. The instance that it gives has no values yet.
func (r *run) resolve(caller *instance, call *config.Block) (callee instance, err error) {
	key := caller.keyPrefix + call.Name
	callee = instance{caller: caller, keyPrefix: key + ".", installed: caller.installed}
	callee.addressPrefix = caller.addressPrefix + "module." + call.Name + "."
	callee.barsProviders = caller.barsProviders
	for _, name := range []string{"depends_on", "count", "for_each"} {
		if a := call.Arguments[name]; a != nil && !a.Literal().RawEquals(cty.EmptyTupleVal) {
			callee.barsProviders = name
		}
	}
	source, isLiteral := call.Arguments["source"].Text()
	switch {
	case !isLiteral:
		err = message.ExplainSourceNotLiteral.Err()
	case localSource.MatchString(source):
		callee.module, err = r.load(path.Join(caller.module.dir, strings.ReplaceAll(source, `\`, "/")))
	default:
		callee.installed = true
		callee.module, err = r.loadInstalled(call, key, source)
	}
	for outer := caller; outer != nil && err == nil; outer = outer.caller {
		if outer.module == callee.module {
			err = message.ExplainCallsItself.Err()
		}
	}
	return callee, err
}

func (r *run) checkInstances(w *walk, call *config.Block, callee instance) {
	repetitions := r.repetitions(w, call, callee.caller)
	if providers := callee.module.providers; len(providers) > 0 && callee.barsProviders != "" {
		w.block(location{path: w.call}, providers[0], 0, message.ExplainOwnProvider.With(callee.barsProviders))
	}
	arguments := w.argumentsOf(call)
	for repetition := range repetitions {
		if r.ctx.Err() != nil {
			return
		}
		if limit := r.evaluator.Exhausted(); limit != nil && r.report.calls[call.Header] {
			w.unchecked(call.Header, limit)
			break
		}
		r.report.calls[call.Header] = true
		scope := callee.caller.scope
		callee.doubt = callee.caller.doubt
		if !repetition.Certain {
			scope, callee.doubt = scope.Uncertain(), trace.Uncertain
		}
		callee.given = r.checkArguments(w, arguments, callee.module, scope, repetition)
		r.checkCalls(new(callee))   // a copy, since its outputs are checked later
		if !repetition.Referenced { // the other instances get the same arguments
			break
		}
	}
}

// argumentsOf returns a call's arguments for variables, and blocks what a module block may not hold.
func (w *walk) argumentsOf(call *config.Block) []*config.Argument {
	arguments := maps.Clone(call.Arguments)
	source, _ := arguments["source"].Text()
	version := arguments["version"]
	if version != nil && localSource.MatchString(source) && !version.Literal().IsNull() {
		w.block(w.locate(version.Name), version.NameRange, 0, message.ExplainLocalVersion.String())
	}
	for _, name := range metaArguments {
		delete(arguments, name)
	}
	for _, inner := range call.Inner {
		if inner.Kind != "_" && inner.Kind != "lifecycle" {
			w.block(w.locate(inner.Kind), inner.Header, 0, message.ExplainNoBlock.With(inner.Kind))
		}
	}
	for _, escape := range call.All("_") {
		for _, a := range escape.Arguments.InOrder() {
			earlier := arguments[a.Name]
			if earlier != nil && earlier.Range.Filename == a.Range.Filename {
				w.block(w.locate(a.Name), a.NameRange, 0, message.ExplainGivenTwice.With(placeOf(earlier.Range)))
			} else if earlier == nil || escape.IsOverride() {
				arguments[a.Name] = a
			}
		}
	}
	return arguments.InOrder()
}

// checkArguments checks one instance of a call, and gives the values of its arguments.
func (r *run) checkArguments(
	w *walk, arguments []*config.Argument, callee *module, scope *trace.Scope, repetition *trace.Instance,
) map[string]*trace.Value {
	r.evaluator.Spend(stepsPerCall + stepsPerValue*(len(callee.names)+len(arguments)+1))
	absent := omissions(callee.names, arguments, func(a *config.Argument) string { return a.Name })
	given := map[string]*trace.Value{}
	for _, a := range arguments {
		v := callee.variables[a.Name]
		if v == nil { // unlike a var file's, this is an error to the engine
			finding := absent.stray(Blocked, a.Name, message.ExplainUndeclared)
			finding.Path = w.locate(a.Name).path
			w.add(a.Name, a.NameRange, 0, finding)
			continue
		}
		given[a.Name] = r.receiveArgument(w, v, a, scope, repetition).written
	}
	for _, name := range callee.names {
		v := callee.variables[name]
		w.declaration(v)
		switch {
		case !absent.take(name), slices.Contains(reservedNames, name):
		case v.hasDefault():
			v.takeDefault(w, w.receiver, Routine)
		default:
			w.block(w.locate(name), w.receiver, v.marks, message.ExplainArgumentMissing.String())
		}
	}
	return given
}

// receiveArgument refuses a literal that is past a limit. A computed value that is past one becomes unknown.
func (r *run) receiveArgument(
	w *walk, v *variable, a *config.Argument, scope *trace.Scope, repetition *trace.Instance,
) received {
	value, err := scope.Evaluate(a, repetition)
	if err != nil {
		r.stop(withoutQuotes(err))
	}
	cost, limit := value.Cost(v.target)
	r.evaluator.Spend(stepsPerValue * cost)
	if limit != nil && a.Literal().IsKnown() && len(a.Expr.Variables()) == 0 {
		r.stop(safehcl.ProblemAt(a.NameRange, limit.Error()))
	}
	if limit != nil {
		value = trace.Unchecked(a.NameRange, limit)
	}
	if marks := value.AllMarks(); marks.Has(trace.Ephemeral) && !v.marks.Has(trace.Ephemeral) {
		w.block(w.locate(v.name), a.NameRange, marks&^trace.Unused, message.ExplainEphemeral.String())
	}
	return r.receive(w, v, value)
}
