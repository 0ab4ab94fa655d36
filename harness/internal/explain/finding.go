package explain

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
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

// Weight is a finding's rank in a report: a smaller one is graver and comes first.
type Weight int

// The weights.
const (
	Fault   Weight = 0 // the engine would stop
	Loss    Weight = 1 // something written does not arrive
	Change  Weight = 2 // it arrives, though not as written
	Gap     Weight = 3 // explain cannot tell
	Routine Weight = 4 // what a module's author expects to happen
)

// Finding is one thing that happened at one path. It holds nothing of a sensitive value.
type Finding struct {
	Kind Kind   `json:"kind"`
	Path string `json:"path"`
	// File and Line are where the value is written, however far it has travelled since.
	File       string `json:"file"`
	Line       int    `json:"line"`
	Detail     string `json:"detail"`
	From       string `json:"from,omitempty"`
	To         string `json:"to,omitempty"`
	Suggestion string `json:"suggestion,omitempty"`
	Loss       bool   `json:"loss,omitempty"`
	Sensitive  bool   `json:"sensitive,omitempty"`
	// Call is the address of the module call in which it happened, if any.
	Call string `json:"call,omitempty"`
	// Module is the directory in which Path and Call begin. Only [Options.Recursive] sets it.
	Module string `json:"module,omitempty"`
	// Also names the other calls in which the same happens to the same written value.
	Also   []string `json:"also,omitempty"`
	Weight Weight   `json:"-"`
	// meant is the path of the Suggestion.
	meant string
}

// Report is all that explain has to say.
type Report struct {
	Findings []Finding `json:"findings"`
	// Counted has the number of routine findings of each kind that [Options.CountRoutine] has left out.
	Counted map[Kind]int `json:"-"`
	// Result is what arrives for a [Trial], unless that is blocked or unknown.
	Result *cty.Value `json:"-"`
	// VarFiles are those that were read, in loading order.
	VarFiles []string `json:"var_files,omitempty"`
	// Modules are the directories that [Options.Recursive] found, and Broken those that it could not explain.
	Modules                 []string `json:"modules,omitempty"`
	Broken                  []string `json:"broken_modules,omitempty"`
	Variables, CheckedCalls int      `json:"-"`
	notes                   []note
}

// note qualifies the report as a whole. Its text has the place and the word as blanks.
type note struct {
	text        message.Text
	place, word string
}

// Has reports whether any finding is of this kind.
func (r *Report) Has(kind Kind) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == kind })
}

// AllClear reports whether every value was checked and arrives as it is written.
func (r *Report) AllClear() bool {
	isHarmless := func(kind Kind) bool { return kind == Defaulted || kind == NullKept || kind == NullReplaced }
	for kind := range r.Counted {
		if !isHarmless(kind) {
			return false
		}
	}
	return !slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Weight != Routine || !isHarmless(f.Kind) })
}
