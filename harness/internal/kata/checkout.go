package kata

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"tfkata/harness/internal/message"
)

// Checkout is the absolute path of a copy of the kata.
type Checkout string

// Find gives the copy of the kata that holds dir.
func Find(dir string) (Checkout, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for {
		if mod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && kataModule.Match(mod) {
			return Checkout(dir), nil
		}
		if dir == filepath.Dir(dir) {
			return "", message.NotInKata.Err()
		}
		dir = filepath.Dir(dir)
	}
}

var kataModule = regexp.MustCompile(`(?m)^module tfkata\s*$`)

// Path turns a slash-separated path inside the kata into an absolute one.
func (c Checkout) Path(inside string) string {
	return filepath.Join(string(c), filepath.FromSlash(inside))
}

// Tree is the directory that holds the learner's files, laid out as in the kata: KATA_TREE, else the kata itself.
func (c Checkout) Tree() (string, error) {
	chosen := os.Getenv("KATA_TREE")
	if chosen == "" {
		return string(c), nil
	}
	tree := filepath.Clean(chosen)
	if !filepath.IsAbs(tree) {
		tree = c.Path(chosen)
	}
	if _, err := os.Stat(tree); err != nil {
		return "", message.BadTree.Err(strconv.Quote(chosen))
	}
	return tree, nil
}
