package kata

import (
	"os"
	"path/filepath"
	"time"

	"tfkata/harness/internal/message"
)

// ScratchPrefix begins the name of every temporary directory of ours.
const ScratchPrefix = "tfkata-"

// NewScratch makes a temporary directory, and returns its absolute path. The caller removes it.
func NewScratch() (string, error) {
	dir, err := os.MkdirTemp("", ScratchPrefix)
	if err != nil {
		return "", message.NoScratch.Err(err.Error())
	}
	return filepath.Abs(dir)
}

// RemoveScratch tries a few times, because after a kill an engine may write for another moment.
func RemoveScratch(dir string) {
	for range 10 {
		if os.RemoveAll(dir) == nil {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}
