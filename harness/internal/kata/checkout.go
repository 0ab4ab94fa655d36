// Package kata knows where things are: a checkout, its exercises, their lessons,
// and the seed.
//
// It also defines the learner's files, once for the specs, reset, diff, watch and
// grading. In a step they are *.tf and *.tf.json at any depth, example.tfvars and
// predictions.hcl. In any other track they also include var files, YAML files and
// *.tftest.hcl, all at any depth.
package kata

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"tfkata/harness/internal/message"
)

// Checkout is the absolute path of a copy of the kata.
type Checkout string

// Find returns the copy of the kata that holds dir.
func Find(dir string) (Checkout, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for {
		mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
		if err == nil && kataModule.Match(mod) {
			return Checkout(dir), nil
		}
		if dir == filepath.Dir(dir) {
			return "", message.NotInKata.Err()
		}
		dir = filepath.Dir(dir)
	}
}

// kataModule is the line "module tfkata".
var kataModule = regexp.MustCompile(`(?m)^module tfkata\s*$`)

// Path turns a slash-separated path inside the kata into an absolute one.
func (c Checkout) Path(inside string) string {
	return filepath.Join(string(c), filepath.FromSlash(inside))
}

// Tree returns the directory that holds the learner's files: KATA_TREE, else the kata itself.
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

// CachePath returns a path in the directory for what can be fetched or built again:
// KATA_CACHE, else tfkata in the user's cache.
func CachePath(elements ...string) (string, error) {
	dir := os.Getenv("KATA_CACHE")
	if dir == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return "", message.CacheUnusable.Err(err.Error())
		}
		dir = filepath.Join(userCache, "tfkata")
	}
	return filepath.Abs(filepath.Join(dir, filepath.Join(elements...)))
}

// Seed returns KATA_SEED, or 1 where it is not set.
func Seed() (int64, error) {
	chosen := cmp.Or(os.Getenv("KATA_SEED"), "1")
	number, err := strconv.ParseInt(chosen, 10, 64)
	if err != nil {
		return 0, message.BadSeed.Err(strconv.Quote(chosen))
	}
	return number, nil
}
