package handin

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var (
	// <Full Name>_<id>_assignsubmission_file, or "onlinetext" in place of "file"
	moodleName = regexp.MustCompile(`^.*?_\d+_assignsubmission_`)
	// <name>_[LATE_]<user id>_<file id>_<upload>, or "text" or "link" in place of a file
	canvasName = regexp.MustCompile(`^([^_]*_)(?:LATE_)?(\d+)_(?:\d+_.+|(?:text|link)\.html$)`)
	// What the kata is called in our own zip and in GitHub's.
	kataName = regexp.MustCompile(`(?i)^tfkata(-students|-main|-master)?(\.zip)?$`)
	// Of these only a zip is read. The others get a row that says so.
	archiveExtension = regexp.MustCompile(`(?i)\.(zip|7z|rar|lzh|tgz|tar(\.\w+)?)$`)
)

func isArchive(name string) bool { return archiveExtension.MatchString(name) }

// isPlatformName reports whether Moodle or Canvas gave the name to one student's upload.
func isPlatformName(name string) bool {
	return moodleName.MatchString(name) || canvasName.MatchString(name) && isArchive(name)
}

// platformUser identifies the student behind one of Moodle's or Canvas's names. It gives "" for any other name.
func platformUser(name string) string {
	if parts := canvasName.FindStringSubmatch(name); parts != nil {
		return parts[1] + parts[2]
	}
	return moodleName.FindString(name)
}

// mergeRepeats drops a submission that was named twice. It joins a zip to the
// directory that it was unpacked into, and all that Moodle has from one student.
func mergeRepeats(all []Submission) []Submission {
	var merged []Submission
	indexOf := map[string]int{}
	for _, submission := range all {
		at := submission.places[0]
		dir, name := path.Split(path.Join(filepath.ToSlash(at.onDisk), path.Join(at.inZip...)))
		key := dir + cmp.Or(moodleName.FindString(name), archiveExtension.ReplaceAllString(name, ""))
		i, isRepeat := indexOf[key]
		switch {
		case !isRepeat:
			indexOf[key], merged = len(merged), append(merged, submission)
		case !slices.ContainsFunc(merged[i].places, at.equals):
			merged[i].places = append(merged[i].places, at)
		}
	}
	return merged
}

func (p place) equals(other place) bool {
	return p.onDisk == other.onDisk && slices.Equal(p.inZip, other.inZip)
}

// nameApart names submissions by their paths where they share a name.
func nameApart(all []Submission) {
	count := map[string]int{}
	for _, submission := range all {
		count[submission.Name]++
	}
	for i, submission := range all {
		if count[submission.Name] > 1 {
			all[i].Name = legible(submission.path)
		}
	}
}

func noteTwins(all []Submission) {
	uploads := map[string][]int{}
	for i, submission := range all {
		if name := path.Base(submission.path); isArchive(name) && canvasName.MatchString(name) {
			key := path.Join(path.Dir(submission.path), platformUser(name))
			uploads[key] = append(uploads[key], i)
		}
	}
	for _, twins := range uploads {
		for _, i := range twins {
			for _, other := range twins {
				if other != i {
					all[i].Twins = append(all[i].Twins, all[other].Name)
				}
			}
		}
	}
}

// WithoutLateMark gives a submission's name without the mark that Canvas puts into a late one.
func WithoutLateMark(name string) string { return strings.Replace(name, "_LATE_", "_", 1) }

// legible composes the kana that macOS stores in two parts, so that a name
// matches the roster's, and keeps names in another encoding apart.
func legible(name string) string {
	if !utf8.ValidString(name) {
		return strconv.QuoteToASCII(name)
	}
	return norm.NFC.String(name)
}
