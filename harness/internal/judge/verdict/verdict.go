// Package verdict defines what a spec reports to the runner, through testing.T's Attr.
package verdict

// The keys. The values of MessageKey and CaseKey are JSON, which stays on one line.
const (
	KindKey    = "kind"
	FaultKey   = "fault"
	MessageKey = "message"
	CaseKey    = "case"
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

// The faults. The first two are the learner's.
const (
	Wrong   Fault = "wrong"   // a wrong answer
	Load    Fault = "load"    // files that do not load, or an engine stopped at a limit
	Setup   Fault = "setup"   // no engine, a full disk
	Changed Fault = "changed" // a save during the run
)

// Case is the input of a spec.
type Case struct {
	// Input is a var file's text, or a prediction's one value.
	Input string `json:"input"`
	// Rejected is true where the spec expects an error.
	Rejected bool `json:"rejected,omitempty"`
	// Prediction and Declaration are a question's name and its variable's body.
	Prediction  string `json:"prediction,omitempty"`
	Declaration string `json:"declaration,omitempty"`
}
