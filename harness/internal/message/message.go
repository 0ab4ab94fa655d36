// Package message is the catalogue of every sentence that a user reads, in
// English and Japanese. A sentence's key is its Go name, so a missing one does
// not compile. The sentences are grouped in one file per subject.
package message

import (
	"cmp"
	"os"
	"strconv"
	"strings"
)

// Text is one sentence in both languages. {1}, {2} and so on mark its blanks.
type Text struct{ english, japanese string }

var catalogue []Text

func text(english, japanese string) Text {
	catalogue = append(catalogue, Text{english, japanese})
	return Text{english, japanese}
}

// Japanese reports whether the user reads Japanese: by KATA_LANG, else by the
// locale. It asks on every call, because Go's test cache notices only the
// variables that are read while a test runs. The Makefile repeats this rule.
func Japanese() bool {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	language := cmp.Or(os.Getenv("KATA_LANG"), locale, systemLanguage())
	return strings.HasPrefix(strings.ToLower(language), "ja")
}

// String gives the sentence in the user's language.
func (t Text) String() string {
	if Japanese() {
		return t.japanese
	}
	return t.english
}

// With fills the blanks. It does so in one pass, so a value that itself holds
// "{2}" stays as it is.
func (t Text) With(values ...string) string {
	pairs := make([]string, 0, 2*len(values))
	for i, value := range values {
		pairs = append(pairs, "{"+strconv.Itoa(i+1)+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(t.String())
}

// Err gives the sentence as an error, which is put into the user's language only when it is printed.
func (t Text) Err(values ...string) error { return &sentenceError{t, values} }

type sentenceError struct {
	text   Text
	values []string
}

func (e *sentenceError) Error() string { return e.text.With(e.values...) }
