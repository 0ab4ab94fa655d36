// Package explain says what a variable's type does to a value, without an
// engine. Package trace finds the value and where it is written. hcl's typeexpr
// and cty's convert decide what arrives, as they do in the engines. This package
// walks the type and the value together to say where and why.
package explain

import (
	"cmp"
	"context"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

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

// Question is the former name of [Trial].
type Question = Trial

// Value explains one value, under the path "value".
func Value(ctx context.Context, trial Trial) (*Report, error) {
	return finished(withDeadline(ctx, func(ctx context.Context, report *draft) error {
		run := &run{report: report, evaluator: trace.NewEvaluator(ctx, tree{top: ".", root: "."}.readDataFile)}
		declared, err := run.declareTrial(trial)
		if err != nil {
			return err
		}
		w := run.walkFor(declared)
		result, err := run.receiveTrial(w, declared, trial)
		if err != nil {
			return err
		}
		w.repeat(declared.typeFindings)
		if w.faults == 0 && result.arrives.IsWhollyKnown() && !result.written.AllMarks().Has(trace.Uncertain) {
			report.Result = &result.arrives
		}
		return nil
	}))
}

func (r *run) declareTrial(trial Trial) (*variable, error) {
	settings := map[string]*argument{}
	for _, flag := range [][2]string{{"type", trial.Type}, {"default", trial.Default}} {
		if flag[1] == "" {
			continue
		}
		expr, err := parseFlag("--"+flag[0], flag[1])
		if err != nil {
			return nil, err
		}
		settings[flag[0]] = &argument{Expression: expr, where: expr.Expr.Range()}
	}
	where := hcl.Range{Filename: "--type", Start: hcl.InitialPos}
	return r.declare(&block{name: "value", where: where, arguments: settings}, !trial.NotNullable)
}

func (r *run) receiveTrial(w *walk, v *variable, trial Trial) (received, error) {
	given := argument{where: hcl.Range{Filename: "--value", Start: hcl.InitialPos}}
	if trial.AsText {
		return r.receiveAssignment(w, v, &assignment{argument: given, fromFlag: true, text: trial.Value})
	}
	if trial.Value == "" && v.hasDefault() {
		v.takeDefault(w, v.where, Routine)
		return v.fallback, nil
	}
	var err error
	if given.Expression, err = parseFlag("--value", trial.Value); err != nil {
		return received{}, err
	}
	if trial.Variables == nil {
		return r.receiveConstant(w, v, &given)
	}
	scope := r.evaluator.NewScope(".", nil, func(name string) *trace.Value {
		if value, declared := trial.Variables[name]; declared {
			return trace.FromCty(value, hcl.Range{Filename: "var." + name}, false)
		}
		return nil
	})
	written, err := r.evaluateArgument(&given, v, scope, nil)
	if err != nil {
		return received{}, err
	}
	return r.receive(w, v, written), nil
}

func parseFlag(name, text string) (trace.Expression, error) {
	src := []byte(text + "\n") // a heredoc must end in a line break
	expr, err := safehcl.ParseExpression(name, src, MaxFileBytes)
	return trace.Expression{Expr: expr, Source: src}, err
}

// Module explains the variables of the module in dir against its inputs, and
// the arguments of its module blocks against the modules that they call.
func Module(ctx context.Context, dir string, inputs []Input) (*Report, error) {
	return finished(explainRoot(ctx, tree{top: dir, root: "."}, inputs))
}

// run is the work on one root module, or on one [Trial].
type run struct {
	tree
	report    *draft
	evaluator *trace.Evaluator
	modules   map[string]loaded
	manifest  func() (map[string]installation, error)
}

func explainRoot(ctx context.Context, files tree, inputs []Input) (*draft, error) {
	return withDeadline(ctx, func(ctx context.Context, report *draft) error {
		run := &run{
			tree: files, report: report, evaluator: trace.NewEvaluator(ctx, files.readDataFile),
			modules: map[string]loaded{}, manifest: sync.OnceValues(files.readManifest),
		}
		var assignments []*assignment
		inputsRead := inBackground(func() (err error) { // parsing is half of the work
			assignments, report.VarFiles, err = files.readInputs(inputs)
			return err
		})
		root, err := run.load(files.root)
		if err = cmp.Or(err, <-inputsRead); err != nil {
			return err
		}
		report.Variables, report.rootVariables = len(root.names), root.names
		values, err := run.checkInputs(root, assignments)
		if err != nil {
			return err
		}
		return run.checkCalls(ctx, &instance{module: root, scope: run.newScope(root, values)})
	})
}

func finished(report *draft, err error) (*Report, error) {
	if err != nil {
		return nil, err
	}
	return report.finish(), nil
}

// withDeadline gives up on work that the other limits have not stopped. cty
// cannot be interrupted, so a conversion that is given up runs on in the background.
func withDeadline(ctx context.Context, work func(context.Context, *draft) error) (*draft, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, maxSeconds*time.Second, message.ExplainTooSlow.Err(strconv.Itoa(maxSeconds)))
	defer cancel()
	report := newDraft()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-inBackground(func() error { return work(ctx, report) }):
		return report, cmp.Or(context.Cause(ctx), err)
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
