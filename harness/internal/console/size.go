package console

import (
	"context"
	"math"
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
