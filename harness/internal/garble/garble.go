// Package garble makes the inputs that fuzz tests run under plain go test. They
// are the same on every run, which the mutations of go test -fuzz are not.
package garble

import (
	"flag"
	"math/rand/v2"
	"slices"
)

const count = 5000

// Texts returns the samples, and then copies of them with one to three edits each.
func Texts(samples ...string) []string {
	// Go's fuzzer makes its own edits, and would spend half a minute loading these.
	if fuzz := flag.Lookup("test.fuzz"); fuzz != nil && fuzz.Value.String() != "" {
		return samples
	}
	random := rand.New(rand.NewPCG(1, 1))
	sample := func() string { return samples[random.IntN(len(samples))] }
	texts := slices.Clone(samples)
	for range count {
		text := sample()
		for range 1 + random.IntN(3) {
			before, _, after := cut(random, text)
			_, borrowed, _ := cut(random, sample())
			anyByte := string([]byte{byte(random.IntN(256))})
			text = before + []string{"", borrowed, anyByte}[random.IntN(3)] + after
		}
		texts = append(texts, text)
	}
	return texts
}

// cut splits text around a short span, so that many edits leave it fit to parse.
func cut(random *rand.Rand, text string) (before, span, after string) {
	start := random.IntN(len(text) + 1)
	end := min(len(text), start+random.IntN(1<<random.IntN(6)+1))
	return text[:start], text[start:end], text[end:]
}
