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

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// MaxFileBytes is the limit of one file or flag.
const MaxFileBytes = 1 << 20

const maxSeconds = 20

// Question is one variable and its value, as HCL. One of Default and Value may be empty.
type Question struct {
	Type, Default, Value string
	NotNullable          bool
}

// Value explains one value, under the path "value".
func Value(ctx context.Context, question Question) (*Report, error) {
	return finished(withDeadline(ctx, func(ctx context.Context, report *draft) error {
		settings := map[string]*argument{}
		for _, flag := range [][2]string{{"type", question.Type}, {"default", question.Default}, {"value", question.Value}} {
			if flag[1] == "" && flag[0] != "type" {
				continue
			}
			expr, err := parseFlag("--"+flag[0], flag[1])
			if err != nil {
				return err
			}
			settings[flag[0]] = &argument{Expression: expr, where: expr.Expr.Range()}
		}
		run := &run{report: report, evaluator: trace.NewEvaluator(ctx, nil)}
		declared, err := run.declare(&block{name: "value", where: settings["type"].where, arguments: settings}, !question.NotNullable)
		if err != nil {
			return err
		}
		w, result := run.walkFor(declared), declared.fallback
		if settings["value"] == nil {
			declared.takeDefault(w, declared.where, Routine)
		} else if result, err = run.receiveConstant(w, declared, settings["value"]); err != nil {
			return err
		}
		w.repeat(declared.typeFindings)
		if result.arrives.IsWhollyKnown() && w.faults == 0 && !result.written.AllMarks().Has(trace.Uncertain) {
			report.Result = &result.arrives
		}
		return nil
	}))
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

// run is the work on one root module, or on one [Question].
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
