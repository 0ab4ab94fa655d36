// Package verdict defines what a spec reports about itself, through testing.T's
// Attr, and collects those reports from the events of a test run.
package verdict

import (
	"encoding/json"
	"slices"
	"strings"
)

// The keys of a spec's attributes. A failing spec reports its fault last.
const (
	KindKey    = "kind"
	CaseKey    = "case"
	MessageKey = "message"
	FaultKey   = "fault"
)

// Kind says what a spec is about.
type Kind string

// The kinds.
const (
	Module     Kind = "module"
	Prediction Kind = "prediction"
)

// Fault says why a spec failed.
type Fault string

// The faults.
const (
	Wrong   Fault = "wrong"   // a wrong answer
	Load    Fault = "load"    // files that do not load, or an engine stopped at a limit
	Setup   Fault = "setup"   // no engine, a full disk
	Changed Fault = "changed" // a save during the run
)

// IsTheLearners is false for a fault that says nothing about the answer.
func (f Fault) IsTheLearners() bool { return f == Wrong || f == Load }

// Case is the input of a spec.
type Case struct {
	// Input is a var file's text, or a prediction's one value.
	Input string `json:"input"`
	// Rejected is true where the spec expects an error.
	Rejected bool `json:"rejected,omitempty"`
	// Prediction and Declaration are a question's name and its variable's body.
	// In a brief, Declaration is the module that the learner's tests run on.
	Prediction  string `json:"prediction,omitempty"`
	Declaration string `json:"declaration,omitempty"`
	// Given and Want describe the spec for a reader, as its failure would.
	Given string `json:"given,omitempty"`
	Want  string `json:"want,omitempty"`
}

// Spec is one test. One that neither passed nor has a Fault was skipped or cut short.
type Spec struct {
	Name   string
	Kind   Kind
	Passed bool
	Fault  Fault
	// Message is what the learner reads. Where an earlier spec has said that
	// the same files do not load, it is empty, and Repeated holds the text.
	Message, Repeated string
	Case              Case
}

// Failure is a failed spec in the JSON of `kata status` and `kata grade`.
type Failure struct {
	Spec    string `json:"spec"`
	Kind    Kind   `json:"kind"`
	Fault   Fault  `json:"fault"`
	Message string `json:"message"`
}

// Failure gives a failed spec in the form of the reports.
func (s Spec) Failure() Failure { return Failure{s.Name, s.Kind, s.Fault, s.Message} }

// test2json garbles a line of more than 4,096 bytes. A character takes up to four.
const charactersPerPiece = 500

// Encode gives the values of the attributes that carry a message or a case: its
// JSON, in pieces that each fit on a line.
func Encode[T string | Case](data T) []string {
	encoded, _ := json.Marshal(data) // strings and plain structs cannot fail
	var pieces []string
	for piece := range slices.Chunk([]rune(string(encoded)), charactersPerPiece) {
		pieces = append(pieces, "|"+string(piece)+"|") // a space at either end would be trimmed
	}
	return pieces
}

// decoder puts the pieces from [Encode] together again.
type decoder[T string | Case] struct{ received []byte }

// add stores the data in target once its last piece has come.
func (d *decoder[T]) add(piece string, target *T) {
	d.received = append(d.received, strings.TrimSuffix(strings.TrimPrefix(piece, "|"), "|")...)
	var whole T
	if json.Unmarshal(d.received, &whole) == nil {
		*target, d.received = whole, nil
	}
}
