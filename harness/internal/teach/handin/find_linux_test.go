package handin

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Only Linux lets a name on the disk be in Shift_JIS, as unzip leaves it.
func TestNamesOnTheDiskNeedNotBeUTF8(t *testing.T) {
	lay(t, "c/\x8eR\x93c/\x89\xdb/K c/\x90\xac.csv")
	assert.Len(t, searchOnly(t, "c").Copies, 1)
}
