// Package typo tells a misspelt name from a different one.
package typo

import (
	"slices"
	"strings"

	"github.com/agext/levenshtein"
)

// maxSlips is the most that a misspelt name may have, however long it is.
const maxSlips = 3

// Slips counts the letters that are wrong, missing or extra, and tells whether they
// are few: at most one in three. Case is ignored, and two swapped letters are one
// slip. The count is exact only for a name that is near.
func Slips(written, meant string) (count int, near bool) {
	a, b := []rune(strings.ToLower(written)), []rune(strings.ToLower(meant))
	longer := max(len(a), len(b))
	if surplus := longer - min(len(a), len(b)); surplus > maxSlips {
		return surplus, false
	}
	count = levenshtein.Distance(string(a), string(b), nil)
	slices.Sort(a)
	slices.Sort(b)
	if count == 2 && slices.Equal(a, b) {
		return 1, true
	}
	return count, count <= min(maxSlips, longer/3)
}
