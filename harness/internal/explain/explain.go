// Package explain says what a variable's type does to a value, without an
// engine. hcl's typeexpr and cty's convert decide, as they do in the engines;
// this package walks the type and the value together to say where and why.
package explain

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Kind says what happened. The names are part of the JSON format.
type Kind string

// The kinds.
const (
	Blocked      Kind = "blocked"
	Dropped      Kind = "dropped"
	Undeclared   Kind = "undeclared"
	Converted    Kind = "converted"
	Merged       Kind = "merged"
	Reordered    Kind = "reordered"
	NullKept     Kind = "null_kept"
	NullReplaced Kind = "null_replaced"
	Defaulted    Kind = "defaulted"
	Overridden   Kind = "overridden"
	Unset        Kind = "unset"
	Unknown      Kind = "unknown"
	Unchecked    Kind = "unchecked"
)

// Weight orders findings, the gravest first.
type Weight int

// The weights.
const (
	Fault   Weight = iota // the engine would stop
	Loss                  // something written does not arrive
	Change                // it arrives, though not as written
	Gap                   // explain cannot tell
	Routine               // what a module's author expects to happen
)

// Finding is one thing that happened at one path. It holds nothing of a sensitive value.
type Finding struct {
	Kind       Kind   `json:"kind"`
	Path       string `json:"path"`
	File       string `json:"file"`
	Line       int    `json:"line"`
	Detail     string `json:"detail"`
	From       string `json:"from,omitempty"`
	To         string `json:"to,omitempty"`
	Suggestion string `json:"suggestion,omitempty"`
	Loss       bool   `json:"loss,omitempty"`
	Sensitive  bool   `json:"sensitive,omitempty"`
	Weight     Weight `json:"-"`
}

// Report is all that explain has to say.
type Report struct {
	Findings []Finding
	// Notes qualify the report as a whole.
	Notes []string
	// Result is what arrives for a [Question], unless that is blocked or unknown.
	Result *cty.Value
	// VarFiles are those that were read, in loading order.
	VarFiles                []string
	Variables, CheckedCalls int
}

// Has reports whether any finding is of this kind.
func (r *Report) Has(kind Kind) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == kind })
}

func (r *Report) add(where hcl.Range, finding Finding) {
	finding.File, finding.Line = where.Filename, where.Start.Line
	r.Findings = append(r.Findings, finding)
}

// Question is one variable and its value, as HCL. One of Default and Value may be empty.
type Question struct {
	Type, Default, Value string
	NotNullable          bool
}

// Value explains one value, under the path "value".
func Value(ctx context.Context, question Question) (*Report, error) {
	return bounded(ctx, func(report *Report) error {
		settings := map[string]*argument{}
		for _, flag := range [][2]string{{"type", question.Type}, {"default", question.Default}, {"value", question.Value}} {
			if flag[1] == "" && flag[0] != "type" {
				continue
			}
			src := []byte(flag[1] + "\n") // a heredoc must end in a line break
			expr, err := safehcl.ParseExpression("--"+flag[0], src, MaxFileBytes)
			if err != nil {
				return err
			}
			settings[flag[0]] = &argument{expr: expr, where: expr.Range(), src: src}
		}
		declared, err := declare(&block{name: "value", where: settings["type"].where, arguments: settings}, !question.NotNullable, report)
		if err != nil {
			return err
		}
		var result cty.Value
		if settings["value"] == nil {
			result = declared.takeDefault(report, Routine)
		} else if result, err = declared.receive(report, "value", settings["value"], constants); err != nil {
			return err
		}
		if result.IsWhollyKnown() && !report.Has(Blocked) {
			report.Result = &result
		}
		return nil
	})
}

// Module explains the variables of the module in dir against its var files,
// and the arguments of its module blocks against the modules that they call.
func Module(ctx context.Context, dir string, varFiles []string) (*Report, error) {
	return bounded(ctx, func(report *Report) error {
		tree := &tree{root: dir, report: report, modules: map[string]*module{}}
		var written []*argument
		varFilesRead := start(func() (err error) { // parsing is half of the work
			written, report.VarFiles, err = tree.readVarFiles(varFiles)
			return err
		})
		root, err := tree.load(".")
		if err = cmp.Or(err, <-varFilesRead); err != nil {
			return err
		}
		report.Variables = len(root.variables)
		if err := root.checkValues(report, written); err != nil {
			return err
		}
		return tree.checkCalls(root, "", "")
	})
}

// bounded is the net under the limits: cty cannot be interrupted, so work
// that is given up runs on until the program ends.
func bounded(ctx context.Context, work func(*Report) error) (*Report, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, maxSeconds*time.Second, message.ExplainTooSlow.Err(strconv.Itoa(maxSeconds)))
	defer cancel()
	report := &Report{Findings: []Finding{}}
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-start(func() error { return work(report) }):
		if err != nil {
			return nil, err
		}
		slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(a.Weight, b.Weight) })
		return report, nil
	}
}

// start runs work in the background, and turns a library's panic into an error.
func start(work func() error) <-chan error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if recover() != nil { // its text may quote a sensitive value
				done <- message.ExplainLibraryFailed.Err()
			}
		}()
		done <- work()
	}()
	return done
}
