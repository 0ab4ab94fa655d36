package grade

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tfkata/harness/internal/message"
)

// Folder is one submission on the disk.
type Folder struct {
	// Name is the folder's own name, or its path where two share a name.
	Name string
	// Tree is its absolute path.
	Tree string
}

// Find lists the submissions in dirs, each once. A dir is one submission or a folder of them.
func Find(dirs ...string) ([]Folder, error) {
	var folders []Folder
	var paths []string
	named := map[string]int{}
	anyWork := false
	for _, dir := range dirs {
		inside, err := submissionsIn(dir)
		if err != nil {
			return nil, err
		}
		if anyWork = anyWork || inside != nil; inside == nil {
			inside = []string{dir} // among real ones, as `class/*` gives, it is a broken submission
		}
		for _, path := range inside {
			tree, err := filepath.Abs(path)
			if err != nil {
				return nil, err
			}
			if folder := (Folder{legible(filepath.Base(tree)), tree}); !slices.Contains(folders, folder) {
				folders, paths = append(folders, folder), append(paths, path)
				named[folder.Name]++
			}
		}
	}
	if !anyWork {
		return nil, message.GradeNoWork.Err(strconv.Quote(strings.Join(dirs, " ")))
	}
	for i, folder := range folders {
		if named[folder.Name] > 1 {
			folders[i].Name = legible(filepath.ToSlash(filepath.Clean(paths[i])))
		}
	}
	return folders, nil
}

// submissionsIn gives nil for a folder that is of neither kind.
func submissionsIn(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, message.GradeNoFolder.Err(strconv.Quote(dir), pathErr.Err.Error())
	}
	var children []string
	for _, entry := range entries {
		// Every folder counts, even an empty one or a broken link: a student must not vanish from the list.
		child := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(child); !strings.HasPrefix(entry.Name(), ".") && (err != nil || info.IsDir()) {
			children = append(children, child)
		}
	}
	switch {
	case holds("steps")(dir):
		return []string{dir}, nil
	case slices.ContainsFunc(children, holds(".git")):
		return children, nil
	case holds(".git")(dir), holds("go.mod")(dir):
		// Whatever a student commits, their repository stays one submission.
		return []string{dir}, nil
	case slices.ContainsFunc(children, holds("steps")):
		return children, nil
	default:
		return nil, nil
	}
}

func holds(name string) func(dir string) bool {
	return func(dir string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
}

// legible composes the kana that macOS stores in two parts, so that a name
// matches the roster's, and keeps names in another encoding apart.
func legible(name string) string {
	if !utf8.ValidString(name) {
		return strconv.QuoteToASCII(name)
	}
	return norm.NFC.String(name)
}
