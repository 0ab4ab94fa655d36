package tests

import (
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"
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

func TestWatchFitsTheTerminalAsItIsResized(t *testing.T) {
	t.Parallel()
	const step = katatest.Exercise("08-contract")
	user, program := openTerminal(t)
	resize := func(columns, rows uint16) {
		require.NoError(t,
			unix.IoctlSetWinsize(int(program.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Col: columns, Row: rows}),
		)
	}
	resize(80, 24)
	broken := katatest.Overlay(
		katatest.Starter(t, step),
		katatest.Files{"variables.tf": []byte(`variable "platform" { type = int }`)},
	)
	cmd := watchCommand(t, katatest.Tree(t, step, broken), "8")
	cmd.Env = append(cmd.Env, "TERM=xterm", "NO_COLOR=1", "KATA_LANG=ja")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = program, program, program
	require.NoError(t, cmd.Start())
	output := &watchOutput{}
	go func() { _, _ = io.Copy(output, user) }()
	assertFits := func(columns, rows int) (screen string) {
		screens := strings.Split(output.await(t, "q: 終了"), "\x1b[2J")
		screen = screens[len(screens)-1]
		lines := strings.Split(screen, "\r\n")
		assert.Less(t, len(lines), rows, screen)
		for _, line := range lines {
			assert.LessOrEqual(t, (&runewidth.Condition{}).StringWidth(line), columns, line)
		}
		assert.Regexp(t, `(?s)^08-contract.*--- FAIL.*variables.tf:1`, screen)
		return screen
	}

	assertFits(80, 24)
	for level := range 3 {
		press(t, user, "h")
		assert.Contains(t, assertFits(80, 24), "ヒント "+strconv.Itoa(level+1)+"/3")
	}
	press(t, user, " ")
	assert.Regexp(t, `\n2/\d+ ページ`, assertFits(80, 24))
	resize(60, 18)
	assertFits(60, 18)
	press(t, user, "q")
	require.NoError(t, cmd.Wait())
}
