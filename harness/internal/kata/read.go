package kata

import (
	"errors"
	"io"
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

// ReadSnapshot takes the learner's files from dir, a slash-separated path inside tree.
// It follows no link below tree, and reads nothing past the limits.
func ReadSnapshot(tree, dir string) Snapshot {
	r := reader{base: filepath.Join(tree, filepath.FromSlash(dir)), work: Snapshot{Files: Files{}}}
	for parent := dir; parent != "."; parent = path.Dir(parent) {
		info, err := os.Lstat(filepath.Join(tree, filepath.FromSlash(parent)))
		switch {
		case err == nil && info.Mode()&fs.ModeSymlink != 0:
			r.refuse(".", message.SymbolicLink.String())
			return r.work
		case err != nil && !errors.Is(err, fs.ErrPermission), err == nil && !info.IsDir():
			r.refuse(".", message.StepMissing.String())
			return r.work
		}
	}
	if err := filepath.WalkDir(r.base, r.visit); err != nil {
		r.work = Snapshot{Files: Files{}}
		r.refuse(".", err.Error())
	}
	return r.work
}

type reader struct {
	base    string
	work    Snapshot
	entries int
}

func (r *reader) visit(onDisk string, entry fs.DirEntry, err error) error {
	r.entries++
	name := path.Join(".", filepath.ToSlash(strings.TrimPrefix(onDisk, r.base)))
	switch {
	case err != nil:
		r.refuseUnreadable(name, err)
	case name != "." && isHidden(entry.Name()):
		if entry.IsDir() {
			return fs.SkipDir
		}
	case len(name) > maxPathBytes:
		return message.PathTooLong.Err(strconv.Itoa(maxPathBytes))
	case entry.IsDir():
		r.work.Folders = append(r.work.Folders, name)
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
		if meant := strings.TrimSuffix(name, ".txt"); r.work.Files[meant] == nil {
			r.refuse(name, message.SavedAsText.With(path.Base(meant)))
		}
	}
	if len(r.work.Files)+len(r.work.Refused) > MaxFiles || r.entries > maxEntries {
		return message.TooManyFiles.Err(strconv.Itoa(MaxFiles))
	}
	return nil
}

func (r *reader) read(name, onDisk string) {
	file, err := os.Open(onDisk)
	if err != nil {
		r.refuseUnreadable(name, err)
		return
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
	switch {
	case err != nil:
		r.refuseUnreadable(name, err)
	case len(content) > MaxFileBytes:
		r.work.Refused = append(r.work.Refused, *safehcl.TooLarge(name, MaxFileBytes))
	default:
		r.work.Files[name] = content
	}
}

func (r *reader) refuse(name, reason string) {
	problem := safehcl.Problem{File: name, Line: 1, Reason: reason}
	if name == "." {
		problem.Line = 0
	}
	r.work.Refused = append(r.work.Refused, problem)
}

func (r *reader) refuseUnreadable(name string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // without the absolute path
	}
	r.refuse(name, message.Unreadable.With(err.Error()))
}

func isFolder(onDisk string) bool {
	info, err := os.Stat(onDisk)
	return err == nil && info.IsDir()
}
