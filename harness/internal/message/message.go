// Package message is the catalogue of every sentence that a user reads, in
// English and Japanese. A sentence's key is its Go name, so a missing one does
// not compile. The sentences are grouped in one file per subject.
package message

import (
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

// Err is [Text.With] as an error.
func (t Text) Err(values ...string) error { return sentence(t.With(values...)) }

type sentence string

func (s sentence) Error() string { return string(s) }
