package tests

import (
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// watchOutput collects what a running `kata watch` prints.
type watchOutput struct {
	mutex sync.Mutex
	text  string
	read  int
}

func (o *watchOutput) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.text += string(p)
	return len(p), nil
}

// await gives what was printed since the last call, up to and with the wanted text.
func (o *watchOutput) await(t testing.TB, want string) (printed string) {
	require.Eventually(t, func() bool {
		o.mutex.Lock()
		defer o.mutex.Unlock()
		before, _, found := strings.Cut(o.text[o.read:], want)
		if found {
			printed = before + want
			o.read += len(printed)
		}
		return found
	}, 3*time.Minute, 2*time.Millisecond, "watch never printed %q", want)
	return printed
}

func watchCommand(t testing.TB, tree string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), katatest.Command(t), append([]string{"watch"}, args...)...)
	cmd.Env = append(cmd.Environ(), "KATA_TREE="+tree)
	return cmd
}

// startPlainWatch runs watch on pipes, and gives the way to press a key.
func startPlainWatch(t testing.TB, cmd *exec.Cmd) (output *watchOutput, keys io.WriteCloser) {
	output = &watchOutput{}
	cmd.Stdout = output
	keys, err := cmd.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	return output, keys
}

func press(t testing.TB, keys io.Writer, key string) {
	_, err := io.WriteString(keys, key)
	require.NoError(t, err)
}

func TestWatchLeadsFromRedToTheNextStep(t *testing.T) {
	t.Parallel()
	const step = katatest.Exercise("01-primitives")
	tree := katatest.Tree(t, step, katatest.Starter(t, step))
	cmd := watchCommand(t, tree, "1")
	output, keys := startPlainWatch(t, cmd)

	red := output.await(t, "q: quit")
	assert.Regexp(t,
		`(?s)--- FAIL: TestQuotedNumberBecomesNumber.* specs pass`,
		red,
		"the failure does not wait for the count",
	)
	assert.Equal(t, 1, strings.Count(red, "--- FAIL"))
	assert.NotContains(t, red, "Hint")
	press(t, keys, "h\n")
	output.await(t, "Hint 1 of 3")
	press(t, keys, "h\n")
	output.await(t, "Hint 2 of 3")

	require.NoError(t, katatest.Solved(t, step).Write(filepath.Join(tree, step.Dir())))
	assert.Regexp(t,
		`(?s)01-primitives is solved.\n\nWhat you learned\n.*go tool kata drill 1\n`,
		output.await(t, "Enter: next step"),
	)
	press(t, keys, "\n")
	output.await(t, "02-collections  step 2 of")
	press(t, keys, "q")
	require.NoError(t, cmd.Wait())
	assert.NotContains(t, output.text, "\x1b")
}
