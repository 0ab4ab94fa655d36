package grade

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tfkata/harness/internal/kata"
)

var objectID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// commitOf gives the commit that tree has checked out, or "". It reads git's
// files itself, because a repository's own settings can make git run a program.
func commitOf(tree string) string {
	gitDir := filepath.Join(tree, ".git")
	if elsewhere, isWorktree := strings.CutPrefix(readSmall(gitDir), "gitdir: "); isWorktree {
		gitDir = resolve(tree, elsewhere)
	}
	head := readSmall(filepath.Join(gitDir, "HEAD"))
	if ref, onBranch := strings.CutPrefix(head, "ref: "); onBranch {
		head = lookUp(resolve(gitDir, readSmall(filepath.Join(gitDir, "commondir"))), ref)
	}
	return objectID.FindString(head)
}

func lookUp(gitDir, ref string) string {
	if !filepath.IsLocal(ref) {
		return ""
	}
	if loose := readSmall(filepath.Join(gitDir, ref)); loose != "" {
		return loose
	}
	for line := range strings.Lines(readSmall(filepath.Join(gitDir, "packed-refs"))) {
		if id, name, _ := strings.Cut(strings.TrimSpace(line), " "); name == ref {
			return id
		}
	}
	return ""
}

func resolve(base, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(base, path)
}

// readSmall gives "" for a link, and for whatever is not a small, ordinary file.
func readSmall(path string) string {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	content, _ := kata.ReadLimited(path, path, 1<<20) // what cannot be read names no commit
	return strings.TrimSpace(string(content))
}
