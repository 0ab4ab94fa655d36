package explain

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// tree reads the files of a root module and of those that it calls. All its
// names have slashes, and are relative to top unless they are absolute.
type tree struct {
	// top is the directory that the user named, and root that of the root module.
	top, root string
	Options
	secrets *trace.Secrets
}

func (t tree) onDisk(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	// Not filepath.Join, which would undo ".." without regard to a link before it.
	return t.top + string(filepath.Separator) + filepath.FromSlash(name)
}

// fromRoot returns the name of what the root module calls by this path.
func (t tree) fromRoot(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return path.Join(t.root, filepath.ToSlash(name))
}

func (t tree) shown(dir string) string { return filepath.ToSlash(filepath.Clean(t.onDisk(dir))) }

// list returns the names of the files in a directory, in lexical order.
func (t tree) list(dir string) ([]string, error) {
	entries, err := os.ReadDir(t.onDisk(dir))
	if os.IsNotExist(err) {
		return nil, message.ExplainNoDirectory.Err(t.shown(dir))
	}
	if err != nil {
		return nil, message.ExplainBadDirectory.Err(t.shown(dir), kata.WithoutPath(err).Error())
	}
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() {
			files = append(files, entry.Name())
		}
	}
	return files, nil
}

// ReadDataFile is for [trace.Host]. Since a report quotes values, a module
// may only name a file in its own directory, in top, or in the Git repository
// around top. No error quotes the path, which may be made from a sensitive value.
func (t tree) ReadDataFile(written, moduleDir string) (name string, content []byte, err error) {
	name = t.fromRoot(written)
	file := realPath(t.onDisk(name))
	if file == "" {
		return "", nil, message.ExplainDataFileUnreadable.Err()
	}
	holdsFile := func(dir string) bool {
		relative, err := filepath.Rel(dir, file)
		return err == nil && filepath.IsLocal(relative)
	}
	if !holdsFile(realPath(t.onDisk(t.fromRoot(moduleDir)))) && !holdsFile(repositoryAround(realPath(t.top))) {
		return "", nil, message.ExplainDataFileOutside.Err()
	}
	content, err = kata.ReadLimited(file, name, MaxFileBytes)
	if err != nil {
		return "", nil, message.ExplainDataFileUnreadable.Err()
	}
	return name, content, nil
}

// realPath is the absolute path without links, or "" if there is no such file.
func realPath(onDisk string) string {
	if !filepath.IsAbs(onDisk) {
		current, _ := os.Getwd()
		onDisk = current + string(filepath.Separator) + onDisk
	}
	resolved, _ := filepath.EvalSymlinks(onDisk)
	return resolved
}

// repositoryAround is the nearest directory with a .git, from dir upwards, or else dir.
func repositoryAround(dir string) string {
	for candidate := dir; candidate != filepath.Dir(candidate); candidate = filepath.Dir(candidate) {
		if _, err := os.Stat(filepath.Join(candidate, ".git")); err == nil {
			return candidate
		}
	}
	return dir
}

func parseFile(onDisk, name string) (*safehcl.File, error) {
	src, err := kata.ReadLimited(onDisk, name, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(name, ".json") && len(safehcl.WithoutBOM(src)) < len(src) {
		return nil, &safehcl.Problem{File: name, Line: 1, Reason: message.ExplainBOM.String()}
	}
	file, err := safehcl.Parse(name, src, MaxFileBytes)
	return file, withoutQuotes(err)
}

// quotedString matches "a \"word\"", and a character such as 'x' or '\n'.
var quotedString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\[^']+)'`)

// withoutQuotes removes the words that a parser quotes in its error. In a file
// that does not parse, nobody can tell which of them are sensitive.
func withoutQuotes(err error) error {
	problem, ok := errors.AsType[*safehcl.Problem](err)
	if !ok {
		return err
	}
	reason := quotedString.ReplaceAllStringFunc(problem.Reason, func(quoted string) string {
		if strings.Trim(quoted, `"'=:,.{}[]()$%~<-/`) == "" {
			return quoted // HCL's own punctuation
		}
		return `"..."`
	})
	return &safehcl.Problem{File: problem.File, Line: problem.Line, Reason: reason}
}

func (t tree) withRoot(root string) tree {
	t.root = root
	return t
}
