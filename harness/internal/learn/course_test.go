package learn_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/learn"
	"tfkata/harness/katatest"
)

func TestACourseWarnsOfItsFirstBuildAndOutlivesItsCache(t *testing.T) {
	const first = katatest.Exercise("01-primitives")
	t.Setenv("KATA_ENGINE", katatest.DefaultEngine(t).Path)
	cache := t.TempDir()
	t.Setenv("KATA_CACHE", cache)
	tree := katatest.Tree(t, first, katatest.Starter(t, first))
	compiled := func() (course *learn.Course, said string) {
		course, err := learn.NewCourse(katatest.Checkout(t), tree, func(line string) { said += line })
		require.NoError(t, err)
		require.NoError(t, course.Compile(t.Context(), first))
		return course, said
	}
	_, said := compiled()
	assert.Contains(t, said, "about a minute")
	course, said := compiled()
	assert.Equal(t, "Preparing the specs...", said)
	require.NoError(t, os.RemoveAll(cache))

	result, err := course.Check(t.Context(), first)
	require.NoError(t, err)
	assert.True(t, result.Complete)
	assert.NotZero(t, result.Passing())
}
