package roster

import (
	"maps"
	"regexp"
	"slices"

	"tfkata/harness/internal/teach/handin"
)

// Match gives, for each submission, the students whom its identities point to.
// Several students mean that they disagree, or that two rows have the same one.
func (r *Roster) Match(submissions []handin.Submission) [][]int {
	x := r.index()
	assignment := x.assignmentWords(submissions)
	byName := make([][]int, len(submissions))
	for i, submission := range submissions {
		byName[i] = x.named(submission.Sender, assignment)
	}
	userIDs := r.userIDs(submissions, byName)
	matches := make([][]int, len(submissions))
	for i, submission := range submissions {
		sender, ids := submission.Sender, userIDs[submission.Sender.Platform]
		byID := holders(ids, sender.UserID)
		if sender.UserID != "" && byID == nil && r.match < 0 {
			// A student of that name with another id is someone else.
			byName[i] = slices.DeleteFunc(byName[i], func(student int) bool { return ids[student] != "" })
		}
		matches[i] = agree(byID, byName[i], x.cells[fold(submission.Name)])
	}
	return matches
}

// agree gives the students who are in every list that is not empty, or else those in any.
func agree(lists ...[]int) []int {
	lists = slices.DeleteFunc(lists, func(list []int) bool { return len(list) == 0 })
	students := inAll(lists)
	if len(students) == 0 {
		students = slices.Concat(lists...)
	}
	return slices.Compact(slices.Sorted(slices.Values(students)))
}

func inAll[T comparable](lists [][]T) []T {
	return slices.DeleteFunc(slices.Concat(lists...), func(item T) bool {
		return slices.ContainsFunc(lists, func(list []T) bool { return !slices.Contains(list, item) })
	})
}

var (
	// "id" or "canvas_user_id", and not "sis user id"
	idHeader = regexp.MustCompile(`^(canvas.?)?(user.?)?id$`)
	// "participant 50106" in Moodle's offline worksheet, or the word alone as a header or an anonymous name
	participant = regexp.MustCompile(`^(?:part[ie]cipant|teilnehm|deelnem|delta[gk]|osallistuja|uczestnik|účastník|` +
		`katılımcı|katilimci|участник|учасник|参加者|参与者|參與者|참가자|참여자)\D*(\d*)$`)
	// "20231234" or "s1234567", too long to stand in someone else's name by chance
	longNumber = regexp.MustCompile(`^\pL?\d{5,}$`)
)

// userIDs gives, for each platform, the id of each student who has one.
func (r *Roster) userIDs(submissions []handin.Submission, byName [][]int) map[handin.Platform]map[int]string {
	moodle, canvas := map[int]string{}, map[int]string{}
	for column, header := range r.headers {
		if column != r.match && (r.match >= 0 || noIdentityHeader.MatchString(header)) {
			continue
		}
		numbers := map[int]string{}
		for student, cell := range r.cellsIn(column) {
			if found := participant.FindStringSubmatch(fold(cell)); found != nil && found[1] != "" {
				moodle[student] = found[1]
			}
			if digits.MatchString(fold(cell)) {
				numbers[student] = fold(cell)
			}
		}
		isID, isParticipant := idHeader.MatchString(header), participant.MatchString(header)
		isStated := column == r.match || isParticipant && identityHeader.MatchString(header)
		if isID || column == r.match {
			maps.Copy(canvas, numbers)
		}
		if isStated || (isID || isParticipant) && areMoodles(numbers, submissions, byName) {
			maps.Copy(moodle, numbers)
		}
	}
	return map[handin.Platform]map[int]string{handin.Moodle: moodle, handin.Canvas: canvas}
}

// areMoodles reports whether the download shows that a column "id" holds its participant ids, and not student numbers.
// Every name must agree with its id, and more must speak for the column than there are anonymous ids that it lacks.
func areMoodles(ids map[int]string, submissions []handin.Submission, byName [][]int) bool {
	votes := 0
	for i, submission := range submissions {
		sender := submission.Sender
		byID, isAnonymous := holders(ids, sender.UserID), participant.MatchString(fold(sender.Name))
		agrees := len(byID) == 1 && slices.Contains(byName[i], byID[0])
		switch {
		case sender.Platform != handin.Moodle:
		case isAnonymous && byID == nil:
			votes--
		case agrees, isAnonymous && longNumber.MatchString(sender.UserID):
			votes++
		case !isAnonymous && len(byID)+len(byName[i]) > 0:
			return false
		}
	}
	return votes > 0
}

func holders(ids map[int]string, id string) (students []int) {
	for student := range ids {
		if ids[student] == id {
			students = append(students, student)
		}
	}
	return students
}
