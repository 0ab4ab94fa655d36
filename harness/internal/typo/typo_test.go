package typo

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestANearNameHasFewSlipsForItsLength(t *testing.T) {
	for _, c := range []struct {
		written, meant string
		slips          int
		near           bool
	}{
		{"Name", "name", 0, true},
		{"prot", "port", 1, true},
		{"porrt", "port", 1, true},
		{"retentionInDays", "retention_in_days", 2, true},
		{"x", "y", 1, false},
		{"part", "pool", 3, false},
		{"create_iam_role", "create_iam_user", 4, false},
		{"a_much_longer_name", "a_much_longer", 5, false},
	} {
		slips, near := Slips(c.written, c.meant)
		assert.Equal(t, c.slips, slips, c.written)
		assert.Equal(t, c.near, near, c.written)
	}
}
