package solutions

import (
	"io"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"tfkata/harness/katatest"
)

func openTerminal(t *testing.T) (user, program *os.File) {
	user, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	require.NoError(t, unix.IoctlSetPointerInt(int(user.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(user.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	program, err = os.OpenFile("/dev/pts/"+strconv.Itoa(number), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { program.Close(); user.Close() })
	return user, program
}

func TestWatchOnATerminal(t *testing.T) {
	t.Parallel()
	for noColour, failLine := range map[string]string{"": "\n\x1b[31m--- FAIL", "1": "\n--- FAIL"} {
		user, program := openTerminal(t)
		before, err := unix.IoctlGetTermios(int(program.Fd()), unix.TCGETS)
		require.NoError(t, err)
		cmd := watchCommand(t, katatest.Tree(t, "01-primitives", nil), "1")
		cmd.Env = append(cmd.Env, "TERM=xterm", "NO_COLOR="+noColour)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = program, program, program
		require.NoError(t, cmd.Start())
		output := &watchOutput{}
		go func() { _, _ = io.Copy(output, user) }()

		assert.Contains(t, output.await(t, "q: quit"), failLine)
		press(t, user, "h") // without Enter
		output.await(t, "Hint 1 of 3")
		press(t, user, "\x03")
		require.NoError(t, cmd.Wait())
		after, err := unix.IoctlGetTermios(int(program.Fd()), unix.TCGETS)
		require.NoError(t, err)
		assert.Equal(t, before, after, "the terminal is left as it was")
	}
}
