package kata

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

const (
	// maxEntries bounds the walk through files that are not the learner's.
	maxEntries = 50 * MaxFiles
	// maxPathBytes leaves room to write the same path under a temporary folder.
	maxPathBytes = 512
)

var errNoDirectory = errors.New("the exercise has no directory")

// ReadSnapshot takes the learner's files from dir, a slash-separated path inside tree.
// It follows no link below tree, and reads nothing past the limits.
func ReadSnapshot(tree, dir string) Snapshot {
	r := reader{base: filepath.Join(tree, filepath.FromSlash(dir)), snapshot: Snapshot{Files: Files{}}}
	for parent := dir; parent != "."; parent = path.Dir(parent) {
		info, err := os.Lstat(filepath.Join(tree, filepath.FromSlash(parent)))
		switch {
		case err == nil && info.Mode()&fs.ModeSymlink != 0:
			r.refuse(".", message.SymbolicLink.String())
			return r.snapshot
		case err != nil && !errors.Is(err, fs.ErrPermission), err == nil && !info.IsDir():
			r.add(safehcl.Problem{File: ".", Reason: message.StepMissing.String(), Cause: errNoDirectory})
			return r.snapshot
		}
	}
	if err := filepath.WalkDir(r.base, r.visit); err != nil {
		r.snapshot = Snapshot{Files: Files{}}
		r.refuse(".", err.Error())
	}
	return r.snapshot
}

type reader struct {
	base     string
	snapshot Snapshot
	entries  int
}

func (r *reader) visit(onDisk string, entry fs.DirEntry, err error) error {
	r.entries++
	name := path.Join(".", filepath.ToSlash(strings.TrimPrefix(onDisk, r.base)))
	switch {
	case err != nil:
		r.add(*unreadable(name, err))
	case name != "." && isHidden(entry.Name()):
		if entry.IsDir() {
			return fs.SkipDir
		}
	case len(name) > maxPathBytes:
		return message.PathTooLong.Err(strconv.Itoa(maxPathBytes))
	case entry.IsDir():
		r.snapshot.Folders = append(r.snapshot.Folders, name)
	case entry.Type()&fs.ModeSymlink != 0 && (IsLearnerFile(name) || isFolder(onDisk)):
		r.refuse(name, message.SymbolicLink.String())
	case IsLearnerFile(name) && !entry.Type().IsRegular():
		r.refuse(name, message.NotRegularFile.String())
	case IsLearnerFile(name):
		r.read(name, onDisk)
	case strings.HasSuffix(name, ".tofu"), strings.HasSuffix(name, ".tofu.json"):
		r.refuse(name, message.TofuFile.String())
	case IsLearnerFile(strings.TrimSuffix(name, ".txt")):
		// The walk is sorted, so the real file has been read by now, if there is one.
		if meant := strings.TrimSuffix(name, ".txt"); r.snapshot.Files[meant] == nil {
			r.refuse(name, message.SavedAsText.With(path.Base(meant)))
		}
	}
	if len(r.snapshot.Files)+len(r.snapshot.Refused) > MaxFiles || r.entries > maxEntries {
		return message.TooManyFiles.Err(strconv.Itoa(MaxFiles))
	}
	return nil
}

func (r *reader) read(name, onDisk string) {
	content, err := ReadLimited(onDisk, name, MaxFileBytes)
	if problem, refused := errors.AsType[*safehcl.Problem](err); refused {
		r.add(*problem)
		return
	}
	r.snapshot.Files[name] = content
}

func (r *reader) refuse(name, reason string) { r.add(safehcl.Problem{File: name, Reason: reason}) }

func (r *reader) add(problem safehcl.Problem) {
	if problem.File != "." {
		problem.Line = 1
	}
	r.snapshot.Refused = append(r.snapshot.Refused, problem)
}

func isFolder(onDisk string) bool {
	info, err := os.Stat(onDisk)
	return err == nil && info.IsDir()
}
