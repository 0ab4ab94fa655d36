package roster

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"tfkata/harness/internal/teach/handin"
)

// Match gives, for each submission's name, the students whom it matches, counted from 0.
//
// A student matches if one of their cells, which no other row has, is a whole
// part of the name. A cell that is only a piece of a longer one there does not
// count: "kata-ann-lee" matches ann-lee, and not ann as well.
func (r *Roster) Match(names []string) [][]int {
	owners := map[string][]int{}
	for student, row := range r.rows[1:] {
		for _, cell := range row.cells {
			key := strings.TrimSpace(fold(cell))
			if strings.ContainsFunc(key, isWordCharacter) && !slices.Contains(owners[key], student) {
				owners[key] = append(owners[key], student)
			}
		}
	}
	matches := make([][]int, len(names))
	for i, name := range names {
		for _, key := range longestParts(fold(handin.WithoutLateMark(name)), owners) {
			if students := owners[key]; len(students) == 1 && !slices.Contains(matches[i], students[0]) {
				matches[i] = append(matches[i], students[0])
			}
		}
	}
	return matches
}

// longestParts gives the keys that stand in name between word boundaries, and not inside another such key.
func longestParts(name string, keys map[string][]int) (found []string) {
	letters := []rune(name)
	var boundaries []int
	for i := range len(letters) + 1 {
		if i == 0 || i == len(letters) || !isWordCharacter(letters[i-1]) || !isWordCharacter(letters[i]) {
			boundaries = append(boundaries, i)
		}
	}
	covered := 0
	for i, start := range boundaries {
		for _, end := range slices.Backward(boundaries[i+1:]) {
			if part := string(letters[start:end]); end > covered && keys[part] != nil {
				found, covered = append(found, part), end
			}
		}
	}
	return found
}

func isWordCharacter(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }

// fold ignores case, and the width of letters, digits and spaces.
func fold(text string) string { return cases.Fold().String(norm.NFKC.String(text)) }
