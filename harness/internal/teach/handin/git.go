package handin

import (
	"io/fs"
	"maps"
	"os"
	"path"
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
}

var (
	// A commit's full name in hexadecimal, by SHA-1 or SHA-256
	objectID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	// refs/heads/main or refs/remotes/origin/main
	branchRef = regexp.MustCompile(`^refs/(?:heads|remotes)/(.+)$`)
)

// GitHub Classroom makes this branch in every repository, for its pull request.
const classroomBranch = "origin/feedback"

// repository reads git's files itself, because a repository's own settings can make git run a program.
func (d directory) repository() Repository {
	own, shared := d.gitDirs()
	refs := readRefs(shared)
	head := readSmall(own, "HEAD")
	if ref, onBranch := strings.CutPrefix(head, "ref: "); onBranch {
		head = refs[ref]
	}
	repository := Repository{Commit: objectID.FindString(head)}
	for _, ref := range slices.Sorted(maps.Keys(refs)) {
		branch := branchRef.FindStringSubmatch(ref)
		isElsewhere := objectID.MatchString(refs[ref]) && refs[ref] != head
		if isElsewhere && branch != nil && branch[1] != classroomBranch {
			repository.OtherBranches = append(repository.OtherBranches, branch[1])
		}
	}
	return repository
}

// gitDirs gives the directory that holds HEAD, and the one that holds the branches. They differ in a worktree.
func (d directory) gitDirs() (own, shared fs.FS) {
	if d.zipDepth > 0 {
		own, _ = fs.Sub(d.files, ".git") // fails only for a malformed name
		return own, own
	}
	gitDir := filepath.Join(d.place.onDisk, ".git")
	if elsewhere, isWorktree := strings.CutPrefix(readSmall(d.files, ".git"), "gitdir: "); isWorktree {
		gitDir = resolve(d.place.onDisk, elsewhere)
	}
	own = os.DirFS(gitDir)
	return own, os.DirFS(resolve(gitDir, readSmall(own, "commondir")))
}

// readRefs maps each ref to its content. What cannot be read names no commit.
func readRefs(gitDir fs.FS) map[string]string {
	const maxRefs = 1000
	refs := map[string]string{}
	for line := range strings.Lines(readSmall(gitDir, "packed-refs")) {
		id, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		refs[name] = id
	}
	visited := 0
	for _, kind := range []string{"heads", "remotes"} {
		_ = fs.WalkDir(gitDir, path.Join("refs", kind), func(name string, _ fs.DirEntry, _ error) error {
			visited++
			if visited > maxRefs {
				return fs.SkipAll
			}
			if id := objectID.FindString(readSmall(gitDir, name)); id != "" {
				refs[name] = id
			}
			return nil
		})
	}
	return refs
}

func resolve(base, target string) string {
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(base, target)
}

// readSmall gives "" for a link, and for whatever is not a small, ordinary file.
func readSmall(files fs.FS, name string) string {
	const maxBytes = 1 << 20
	if info, err := fs.Lstat(files, name); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return ""
	}
	content, _ := fs.ReadFile(files, name) // what cannot be read says nothing
	return strings.TrimSpace(string(content))
}
