// Package fuzzseed makes the inputs that fuzz tests run under plain go test. They
// are the same on every run, which the mutations of go test -fuzz are not. It
// imports nothing of the harness, so that every package's own tests can use it.
package fuzzseed

import (
	"flag"
	"slices"

	"pgregory.net/rapid"
)

const count = 5000

// From returns the samples, and then copies of them with one to three edits each.
func From(samples ...string) []string {
	// Go's fuzzer makes its own edits, and would spend half a minute loading these.
	if fuzz := flag.Lookup("test.fuzz"); fuzz != nil && fuzz.Value.String() != "" {
		return samples
	}
	sample := rapid.SampledFrom(samples)
	edited := rapid.Custom(func(t *rapid.T) string {
		text := sample.Draw(t, "sample")
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			before, _, after := cut(t, text)
			_, borrowed, _ := cut(t, sample.Draw(t, "lender"))
			anyByte := string([]byte{rapid.Byte().Draw(t, "byte")})
			text = before + rapid.SampledFrom([]string{"", borrowed, anyByte}).Draw(t, "replacement") + after
		}
		return text
	})
	texts := slices.Clone(samples)
	for seed := range count {
		texts = append(texts, edited.Example(seed))
	}
	return texts
}

// cut splits text around a short span, so that many edits leave it fit to parse.
func cut(t *rapid.T, text string) (before, span, after string) {
	start := rapid.IntRange(0, len(text)).Draw(t, "start")
	end := rapid.IntRange(start, min(len(text), start+16)).Draw(t, "end")
	return text[:start], text[start:end], text[end:]
}
