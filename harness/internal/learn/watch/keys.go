package watch

import (
	"context"
	"strings"
)

// A Japanese input method sends full-width keys. In a raw terminal, Ctrl-C and
// Ctrl-D arrive as the characters 3 and 4, and Enter as "\r".
func isQuit(key rune) bool { return strings.ContainsRune("qQｑ\x03\x04", key) }
func isHint(key rune) bool { return strings.ContainsRune("hHｈ", key) }
func isMore(key rune) bool { return strings.ContainsRune(" \u3000\r", key) }

// quitAtOnce passes keys on, but acts on a quit key even while a check keeps the others waiting.
func quitAtOnce(keys <-chan rune, quit func()) <-chan rune {
	const typeAhead = 16
	others := make(chan rune, typeAhead)
	go func() {
		defer close(others)
		for key := range keys {
			if isQuit(key) {
				quit()
			}
			select {
			case others <- key:
			default:
			}
		}
	}()
	return others
}

// awaitKey reports whether the learner chose to go on. The end of the input is a no.
func (s *Session) awaitKey(ctx context.Context) bool {
	if s.Keys == nil {
		return false
	}
	select {
	case key, open := <-s.Keys:
		return open && !isQuit(key)
	case <-ctx.Done():
		return false
	}
}
