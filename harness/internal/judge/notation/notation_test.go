package notation

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/safehcl"
)

func apply(t *testing.T, src string) (cty.Value, error) {
	lines, err := Parse(src)
	require.NoError(t, err)
	whole := cty.EmptyObjectVal
	for _, line := range lines {
		if whole, err = line.Path.Set(whole, &line.Value); err != nil {
			break
		}
	}
	return whole, err
}

func TestPathsChangeOnePart(t *testing.T) {
	whole, err := apply(t, "a = { b = [1, { c = 2 }], d = 3 }\na.b[1].c = 4\na.e = 5")
	require.NoError(t, err)
	assert.Equal(t, "{ a = { b = [1, { c = 4 }], d = 3, e = 5 } }", safehcl.Format(whole))

	path, err := ParsePath("a.b[1].c")
	require.NoError(t, err)
	assert.Equal(t, "a.b[1].c", path.String())
	whole, err = path.Set(whole, nil)
	require.NoError(t, err)
	assert.Equal(t, "{ a = { b = [1, {}], d = 3, e = 5 } }", safehcl.Format(whole))

	_, err = path.Set(whole, nil)
	assert.ErrorContains(t, err, `no "c"`)
}

func TestAMistypedPathIsAnError(t *testing.T) {
	for _, src := range []string{"a.b = 1", "a = 1\na.b = 2", "a = [1]\na[1] = 2"} {
		_, err := apply(t, src)
		assert.Error(t, err, src)
	}
}
