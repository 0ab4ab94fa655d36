package handin

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Repository is what a report says about a submission's git repository.
type Repository struct {
	// Commit is the one that is checked out, or "".
	Commit string
	// OtherBranches lists the local and remote branches that are at another commit.
	OtherBranches []string
	isClone       bool
}

var (
	// A commit's full name in hexadecimal, by SHA-1 or SHA-256
	objectID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	// refs/heads/main or refs/remotes/origin/main
	branchRef = regexp.MustCompile(`^refs/(?:heads|remotes)/(.+)$`)
)

// repository reads git's files itself, because a repository's own settings can make git run a program.
func (d directory) repository() Repository {
	own, _ := fs.Sub(d.files, ".git") // it fails only for a malformed name
	shared := own
	// A worktree names the directory that holds its HEAD, and that names the one with the branches.
	if gitDir, isWorktree := strings.CutPrefix(readSmall(d.files, ".git"), "gitdir: "); isWorktree && d.zipDepth == 0 {
		if !filepath.IsAbs(gitDir) {
			gitDir = filepath.Join(d.path, gitDir)
		}
		own = os.DirFS(gitDir)
		shared = os.DirFS(filepath.Join(gitDir, readSmall(own, "commondir")))
	}
	refs := map[string]string{}
	for line := range strings.Lines(readSmall(shared, "packed-refs")) {
		id, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		refs[name] = id
	}
	// What cannot be read names no commit.
	_ = fs.WalkDir(shared, "refs", func(name string, _ fs.DirEntry, _ error) error {
		refs[name] = readSmall(shared, name)
		return nil
	})
	head := readSmall(own, "HEAD")
	if ref, onBranch := strings.CutPrefix(head, "ref: "); onBranch {
		head = refs[ref]
	}
	repository := Repository{isClone: true, Commit: objectID.FindString(head)}
	for _, ref := range slices.Sorted(maps.Keys(refs)) {
		branch := branchRef.FindStringSubmatch(ref)
		// GitHub Classroom makes the branch feedback in every repository.
		if branch != nil && branch[1] != "origin/feedback" && objectID.MatchString(refs[ref]) && refs[ref] != head {
			repository.OtherBranches = append(repository.OtherBranches, branch[1])
		}
	}
	return repository
}

// readSmall returns "" for a link, and for whatever is not a small, ordinary file.
func readSmall(files fs.FS, name string) string {
	const maxBytes = 1 << 20
	if info, err := fs.Lstat(files, name); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return ""
	}
	content, _ := fs.ReadFile(files, name) // what cannot be read says nothing
	return strings.TrimSpace(string(content))
}
