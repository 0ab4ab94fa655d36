package explain

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Input is the text of a --var-file or a --var. Of two that set one variable, the later counts.
type Input struct {
	// IsAssignment is set for NAME=TEXT, and not for the name of a var file.
	IsAssignment bool
	Text         string
}

// assignment returns a root variable a value.
type assignment struct {
	name  string
	where hcl.Range
	// inFile is nil for a --var, which has only text: the variable's type decides how that is read.
	inFile *config.Argument
	text   string
	// shared is set if it is not meant for this root module alone.
	shared bool
}

// source is a var file, or else the assignment of a --var.
type source struct {
	name, onDisk string
	shared       bool
	flag         *assignment
}

// checkInputsExist refuses a malformed --var, and a var file that none of the root modules would find.
func (t tree) checkInputsExist(roots []string) error {
	for _, input := range t.Inputs {
		name, _, hasValue := strings.Cut(input.Text, "=")
		findsIt := func(root string) bool { return t.withRoot(root).findVarFile(input.Text) != nil }
		switch {
		case input.IsAssignment && (!hasValue || !hclsyntax.ValidIdentifier(name)):
			return message.ExplainBadVarFlag.Err() // it does not quote what may be a secret
		case !input.IsAssignment && !slices.ContainsFunc(roots, findsIt):
			return message.ExplainNoVarFile.Err(input.Text, t.top)
		}
	}
	return nil
}

// sources lists the inputs in the order in which the engine loads them.
func (t tree) sources() (found []source) {
	load := func(file source) { // a file that is loaded twice counts at its later place
		found = append(slices.DeleteFunc(found, file.isSameFile), file)
	}
	inRoot := func(name string) source { return source{name: t.fromRoot(name), onDisk: t.onDisk(t.fromRoot(name))} }
	all, _ := t.list(t.root) // loading the module reports the error
	for _, name := range []string{"terraform.tfvars", "terraform.tfvars.json"} {
		// The engines pass over a dangling link of these two names, and of no other.
		if _, err := os.Stat(inRoot(name).onDisk); err == nil && slices.Contains(all, name) {
			load(inRoot(name))
		}
	}
	for _, name := range all {
		if strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".auto.tfvars") {
			load(inRoot(name))
		}
	}
	for i, input := range t.Inputs {
		if input.IsAssignment {
			name, text, _ := strings.Cut(input.Text, "=")
			flag := &assignment{name: name, where: placeOfFlag("--var " + name), text: text, shared: t.Recursive}
			flag.where.Start.Column = i // it tells two flags for one variable apart
			found = append(found, source{flag: flag})
		} else if file := t.findVarFile(input.Text); file != nil {
			load(*file)
		}
	}
	return found
}

// findVarFile looks in the current directory, in the root module, and in top. It returns nil if there is none.
func (t tree) findVarFile(name string) *source {
	inRoot := name
	if t.root != "." && !filepath.IsAbs(name) {
		inRoot = t.root + "/" + name
	}
	for _, file := range []source{
		{name: name, onDisk: name, shared: t.Recursive},
		{name: inRoot, onDisk: t.onDisk(inRoot), shared: t.Recursive && t.root == "."},
		{name: name, onDisk: t.onDisk(name), shared: t.Recursive},
	} {
		if _, err := os.Stat(file.onDisk); !os.IsNotExist(err) {
			return &file
		}
	}
	return nil
}

func (s source) isSameFile(other source) bool {
	a, errA := os.Stat(s.onDisk)
	b, errB := os.Stat(other.onDisk)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// readInputs returns every assignment, and the names of the var files, in loading order.
func (t tree) readInputs() (assignments []*assignment, varFiles []string, err error) {
	for _, file := range t.sources() {
		if file.flag != nil {
			assignments = append(assignments, file.flag)
			continue
		}
		parsed, err := parseFile(file.onDisk, file.name)
		if err != nil {
			return nil, nil, err
		}
		attributes, diags := parsed.Body.JustAttributes()
		if diags.HasErrors() {
			return nil, nil, withoutQuotes(safehcl.FirstError(file.name, diags))
		}
		for _, a := range config.ArgumentsOf(attributes, parsed.Source).InOrder() {
			written := &assignment{name: a.Name, where: a.NameRange, inFile: a, shared: file.shared}
			assignments = append(assignments, written)
		}
		varFiles = append(varFiles, file.name)
	}
	return assignments, varFiles, nil
}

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
			result, err := r.receiveInput(r.walkFor(v), v, a)
			if err != nil {
				return err
			}
			root.given[a.name] = result.written
		}
	}
	for _, name := range root.module.names {
		v := root.module.variables[name]
		r.report.rootVariables[name] = true
		r.walkFor(v).declaration(v)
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

// receiveInput reads text as the engines read -var and TF_VAR_: as a string for
// a primitive type or none, and as an expression for any other.
func (r *run) receiveInput(w *walk, v *variable, a *assignment) (received, error) {
	if a.inFile != nil {
		return r.receiveConstant(w, v, a.inFile.Expr, a.inFile.Source)
	}
	where, text := a.where, a.text
	var asHCL *trace.Value
	parsed, err := parseFlag(where.Filename, text)
	if err == nil {
		asHCL, err = r.evaluator.Constant(parsed.Expr, parsed.Source)
	}
	if !v.hasType || v.target.Declared.IsPrimitiveType() {
		r.evaluator.TakeLeftovers() // the string keeps all its keys and digits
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
