package kata

import (
	"errors"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

const (
	// maxEntries bounds the walk through files that are not the learner's.
	maxEntries = 50 * MaxFiles
	// maxPathBytes leaves room to write the same path under a temporary directory.
	maxPathBytes = 512
)

var errNoDirectory = errors.New("the exercise has no directory")

// ReadSnapshot is [ReadSnapshotFS] for a tree on the disk.
func ReadSnapshot(tree, dir string) Snapshot { return ReadSnapshotFS(diskFS(tree), dir) }

// ReadSnapshotFS takes the learner's files from dir, a slash-separated path inside fsys.
// It follows no link, and reads nothing past the limits.
//
// The shared modules are read without the exercises that lie among them.
func ReadSnapshotFS(fsys fs.FS, dir string) Snapshot {
	r := reader{fsys: fsys, dir: path.Clean(dir), snapshot: Snapshot{Files: Files{}}}
	// A link may stand anywhere on the way. What may not be looked at is left for the walk to report.
	for parent := r.dir; parent != "."; parent = path.Dir(parent) {
		info, err := fs.Lstat(fsys, parent)
		switch {
		case err == nil && info.Mode()&fs.ModeSymlink != 0:
			r.refuse(".", message.SymbolicLink.String())
			return r.snapshot
		case err != nil && !errors.Is(err, fs.ErrPermission), err == nil && !info.IsDir():
			return missingSnapshot()
		}
	}
	if err := fs.WalkDir(fsys, r.dir, r.visit); err != nil {
		r.snapshot = Snapshot{Files: Files{}}
		r.add(safehcl.Problem{File: ".", Reason: err.Error()})
	}
	return r.snapshot
}

func missingSnapshot() Snapshot {
	problem := safehcl.Problem{File: ".", Reason: message.StepMissing.String(), Cause: errNoDirectory}
	return Snapshot{Files: Files{}, Refused: []safehcl.Problem{problem}}
}

type reader struct {
	fsys     fs.FS
	dir      string
	snapshot Snapshot
	// entries counts all that was visited, and totalBytes all that was read.
	entries, totalBytes int
}

func (r *reader) visit(inTree string, entry fs.DirEntry, err error) error {
	r.entries++
	name := "."
	if inTree != r.dir {
		name = strings.TrimPrefix(inTree, r.dir+"/")
	}
	switch {
	case err != nil:
		r.add(*unreadable(name, err))
	case name != "." && (isHidden(entry.Name()) || InTrack(inTree) && !InTrack(r.dir)):
		if entry.IsDir() {
			return fs.SkipDir
		}
	case len(name) > maxPathBytes:
		return message.PathTooLong.Err(strconv.Itoa(maxPathBytes))
	case entry.IsDir():
		r.snapshot.Folders = append(r.snapshot.Folders, name)
	case entry.Type()&fs.ModeSymlink != 0 && (r.isLearnerFile(name) || r.leadsToDirectory(inTree)):
		r.refuse(name, message.SymbolicLink.String())
	case r.isLearnerFile(name) && !entry.Type().IsRegular():
		r.refuse(name, message.NotRegularFile.String())
	case r.isLearnerFile(name):
		r.read(name, inTree)
	case strings.HasSuffix(name, ".tofu"), strings.HasSuffix(name, ".tofu.json"):
		r.refuse(name, message.TofuFile.String())
	case r.isLearnerFile(strings.TrimSuffix(name, ".txt")):
		// The walk is sorted, so the real file has been read by now, if there is one.
		if meant := strings.TrimSuffix(name, ".txt"); r.snapshot.Files[meant] == nil {
			r.refuse(name, message.SavedAsText.With(path.Base(meant)))
		}
	}
	switch {
	case len(r.snapshot.Files)+len(r.snapshot.Refused) > MaxFiles:
		return message.TooManyFiles.Err(strconv.Itoa(MaxFiles))
	case r.entries > maxEntries:
		return message.TooManyFiles.Err(strconv.Itoa(maxEntries))
	}
	return nil
}

func (r *reader) isLearnerFile(name string) bool {
	return IsLearnerFile(name) || InTrack(r.dir) && (IsVarFile(name) || IsYAML(name) || IsTestFile(name))
}

// read adds a file to the snapshot. The file that passes the total limit and all
// later ones are refused by name, so that reset can still save them.
func (r *reader) read(name, inTree string) {
	var content []byte
	if r.totalBytes <= MaxTotalBytes {
		var problem *safehcl.Problem
		content, problem = readLimited(r.fsys, inTree, name, MaxFileBytes)
		if problem != nil {
			r.add(*problem)
			return
		}
	}
	r.totalBytes += len(content)
	if r.totalBytes > MaxTotalBytes {
		r.refuse(name, message.TotalTooLarge.With(strconv.Itoa(MaxTotalBytes>>10)))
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

func (r *reader) leadsToDirectory(link string) bool {
	info, err := fs.Stat(r.fsys, link)
	return err == nil && info.IsDir()
}
