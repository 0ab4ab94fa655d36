package explain

import (
	"errors"
	"os"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// checkInputs checks the variables of the root module, and gives them their values.
func (r *run) checkInputs(root *instance, assignments []*assignment) error {
	last := map[string]*assignment{}
	for _, a := range assignments {
		last[a.name] = a
	}
	absent := omissions(root.module.names, assignments, func(a *assignment) string { return a.name })
	for _, a := range assignments {
		v := root.module.variables[a.name]
		switch {
		case v == nil:
			meant := r.undeclared(a, absent)
			if !a.shared && absent.take(meant) {
				r.omit(root, root.module.variables[meant], Loss)
			}
		case last[a.name] != a:
			detail := message.ExplainOverridden.With(placeOf(last[a.name].where))
			w := r.walkFor(v)
			w.note(w.locate(a.name), trace.Unknown(a.where), Overridden, Change, detail)
		default:
			result, err := r.receiveAssignment(r.walkFor(v), v, a)
			if err != nil {
				return err
			}
			root.given[a.name] = result.written
		}
	}
	for _, name := range root.module.names {
		v := root.module.variables[name]
		r.report.rootVariables[name] = true
		r.walkFor(v).repeat(v.typeFindings)
		if absent.take(name) {
			r.omit(root, v, Routine)
		}
	}
	return nil
}

// undeclared reports an assignment to no variable, and gives the name that was probably meant.
func (r *run) undeclared(a *assignment, absent names) string {
	kind := Undeclared
	if a.inFile == nil { // the engine only warns of a var file's, and stops at a -var
		kind = Blocked
	}
	finding := absent.stray(kind, a.name, message.ExplainUndeclared)
	finding.Path, finding.meant = a.name, finding.Suggestion
	e := newEntry(a.where, a.name, finding)
	if a.shared {
		e.sharedName = a.name
	}
	r.report.add(e)
	return finding.Suggestion
}

// omit reports what becomes of a root variable that no input sets.
func (r *run) omit(root *instance, v *variable, weight Weight) {
	w, name := r.walkFor(v), "TF_VAR_"+v.name
	_, inEnvironment := os.LookupEnv(name)
	declaration := trace.Unknown(v.where).Marked(v.marks)
	switch {
	case inEnvironment:
		detail := message.ExplainFromEnvironment.With(name)
		if !v.hasType {
			detail = message.ExplainUntypedText.With(detail)
		}
		w.note(w.locate(v.name), declaration, Unknown, Gap, detail)
		root.given[v.name] = declaration
	case v.hasDefault():
		v.takeDefault(w, v.where, weight)
	default:
		if len(r.report.VarFiles) > 0 { // without any, the module is a library and this is no news
			weight = min(weight, Gap)
		}
		w.note(w.locate(v.name), declaration, Unset, weight, message.ExplainUnset.String())
		// Whoever sets this variable may set the others too.
		root.doubtOfDefaults = trace.Uncertain
	}
}

func (r *run) receiveAssignment(w *walk, v *variable, a *assignment) (received, error) {
	if a.inFile != nil {
		return r.receiveConstant(w, v, a.inFile.Expr, a.inFile.Source)
	}
	return r.receiveText(w, v, a.where, a.text)
}

// receiveText reads text as the engines read -var and TF_VAR_: as a string for
// a primitive type or none, and as an expression for any other.
func (r *run) receiveText(w *walk, v *variable, where hcl.Range, text string) (received, error) {
	var asHCL *trace.Value
	parsed, err := parseFlag(where.Filename, text)
	if err == nil {
		asHCL, err = r.evaluator.Constant(parsed.Expr, parsed.Source)
	}
	if !v.hasType || v.target.Declared.IsPrimitiveType() {
		r.evaluator.TakeKeyLosses() // the string keeps all its keys
		written := trace.FromCty(cty.StringVal(text), where, false)
		if err == nil {
			w.staysText(v, written, asHCL.Cty)
		}
		return r.receiveWithinLimits(w, v, written)
	}
	if err == nil {
		return r.receiveWithinLimits(w, v, asHCL)
	}
	if limit := safehcl.CheckExpressionLimits(where.Filename, []byte(text), MaxFileBytes); limit != nil {
		return received{}, limit
	}
	problem, _ := errors.AsType[*safehcl.Problem](withoutQuotes(err))
	w.block(w.locate(v.name), where, v.marks, message.ExplainNotAnExpression.With(problem.Reason))
	return received{written: trace.Unknown(where), arrives: cty.DynamicVal}, nil
}

// staysText reports text that looks like another value and arrives as a string, such as ["a"] or null.
func (w *walk) staysText(v *variable, written *trace.Value, looksLike cty.Value) {
	isNullForString := looksLike.IsNull() && v.target.Declared == cty.String
	if looksLike.Type() == cty.String || v.hasType && !isNullForString {
		return
	}
	from, to := showWritten(&trace.Value{Spelling: written.Cty.AsString()}, v.marks), show(written.Cty, v.marks)
	detail := from + " -> " + withType(to, cty.String)
	if !v.hasType {
		detail = message.ExplainUntypedText.With(detail)
	}
	finding := Finding{Kind: Converted, Path: v.name, Weight: Change, From: from, To: to, Detail: detail}
	w.add("text", written.Where, v.marks, finding)
}
