package explain

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
)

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

func (d *draft) note(text message.Text, place, word string) {
	d.notes = appendNew(d.notes, note{text, place, word})
}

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
		if repeat.receiver != kept.receiver {
			kept.Also = append(kept.Also, name)
		}
	}
	report := d.Report
	report.CheckedCalls, report.Findings, report.Counted = len(d.calls), []Finding{}, map[Kind]int{}
	misspelt := map[[2]string]bool{}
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
		report.Findings = append(report.Findings, e.Finding)
		delete(d.counted, maphash.Comparable(identitySeed, e.identity))
	}
	for _, kind := range d.counted {
		report.Counted[kind]++
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(a.Weight, b.Weight) })
	return &report
}
