package install

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyWindowsOnARMTakesAnotherBuild(t *testing.T) {
	assert.Equal(t, "windows_amd64", platform("windows", "arm64"))
	assert.Equal(t, "darwin_arm64", platform("darwin", "arm64"))
}
