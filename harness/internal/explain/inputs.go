package explain

import (
	"errors"
	"os"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// checkInputs checks the variables of the root module, and gives their values.
func (r *run) checkInputs(root *module, assignments []*assignment) (variableValues, error) {
	values := variableValues{given: map[string]*trace.Value{}}
	last := map[string]*assignment{}
	for _, a := range assignments {
		last[a.name] = a
	}
	absent := omissions(root.names, assignments, func(a *assignment) string { return a.name })
	for _, a := range assignments {
		switch v := root.variables[a.name]; {
		case v == nil:
			if meant := r.undeclared(a, absent); !a.shared && absent.take(meant) {
				r.omit(root.variables[meant], Loss, &values)
			}
		case last[a.name] != a:
			r.walkFor(v).add(a.name, a.where, 0,
				Finding{Kind: Overridden, Path: a.name, Weight: Change, Detail: message.ExplainOverridden.With(placeOf(last[a.name].where))})
		default:
			result, err := r.receiveAssignment(r.walkFor(v), v, a)
			if err != nil {
				return values, err
			}
			values.given[a.name] = result.written
		}
	}
	for _, name := range root.names {
		v := root.variables[name]
		if r.walkFor(v).repeat(v.typeFindings); absent.take(name) {
			r.omit(v, Routine, &values)
		}
	}
	return values, nil
}

// undeclared reports an assignment to no variable, and gives the name that was probably meant.
func (r *run) undeclared(a *assignment, absent names) string {
	finding := absent.stray(a.name, message.ExplainUndeclared)
	finding.Kind, finding.Path = Undeclared, a.name
	if a.fromFlag { // the engine only warns of a var file's, and stops at a -var
		finding.Kind, finding.Weight, finding.Loss = Blocked, Fault, false
	}
	e := newEntry(a.where, a.name, finding)
	if a.shared {
		e.sharedName = a.name
	}
	r.report.add(e)
	return finding.Suggestion
}

// omit reports what becomes of a root variable that no input sets.
func (r *run) omit(v *variable, weight Weight, values *variableValues) {
	w, name := r.walkFor(v), "TF_VAR_"+v.name
	switch _, inEnvironment := os.LookupEnv(name); {
	case inEnvironment:
		detail := message.ExplainFromEnvironment.With(name)
		if !v.hasType {
			detail = message.ExplainUntypedText.With(detail)
		}
		w.add(v.name, v.where, v.marks, Finding{Kind: Unknown, Path: v.name, Weight: Gap, Detail: detail})
		values.given[v.name] = trace.Unknown(v.where)
	case v.hasDefault():
		v.takeDefault(w, v.where, weight)
	default:
		if len(r.report.VarFiles) > 0 { // without any, the module is a library and this is no news
			weight = min(weight, Gap)
		}
		w.add(v.name, v.where, v.marks, Finding{Kind: Unset, Path: v.name, Weight: weight, Detail: message.ExplainUnset.String()})
		// Whoever sets this variable may set the others too.
		values.defaultMarks = trace.Uncertain
	}
}

// receiveAssignment reads a --var as the engines read -var and TF_VAR_: as a
// string for a primitive type or none, and as an expression for any other.
func (r *run) receiveAssignment(w *walk, v *variable, a *assignment) (received, error) {
	if !a.fromFlag {
		return r.receiveConstant(w, v, &a.argument)
	}
	if v.hasType && !v.target.Declared.IsPrimitiveType() {
		return r.receiveFlagExpression(w, v, a)
	}
	written := trace.FromCty(cty.StringVal(a.text), a.where, false)
	if meant, err := r.evaluateFlag(a); err == nil && meant.Cty.Type() != cty.String && (!v.hasType || meant.Cty.IsNull() && v.target.Declared == cty.String) {
		finding := Finding{Kind: Converted, Path: v.name, Weight: Change, From: showWritten(&trace.Value{Spelling: a.text}, v.marks), To: show(written.Cty, v.marks)}
		if finding.Detail = finding.From + " -> " + withType(finding.To, cty.String); !v.hasType {
			finding.Detail = message.ExplainUntypedText.With(finding.Detail)
		}
		w.add("text", a.where, v.marks, finding)
	}
	r.evaluator.TakeKeyLosses() // the string keeps all its keys
	return r.receiveWithinLimits(w, v, written)
}

func (r *run) receiveFlagExpression(w *walk, v *variable, a *assignment) (received, error) {
	written, err := r.evaluateFlag(a)
	if err == nil {
		return r.receiveWithinLimits(w, v, written)
	}
	if limit := safehcl.CheckExpressionLimits(a.where.Filename, []byte(a.text), MaxFileBytes); limit != nil {
		return received{}, limit
	}
	problem, _ := errors.AsType[*safehcl.Problem](withoutQuotes(err))
	w.block(location{path: v.name, attribute: v.name}, a.where, v.marks, message.ExplainNotAnExpression.With(problem.Reason))
	return received{written: trace.Unknown(a.where)}, nil
}

func (r *run) evaluateFlag(a *assignment) (*trace.Value, error) {
	expr, err := parseFlag(a.where.Filename, a.text)
	if err != nil {
		return nil, err
	}
	return r.evaluator.Constant(expr)
}
