package roster

import (
	"regexp"
	"slices"
	"strings"

	"tfkata/harness/internal/teach/handin"
)

var (
	// "tfkata", "hw2" or "assignment 1", which people add to their name, in text that is [spaced]
	commonWord = regexp.MustCompile(` (((tf)?kata|terraform|steps|hw|homework|assignment|lab|submission|solution|` +
		`report|final|main|master|課題|提出)(  \d+|\d*)|v\d) `)
	// No name goes on past one of these, as in "Ann Lee - my work (late)".
	clauseBreak = regexp.MustCompile(` - |[()\[\]]`)
	// "ann lee" or "山田太郎", which is no user name, and so cannot go on with an underscore or a student number
	personsName = regexp.MustCompile(` |\p{Han}`)
	nameBreak   = regexp.MustCompile(`[()\[\]_]|\b\pL?\d{4,}\b`)
	// The end of "tfkata (2)", as a second download is called
	copyNumber = regexp.MustCompile(`\(\d\d?\)$`)
)

// mention is an identity in a submission's name, with the text on either side.
type mention struct {
	before, text, after string
	students            []int
}

// mentions leaves out an identity that lies inside another.
func (x index) mentions(name string) (all []mention) {
	name = copyNumber.ReplaceAllString(fold(name), "")
	places, covered := word.FindAllStringIndex(name, -1), 0
	for i, first := range places {
		for _, last := range slices.Backward(places[i:min(len(places), i+mostWords)]) {
			start, end := first[0], last[1]
			if students := x.identified(name[start:end]); students != nil && end > covered {
				all, covered = append(all, mention{name[:start], name[start:end], name[end:], students}), end
			}
		}
	}
	return all
}

// named gives the students whom the identities in a sender's name point to, provided that one of these is whole.
func (x index) named(sender handin.Sender, assignment []string) []int {
	var lists [][]int
	anyIsWhole := false
	for _, m := range x.mentions(sender.Name) {
		lists = append(lists, m.students)
		for _, student := range m.students {
			anyIsWhole = anyIsWhole || m.isWhole(isFree(sender), x.own[student], assignment)
		}
	}
	if !anyIsWhole {
		lists = nil
	}
	if sender.Platform != handin.Canvas {
		return agree(lists...)
	}
	// Canvas runs a name together, and one that ends in a number cannot be told from the id.
	runTogether := strings.Join(words(fold(sender.Name)), "")
	return slices.Concat(agree(lists...), x.names[runTogether], x.cells[fold(sender.Name+"_"+sender.UserID)])
}

// isFree is true where the sender's name may hold more than the student, such as the assignment.
func isFree(sender handin.Sender) bool {
	return sender.Platform == "" || sender.Platform == handin.Blackboard
}

// isWhole reports whether all that could be the rest of a longer name is accounted for: as a cell of the student's own,
// as the assignment, or as a common word. So "kata-ann-b" does not identify ann, whether or not ann-b has a row.
func (m mention) isWhole(isFree bool, own, assignment []string) bool {
	mayBeCounter := len(m.text) <= 2 && digits.MatchString(m.text) // as in tfkata-2
	switch {
	case longNumber.MatchString(m.text):
		return true
	case personsName.MatchString(m.text):
		m.cutAt(nameBreak)
	case !isFree:
		return !word.MatchString(m.before + m.after) // "Ann Lee" does not hold the user name ann
	}
	mayBePadded := isFree && !mayBeCounter
	if mayBePadded {
		m.cutAt(clauseBreak)
	}
	rest := spaced(m.before) + "|" + spaced(m.after)
	for _, cell := range own {
		rest = strings.ReplaceAll(rest, spaced(cell), "|")
	}
	if mayBePadded {
		rest = commonWord.ReplaceAllString(rest, "")
	}
	return !slices.ContainsFunc(words(rest), func(w string) bool { return !isFree || !slices.Contains(assignment, w) })
}

// cutAt drops what lies past the nearest break on either side.
func (m *mention) cutAt(breaks *regexp.Regexp) {
	before := breaks.Split(m.before, -1)
	m.before, m.after = before[len(before)-1], breaks.Split(m.after, -1)[0]
}

// spaced gives each word a space of its own on either side, so that only whole words are found in it.
func spaced(text string) string { return " " + strings.Join(words(text), "  ") + " " }

// assignmentWords gives the words that name the assignment, as "intro" in intro-ann and intro-bob. They are no part of
// an identity, and stand in every name that holds one, or before it in every such name that begins alike.
func (x index) assignmentWords(submissions []handin.Submission) []string {
	var seen, inIdentities []string
	var identified, unidentified [][]string
	beginnings := map[string][][]string{}
	for _, submission := range submissions {
		name := fold(submission.Sender.Name)
		if !isFree(submission.Sender) || slices.Contains(seen, name) {
			continue
		}
		seen = append(seen, name)
		mentions := x.mentions(name)
		if mentions == nil {
			unidentified = append(unidentified, words(name))
			continue
		}
		identified = append(identified, words(name))
		if before := words(mentions[0].before); before != nil {
			beginnings[before[0]] = append(beginnings[before[0]], before)
		}
		for _, m := range mentions {
			inIdentities = append(inIdentities, words(m.text)...)
		}
	}
	if len(identified) < 2 {
		identified = append(identified, unidentified...)
	}
	shared := sharedBy(identified)
	for _, alike := range beginnings {
		shared = append(shared, sharedBy(alike)...)
	}
	return slices.DeleteFunc(shared, func(w string) bool { return slices.Contains(inIdentities, w) })
}

// sharedBy gives nothing for a single name, which shows nothing.
func sharedBy(names [][]string) []string {
	if len(names) < 2 {
		return nil
	}
	return inAll(names)
}
