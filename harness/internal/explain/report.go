package explain

import (
	"cmp"
	"hash/maphash"
	"slices"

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
	// Values counts those that were checked against a type.
	Values int `json:"values_checked"`
	notes  []note
}

// note qualifies the report as a whole.
type note struct{ place, sentence string }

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
	// provisional is set if an entry with the same identity may say more, such as one for a value that is really used.
	provisional bool
	// sharedName is the undeclared variable that an input for all modules sets.
	sharedName string
}

// receipt is a finding's identity with one of its receivers.
type receipt struct {
	identity
	receiver hcl.Range
}

// draft is a report in the making.
type draft struct {
	Report
	entries   []entry
	positions map[identity]int
	// repeats are the entries that say the same as another, for a further receiver.
	repeats  []entry
	isRepeat map[receipt]bool
	// counted, unless nil, has the routine findings of a large report. There may
	// be a million of them, so only a hash of each one's identity is kept.
	counted map[uint64]Kind
	// calls are the module blocks that have been checked.
	calls map[hcl.Range]bool
	// rootVariables are the names that the root modules declare.
	rootVariables map[string]bool
}

var identitySeed = maphash.MakeSeed()

func newDraft(countRoutine bool) *draft {
	d := &draft{
		positions: map[identity]int{}, isRepeat: map[receipt]bool{},
		calls: map[hcl.Range]bool{}, rootVariables: map[string]bool{},
	}
	if countRoutine {
		d.counted = map[uint64]Kind{}
	}
	return d
}

// newEntry makes an entry that is told from others at its place by its kind and subject.
func newEntry(where hcl.Range, subject string, finding Finding) entry {
	finding.File, finding.Line = where.Filename, where.Start.Line
	finding.Loss = finding.Weight == Loss && finding.Kind != Defaulted && finding.Kind != Unset
	if len(finding.Path) > maxPathShown {
		finding.Path = console.Shorten(finding.Path, maxPathShown)
	}
	return entry{Finding: finding, identity: identity{kind: finding.Kind, where: where, subject: subject}}
}

// add keeps the gravest of the entries with one identity.
func (d *draft) add(e entry) {
	at, seen := d.positions[e.identity]
	if !seen && e.Weight == Routine && d.counted != nil && len(d.entries) > maxListedWhole {
		d.counted[maphash.Comparable(identitySeed, e.identity)] = e.Kind
		return
	}
	if !seen {
		d.positions[e.identity], d.entries = len(d.entries), append(d.entries, e)
		return
	}
	kept := &d.entries[at]
	saysMore := e.Weight < kept.Weight || e.Weight == kept.Weight && kept.provisional && !e.provisional
	if saysMore {
		e, *kept = *kept, e
	}
	worthNaming := e.Weight != Routine && e.Kind != Defaulted && e.receiver != kept.receiver
	if pair := (receipt{e.identity, e.receiver}); worthNaming && !d.isRepeat[pair] {
		d.isRepeat[pair], d.repeats = true, append(d.repeats, e)
	}
}

func (d *draft) note(place, sentence string) { d.notes = appendNew(d.notes, note{place, sentence}) }

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (d *draft) finish() *Report {
	for _, repeat := range d.repeats {
		kept := &d.entries[d.positions[repeat.identity]]
		name := cmp.Or(repeat.Call, repeat.Path)
		if repeat.Module != kept.Module {
			name = repeat.Module + ": " + name
		}
		if repeat.receiver != kept.receiver && name != kept.Call {
			kept.Also = append(kept.Also, name)
		}
	}
	report := d.Report
	report.CheckedCalls, report.Findings, report.Counted = len(d.calls), []Finding{}, map[Kind]int{}
	misspelt, printed := map[[2]string]bool{}, map[[5]string]bool{}
	for _, e := range d.entries {
		// An input for all modules need only suit one of them, which may be a broken one.
		if e.sharedName != "" && (d.rootVariables[e.sharedName] || len(d.Broken) > 0) {
			continue
		}
		if len(e.Also) > 0 {
			e.Detail = message.ExplainAlsoIn.With(e.Detail, listed(e.Also))
		}
		// A default is a loss only under the typo that causes it, and that may be reported for another call.
		misspelt[[2]string{e.Module, e.meant}] = true
		if e.Kind == Defaulted && !misspelt[[2]string{e.Module, e.Path}] {
			e.Weight = Routine
		}
		// Two values on one line, such as the branches of a conditional, may read the same.
		if line := [5]string{e.Module, placeOf(e.identity.where), e.Path, string(e.Kind), e.Detail}; !printed[line] {
			printed[line], report.Findings = true, append(report.Findings, e.Finding)
		}
		delete(d.counted, maphash.Comparable(identitySeed, e.identity))
	}
	for _, kind := range d.counted {
		report.Counted[kind]++
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(a.Weight, b.Weight) })
	return &report
}
