package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/supervisor"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// proofCase is an input for the trial module, with what the judge must be able to read from the answer.
type proofCase struct {
	input string
	// class is that of the error, and from its variable or else its place. Without from, the input is accepted.
	class outcome.Class
	from  string
}

var proofCases = []proofCase{
	{input: `v = { port = "80", tags = [1, "1"], passed = ["7"], dropped = true }`},
	{`v = { port = "http" }`, outcome.Type, "var.v"},
	{`v = { port = 80, passed = "http" }`, outcome.Type, "module.child.var.v"},
	{`v = { port = 0 }`, outcome.Validation, "main.tf:4"},
	{`v = null`, outcome.Nullable, "var.v"},
	{``, outcome.Missing, "var.v"},
	{`v = { port = 80, passed = [] }`, outcome.Inside, "child/main.tf:2"},
}

// heldWhenAccepted is the trial module's output for the first case. It has every kind of type.
var heldWhenAccepted = cty.TupleVal([]cty.Value{
	cty.ObjectVal(map[string]cty.Value{
		"port":   cty.NumberIntVal(80),
		"tags":   cty.SetVal([]cty.Value{cty.StringVal("1")}),
		"passed": cty.TupleVal([]cty.Value{cty.StringVal("7")}),
	}),
	cty.ObjectVal(map[string]cty.Value{
		"list": cty.ListVal([]cty.Value{cty.NumberIntVal(7)}),
		"map":  cty.MapVal(map[string]cty.Value{"first": cty.True}),
	}),
})

func (c proofCase) isMetBy(result *outcome.Outcome) bool {
	if result == nil {
		return false
	}
	if len(result.Errors) == 0 {
		held, isPrinted := result.Outputs["held"]
		return c.from == "" && isPrinted && held.RawEquals(heldWhenAccepted)
	}
	err := result.Errors[0]
	return err.Class == c.class && cmp.Or(err.Variable, fmt.Sprint(err.File, ":", err.Pos.Line)) == c.from
}

// prove fails unless the judge can read the engine's answer to each case. It reports whether a batch agrees.
func (e Engine) prove(ctx context.Context) (batches bool, err error) {
	// With its child inside it, the module also works on an engine that sees only one directory.
	t, err := e.newTrial(ctx, "proof", "./child")
	defer os.RemoveAll(t.root)
	if err != nil {
		return false, err
	}
	var inputs []string
	for _, c := range proofCases {
		if err := t.require(ctx, c); err != nil {
			return false, err
		}
		inputs = append(inputs, c.input)
	}

	files := outcome.BatchFiles(".", inputs)
	files["terraform.tfvars"] = nil // the last case's input would fill in for the one that is missing
	if err := files.Write(t.dir); err != nil {
		return false, message.NoScratch.Err(err.Error())
	}
	supervisor.Repeat(func() supervisor.Ending {
		stdout, _ := t.Run(ctx, t.dir, outcome.BatchCommand...) // it fails for the rejected inputs
		batches = slices.EqualFunc(proofCases, outcome.ParseBatch(stdout, len(inputs)), proofCase.isMetBy)
		if batches {
			return supervisor.Final
		}
		return supervisor.Doubtful
	})

	// A broken declaration spoils the module for every input, so it comes last.
	if err := (kata.Files{"broken.tf": []byte(`variable "broken" { type = int }`)}).Write(t.dir); err != nil {
		return false, message.NoScratch.Err(err.Error())
	}
	return batches, t.require(ctx, proofCase{inputs[0], outcome.Broken, "broken.tf:1"})
}

// require applies one case alone.
func (t trial) require(ctx context.Context, c proofCase) error {
	result, err := t.apply(ctx, c.input)
	var said string
	switch {
	case err != nil:
		said = err.Error()
	case c.isMetBy(&result):
		return nil
	case len(result.Errors) > 0:
		said = result.Errors[0].Text
	default:
		said = message.OtherValues.String()
	}
	notUnderstood := message.EngineNotUnderstood.Err(t.Path, t.Version, OneLine(said), PinnedVersion)
	return cmp.Or(ctx.Err(), MachineFault(said), notUnderstood)
}

// proveOnce is [Engine.prove] with a memory. claim is the engine's vendor and version in
// its own words, which is all that shows of the program behind a wrapper or a shim.
func (e Engine) proveOnce(ctx context.Context, claim string) (batches bool, err error) {
	answer, err := e.remember(fmt.Sprint(claim, trialRoot, trialChild, proofCases), func() (string, error) {
		batches, err := e.prove(ctx)
		return strconv.FormatBool(batches), err
	})
	return answer == "true", err
}

// remember keeps the answer to a question about this very program in the cache. An error is not
// kept, since it may be the machine's. Where the cache cannot be used, ask is only called again.
func (e Engine) remember(question string, ask func() (string, error)) (string, error) {
	key := e.fingerprint(question)
	record, err := kata.CachePath("engines", key)
	if err != nil {
		return ask()
	}
	// Steps that start together wait here for the first.
	_ = os.MkdirAll(filepath.Dir(record), 0o777)
	if unlock, err := lockedfile.MutexAt(record + ".lock").Lock(); err == nil {
		defer unlock()
	}
	kept, _ := os.ReadFile(record)
	if answer, isWhole := strings.CutSuffix(string(kept), "\n"+key); isWhole {
		return answer, nil
	}
	answer, err := ask()
	if err == nil {
		_ = os.WriteFile(record, []byte(answer+"\n"+key), 0o666)
	}
	return answer, err
}

// fingerprint changes with the question and with the program's file.
func (e Engine) fingerprint(question string) string {
	hash := sha256.New()
	target, _ := filepath.EvalSymlinks(e.Path)
	fmt.Fprintln(hash, target, question)
	if info, err := os.Stat(target); err == nil {
		fmt.Fprintln(hash, info.Size(), info.ModTime().UnixNano())
	}
	if program, err := os.Open(target); err == nil {
		defer program.Close()
		_, _ = io.CopyN(hash, program, 64<<10) // all of a script, and the build ID of a compiled program
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}
