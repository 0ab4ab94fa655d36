package roster

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"tfkata/harness/internal/teach/handin"
)

// Match gives, for each submission, the students whom its identities point to.
// Several students mean that they disagree, or that two rows have the same one.
func (r *Roster) Match(submissions []handin.Submission) [][]int {
	x := r.index()
	readings := make([]reading, len(submissions))
	freeNames := map[string]reading{}
	for i, submission := range submissions {
		readings[i] = x.read(submission.Sender.Name)
		if isFree(submission.Sender) {
			freeNames[submission.Sender.Name] = readings[i]
		}
	}
	shared := sharedWords(slices.Collect(maps.Values(freeNames)))
	matches := make([][]int, len(submissions))
	for i, submission := range submissions {
		sender := submission.Sender
		byName := readings[i].students(isFree(sender), shared)
		if sender.Platform == handin.Canvas {
			// Its name is run together, and one that ends in a number cannot be told from the id.
			runTogether := strings.Join(readings[i].words, "")
			byName = slices.Concat(byName, x.names[runTogether], x.cells[fold(sender.Name+"_"+sender.UserID)])
		}
		var byID []int
		userIDs := x.userIDs[sender.Platform]
		for student, id := range userIDs {
			if id == sender.UserID {
				byID = append(byID, student)
			}
		}
		if sender.UserID != "" && byID == nil && r.match < 0 {
			// A student of that name with another id is someone else.
			byName = slices.DeleteFunc(byName, func(student int) bool { return userIDs[student] != "" })
		}
		matches[i] = agree(byID, byName, x.cells[fold(submission.Name)])
	}
	return matches
}

// isFree is true where the sender's name may hold more than the student, such as the assignment.
func isFree(sender handin.Sender) bool {
	return sender.Platform == "" || sender.Platform == handin.Blackboard
}

// agree gives the students who are in every list that is not empty, or else those in any.
func agree(lists ...[]int) []int {
	inAny := slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
	inAll := slices.DeleteFunc(slices.Clone(inAny), func(student int) bool {
		lacks := func(list []int) bool { return len(list) > 0 && !slices.Contains(list, student) }
		return slices.ContainsFunc(lists, lacks)
	})
	if len(inAll) > 0 {
		return inAll
	}
	return inAny
}

var (
	// "tfkata", "hw2" or "assignment 1", which people add to their name
	commonWord = regexp.MustCompile(`^((tf)?kata|terraform|steps|hw|homework|assignment|lab|submission|solution|` +
		`report|final|main|master|課題|提出) ?\d*$|^v\d$`)
	// "20231234" or "s1234567", too long to be part of someone else's name by chance
	studentNumber = regexp.MustCompile(`^\pL?\d{5,}$`)
	// "Ann Lee - my work (late)" has three clauses, since no name goes on like that.
	clauseBreak = regexp.MustCompile(` - |[()\[\]]`)
	// The end of "tfkata (2)", as a second download is called
	copyNumber = regexp.MustCompile(`\(\d\d?\)$`)
	// "ann lee" or "山田太郎", which is no user name, and so cannot go on after an underscore
	personsName = regexp.MustCompile(` |\p{Han}`)
)

// reading is a name cut into words, with the students that each belongs to.
type reading struct {
	words []string
	// clauses has the number of each word's clause.
	clauses []int
	// own holds each word that stands in a student's row.
	own map[studentsWord]bool
	// identities lists the runs of words that identify someone. None lies inside another.
	identities []run
}

type studentsWord struct{ student, word int }

// run is the words from start up to end.
type run struct {
	start, end int
	text       string
	students   []int
	// standsAlone is true where it cannot be part of a longer name.
	standsAlone bool
}

func (x index) read(name string) reading {
	name = copyNumber.ReplaceAllString(fold(name), "")
	places := word.FindAllStringIndex(name, -1)
	r, covered := reading{own: map[studentsWord]bool{}}, 0
	for start, at := range places {
		r.words = append(r.words, name[at[0]:at[1]])
		r.clauses = append(r.clauses, len(clauseBreak.FindAllString(name[:at[0]], -1)))
		for end := min(len(places), start+mostWords); end > start; end-- {
			text := name[at[0]:places[end-1][1]]
			students := x.identified(text)
			if students != nil && end > covered {
				isField := personsName.MatchString(text) && slices.Contains(strings.Split(name, "_"), text)
				standsAlone := isField || studentNumber.MatchString(text)
				r.identities = append(r.identities, run{start, end, text, students, standsAlone})
				covered = end
			}
			for _, student := range slices.Concat(students, x.besides[text]) {
				for i := start; i < end; i++ {
					r.own[studentsWord{student, i}] = true
				}
			}
		}
	}
	return r
}

// identified prefers a cell as it is written, so that the user ann-lee is not mistaken for some Ann Lee.
func (x index) identified(text string) (students []int) {
	if x.cells[text] != nil {
		return x.cells[text]
	}
	if hasCase(text) {
		return x.names[strings.Join(word.FindAllString(text, -1), " ")]
	}
	for _, spelling := range spellings(text) {
		students = append(students, x.names[spelling]...)
	}
	return students
}

// students gives those whom the name's identities point to, provided that one of these is whole.
func (r reading) students(isFree bool, shared map[string]bool) []int {
	var lists [][]int
	anyIsWhole := false
	for _, found := range r.identities {
		lists = append(lists, found.students)
		for _, student := range found.students {
			anyIsWhole = anyIsWhole || found.standsAlone || r.isWhole(found, student, isFree, shared)
		}
	}
	if !anyIsWhole {
		return nil
	}
	return agree(lists...)
}

// isWhole reports whether every other word of the name is in the student's own row, or is padding.
// So "kata-ann-b" does not identify ann, whether or not ann-b has a row.
func (r reading) isWhole(found run, student int, isFree bool, shared map[string]bool) bool {
	if !isFree && !personsName.MatchString(found.text) {
		return found.end-found.start == len(r.words) // "Ann Lee" does not hold the user name ann
	}
	mayBeCounter := len(found.text) <= 2 && digits.MatchString(found.text) // as in tfkata-2
	for i, word := range r.words {
		isElsewhere := r.clauses[i] != r.clauses[found.start]
		isCommon := commonWord.MatchString(word) || i > 0 && commonWord.MatchString(r.words[i-1]+" "+word)
		isPadding := shared[word] || !mayBeCounter && (isElsewhere || isCommon)
		if !r.own[studentsWord{student, i}] && (!isFree || !isPadding) {
			return false
		}
	}
	return true
}

// sharedWords gives the words that name the assignment, as "intro" in intro-ann and intro-bob.
// They stand in every name that holds an identity, and are no part of one.
func sharedWords(all []reading) map[string]bool {
	peers := slices.DeleteFunc(slices.Clone(all), func(r reading) bool { return r.identities == nil })
	if len(peers) < 2 {
		peers = all
	}
	if len(peers) < 2 {
		return nil
	}
	shared := map[string]bool{}
	for _, word := range peers[0].words {
		shared[word] = !slices.ContainsFunc(peers, func(r reading) bool { return !slices.Contains(r.words, word) })
	}
	for _, r := range peers {
		for _, found := range r.identities {
			for _, word := range r.words[found.start:found.end] {
				shared[word] = false
			}
		}
	}
	return shared
}
