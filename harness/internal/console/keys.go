package console

import (
	"bufio"
	"os"

	"golang.org/x/term"
)

// Keys delivers what the user types, until standard input ends. With raw, a
// terminal delivers each key at once, Ctrl-C as the key 3, and needs "\r\n" to
// end a line; call restore to undo that.
func Keys(raw bool) (keys <-chan rune, restore func()) {
	restore = func() {}
	if input := int(os.Stdin.Fd()); raw && term.IsTerminal(input) {
		if before, err := term.MakeRaw(input); err == nil {
			restore = func() { _ = term.Restore(input, before) }
		}
	}
	typed := make(chan rune)
	go func() {
		defer close(typed)
		for input := bufio.NewReader(os.Stdin); ; {
			key, _, err := input.ReadRune()
			if err != nil {
				return
			}
			typed <- key
		}
	}()
	return typed, restore
}
