package explain

import (
	"context"
	"errors"
	"iter"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tfkata/harness/internal/explain/constraint"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// metaArguments are the engine's own, and reach no variable.
var metaArguments = []string{"source", "version", "count", "for_each", "providers", "depends_on", "lifecycle", "ignore_nested_deprecations"}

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
	// uncertain is set if the engine may not make this instance, and installed if init has fetched it or a caller.
	uncertain, installed bool
}

// variableValues says what each variable of an instance holds. A variable without an entry takes its default.
type variableValues struct {
	given map[string]*trace.Value
	// givenMarks and defaultMarks are added to the values.
	givenMarks, defaultMarks trace.Marks
}

func (r *run) newScope(m *module, values variableValues) *trace.Scope {
	dir := m.dir
	if relative, err := filepath.Rel(r.root, dir); err == nil {
		dir = filepath.ToSlash(relative)
	}
	return r.evaluator.NewScope(dir, m.locals, func(name string) *trace.Value {
		switch v := m.variables[name]; {
		case v == nil:
			return nil
		case values.given[name] != nil:
			return v.holds(values.given[name].Marked(v.marks)).Marked(values.givenMarks)
		case v.hasDefault():
			return v.defaultValue().Marked(values.defaultMarks)
		default:
			return trace.Unknown(v.where).Marked(v.marks)
		}
	})
}

// checkCalls checks the module blocks of an instance, and then those of the modules that they call.
func (r *run) checkCalls(ctx context.Context, caller *instance) error {
	for _, call := range caller.module.calls {
		w := &walk{report: r.report, call: caller.addressPrefix + "module." + call.name, receiver: call.where}
		callee, err := r.resolve(caller, call)
		// A file of the user's own that the engine could not load is an error, unless there are other modules to report on.
		if _, broken := errors.AsType[*safehcl.Problem](err); broken && !callee.installed && !r.recursive {
			return err
		}
		if err != nil {
			w.unchecked(err)
		} else if err := r.checkInstances(ctx, w, call, callee); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) unchecked(why error) {
	w.add("", w.receiver, 0, Finding{Kind: Unchecked, Path: w.call, Weight: Gap, Detail: why.Error()})
}

// resolve loads the module of a call. The instance that it gives has no values yet.
func (r *run) resolve(caller *instance, call *block) (callee instance, err error) {
	key := caller.keyPrefix + call.name
	callee = instance{caller: caller, addressPrefix: caller.addressPrefix + "module." + call.name + ".", keyPrefix: key + ".", installed: caller.installed}
	switch source, isLiteral := literalString(call.arguments["source"]); {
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

func (r *run) checkInstances(ctx context.Context, w *walk, call *block, callee instance) error {
	repetitions, err := r.repetitions(w, call, callee.caller.scope)
	if err != nil {
		return err
	}
	for repetition := range repetitions {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if limit := r.evaluator.Exhausted(); limit != nil && r.report.calls[call.where] {
			w.unchecked(limit)
			break
		}
		r.report.calls[call.where] = true
		scope, values := callee.caller.scope, variableValues{}
		if !repetition.Certain {
			scope = scope.Uncertain()
		}
		if callee.uncertain = callee.caller.uncertain || !repetition.Certain; callee.uncertain {
			values.givenMarks, values.defaultMarks = trace.Uncertain, trace.Uncertain
		}
		if values.given, err = r.checkArguments(w, call, callee.module, scope, repetition); err != nil {
			return err
		}
		callee.scope = r.newScope(callee.module, values)
		if err := r.checkCalls(ctx, &callee); err != nil {
			return err
		}
		if !repetition.Referenced { // the other instances get the same arguments
			break
		}
	}
	return nil
}

// repetitions gives the instances that for_each or count makes of a call.
func (r *run) repetitions(w *walk, call *block, scope *trace.Scope) (iter.Seq[*trace.Instance], error) {
	meta, repeat := call.arguments["for_each"], trace.ForEach
	if meta == nil {
		meta, repeat = call.arguments["count"], trace.Count
	}
	if meta == nil {
		return slices.Values([]*trace.Instance{{Certain: true}}), nil
	}
	value, err := scope.Evaluate(meta.Expression, nil)
	if err != nil {
		return nil, withoutQuotes(err)
	}
	at := location{path: w.pathOf(meta.name), attribute: meta.name}
	if value.Problem != nil {
		w.unknown(at, value)
	}
	w.keyLosses(at, value, constraint.Any)
	w.remainingKeyLosses(at.path, r.evaluator)
	return repeat(value), nil
}

// checkArguments checks one instance of a call, and gives the values of its arguments.
func (r *run) checkArguments(w *walk, call *block, callee *module, scope *trace.Scope, repetition *trace.Instance) (map[string]*trace.Value, error) {
	r.evaluator.Spend(stepsPerCall + stepsPerValue*(len(callee.names)+len(call.arguments)))
	written := inSourceOrder(call.arguments)
	absent := omissions(callee.names, written, func(a *argument) string { return a.name })
	given := map[string]*trace.Value{}
	for _, a := range written {
		if v := callee.variables[a.name]; v != nil {
			value, err := r.evaluateArgument(a, v, scope, repetition)
			if err != nil {
				return nil, err
			}
			given[a.name] = r.receive(w, v, value).written
		} else if !slices.Contains(metaArguments, a.name) {
			// Unlike a var file's, this is an error to the engine.
			finding := absent.stray(a.name, message.ExplainNoSuchArgument)
			finding.Kind, finding.Path, finding.Weight, finding.Loss = Blocked, w.pathOf(a.name), Fault, false
			w.add(a.name, a.where, 0, finding)
		}
	}
	for _, name := range callee.names {
		v := callee.variables[name]
		switch w.repeat(v.typeFindings); {
		case !absent.take(name):
		case v.hasDefault():
			v.takeDefault(w, call.where, Routine)
		default:
			w.block(location{path: w.pathOf(name), attribute: name}, call.where, v.marks, message.ExplainArgumentMissing.String())
		}
	}
	return given, nil
}

// evaluateArgument refuses a literal that is past a limit. A computed value that is past one becomes unknown.
func (r *run) evaluateArgument(a *argument, v *variable, scope *trace.Scope, repetition *trace.Instance) (*trace.Value, error) {
	value, err := scope.Evaluate(a.Expression, repetition)
	if err != nil {
		return nil, withoutQuotes(err)
	}
	cost, limit := value.Cost(v.target)
	if r.evaluator.Spend(stepsPerValue * cost); limit == nil {
		return value, nil
	}
	if _, err := safehcl.Literal(a.Expr); err == nil && len(a.Expr.Variables()) == 0 {
		return nil, safehcl.ProblemAt(a.where, limit.Error())
	}
	return trace.Unchecked(a.where, limit), nil
}
