package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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

// repetition is a finding's identity with one of its receivers.
type repetition struct {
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
	isRepeat map[repetition]bool
	// calls are the module blocks that have been checked.
	calls map[hcl.Range]bool
	// rootVariables are the names that the root module declares.
	rootVariables []string
}

func newDraft() *draft {
	return &draft{positions: map[identity]int{}, isRepeat: map[repetition]bool{}, calls: map[hcl.Range]bool{}}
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
	if e.Weight < kept.Weight || e.Weight == kept.Weight && kept.provisional && !e.provisional {
		e, *kept = *kept, e
	}
	if pair := (repetition{e.identity, e.receiver}); e.Weight != Routine && e.Kind != Defaulted && e.receiver != kept.receiver && !d.isRepeat[pair] {
		d.isRepeat[pair], d.repeats = true, append(d.repeats, e)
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
