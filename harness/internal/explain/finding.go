package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/console"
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
	// Module is the directory in which Path and Call begin. Only [Recursive] sets it.
	Module string `json:"module,omitempty"`
	// Also names the other calls in which the same happens to the same written value.
	Also   []string `json:"also,omitempty"`
	Weight Weight   `json:"-"`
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
	// Modules are the directories that [Recursive] found, and Broken those that it could not explain.
	Modules, Broken []string
}

// Has reports whether any finding is of this kind.
func (r *Report) Has(kind Kind) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == kind })
}

// AllClear reports whether every value was checked and arrives as it is written.
func (r *Report) AllClear() bool {
	return !slices.ContainsFunc(r.Findings, func(f Finding) bool {
		return f.Weight != Routine || f.Kind != Defaulted && f.Kind != NullKept && f.Kind != NullReplaced
	})
}

// identity is equal for findings that say the same about the same written value.
type identity struct {
	kind    Kind
	where   hcl.Range
	subject string
}

// entry is a finding with what is needed to report it only once.
type entry struct {
	Finding
	identity identity
	// receiver is the module or variable block that takes the value. It is empty if the loss needs no receiver.
	receiver hcl.Range
	// unused is set for a value that the known inputs do not select.
	unused bool
	// sharedName is the undeclared variable that an input for all modules sets.
	sharedName string
}

// draft is a report in the making.
type draft struct {
	Report
	entries   []entry
	positions map[identity]int
	// repeats are the entries that say the same as another, for a further receiver.
	repeats   []entry
	receivers map[[2]identity]bool
	calls     map[hcl.Range]bool
	declared  []string
}

func newDraft() *draft {
	return &draft{positions: map[identity]int{}, receivers: map[[2]identity]bool{}, calls: map[hcl.Range]bool{}}
}

// newEntry makes an entry that is told from others at its place by its kind and subject.
func newEntry(where hcl.Range, subject string, finding Finding) entry {
	finding.File, finding.Line = where.Filename, where.Start.Line
	if len(finding.Path) > maxPathShown {
		finding.Path = console.Shorten(finding.Path, maxPathShown)
	}
	return entry{Finding: finding, identity: identity{kind: finding.Kind, where: where, subject: subject}}
}

// add keeps the gravest of the entries with one identity.
func (d *draft) add(e entry) {
	at, seen := d.positions[e.identity]
	if !seen {
		d.positions[e.identity], d.entries = len(d.entries), append(d.entries, e)
		return
	}
	kept := &d.entries[at]
	if e.Weight < kept.Weight || e.Weight == kept.Weight && kept.unused && !e.unused {
		e, *kept = *kept, e
	}
	if pair := [2]identity{e.identity, {where: e.receiver}}; e.Weight != Routine && e.Kind != Defaulted && e.receiver != kept.receiver && !d.receivers[pair] {
		d.receivers[pair], d.repeats = true, append(d.repeats, e)
	}
}

func (d *draft) note(sentence string) {
	if !slices.Contains(d.Notes, sentence) {
		d.Notes = append(d.Notes, sentence)
	}
}

// maxListed limits the names in one sentence.
const maxListed = 5

func listed(names []string) string {
	if len(names) > maxListed {
		return message.ExplainAndMore.With(strings.Join(names[:maxListed], ", "), strconv.Itoa(len(names)-maxListed))
	}
	return strings.Join(names, ", ")
}

func (d *draft) finish() *Report {
	for _, repeat := range d.repeats {
		if kept := &d.entries[d.positions[repeat.identity]]; repeat.Kind == kept.Kind && repeat.receiver != kept.receiver {
			name := cmp.Or(repeat.Call, repeat.Path)
			if repeat.Module != kept.Module {
				name = repeat.Module + ": " + name
			}
			kept.Also = append(kept.Also, name)
		}
	}
	report := d.Report
	report.CheckedCalls, report.Findings = len(d.calls), make([]Finding, len(d.entries))
	for i, e := range d.entries {
		if len(e.Also) > 0 {
			e.Detail = message.ExplainAlsoIn.With(e.Detail, listed(e.Also))
		}
		if e.Kind == Defaulted && (i == 0 || d.entries[i-1].Suggestion == "") {
			e.Weight = Routine // the typo that causes it is reported elsewhere
		}
		report.Findings[i] = e.Finding
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(a.Weight, b.Weight) })
	return &report
}
