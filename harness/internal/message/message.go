// Package message is the catalogue of every sentence that a user reads, in
// English and Japanese. A sentence's key is its Go name, so a missing one does
// not compile. The sentences are grouped in one file per subject.
package message

import (
	"errors"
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

// Err gives an error of this kind, with values for its blanks.
func (t Text) Err(values ...string) error { return &Error{Kind: t, values: values} }

// Error is an error that is put into the user's language only when it is printed.
type Error struct {
	Kind   Text
	values []string
}

func (e *Error) Error() string { return e.Kind.With(e.values...) }

// Is reports whether err is, or wraps, an error of the given kind.
func Is(err error, kind Text) bool {
	found, ok := errors.AsType[*Error](err)
	return ok && found.Kind == kind
}
