package console

import (
	"bufio"
	"context"
	"math"
	"os"
	"time"

	"golang.org/x/term"
)

// Size is the room on a terminal, in characters.
type Size struct{ Columns, Rows int }

// Size gives the terminal's size now, or 80 by 24 if it does not tell. A file or a pipe has no limit.
func (c Console) Size() Size {
	if !c.Terminal {
		return Size{math.MaxInt32, math.MaxInt32}
	}
	columns, rows, err := term.GetSize(int(c.Fd()))
	if err != nil || columns == 0 || rows == 0 {
		return Size{80, 24}
	}
	return Size{columns, rows}
}

// OnResize calls resized after each change of the size, and returns when ctx ends.
// It polls, because Windows has no signal for this.
func (c Console) OnResize(ctx context.Context, resized func()) {
	for seen := c.Size(); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(250 * time.Millisecond):
		}
		if now := c.Size(); now != seen {
			seen = now
			resized()
		}
	}
}

// Keys delivers what the user types, until standard input ends. With raw, a
// terminal delivers each key at once, Ctrl-C as the key 3, and needs "\r\n" to
// end a line; call restore to undo that.
func Keys(raw bool) (keys <-chan rune, restore func()) {
	restore = func() {}
	input := int(os.Stdin.Fd())
	if raw && term.IsTerminal(input) {
		before, err := term.MakeRaw(input)
		if err == nil {
			restore = func() { _ = term.Restore(input, before) }
		}
	}
	typed := make(chan rune)
	go func() {
		defer close(typed)
		reader := bufio.NewReader(os.Stdin)
		for {
			key, _, err := reader.ReadRune()
			if err != nil {
				return
			}
			typed <- key
		}
	}()
	return typed, restore
}
