package export

import (
	"errors"
	"path"
	"regexp"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
)

const (
	beginMarker = "<!-- maintainers:begin -->"
	endMarker   = "<!-- maintainers:end -->"
)

var (
	// These pages stay behind even where they are linked. They give answers away, or ways to forge a score,
	// or tell of tests that the copy lacks: "docs/maintainers/testing.md", "docs/instructors/teaching.ja.md".
	withheldPage = regexp.MustCompile(`^docs/(maintainers/|instructors/teaching)`)
	// The text and the target of "[text](target#anchor)".
	inlineLink = regexp.MustCompile(`\[([^\]]*)\]\(([^\s)#]+)[^)]*\)`)
	// The target of "](target)", "[name]: target" or `src="target"`.
	linkTarget = regexp.MustCompile(`(?m)(?:\]\(|^\[[^\]]+\]: +|(?:src|href)=")([^\s)"#]+)`)
)

// editPage drops a page's passages for maintainers and its links to withheld pages,
// and takes what the rest links to under docs/. A note that nothing links to stays behind.
func (c *collector) editPage(name string) {
	if path.Ext(name) != ".md" || c.files[name] == nil {
		return
	}
	page, err := withoutMaintainers(name, string(c.files[name]))
	page = inlineLink.ReplaceAllStringFunc(page, func(link string) string {
		parts := inlineLink.FindStringSubmatch(link)
		if withheldPage.MatchString(path.Join(path.Dir(name), parts[2])) {
			return parts[1]
		}
		return link
	})
	c.files[name], c.err = []byte(page), errors.Join(c.err, err)
	for _, link := range linkTarget.FindAllStringSubmatch(page, -1) {
		target := path.Join(path.Dir(name), link[1])
		_, taken := c.files[target]
		if !taken && strings.HasPrefix(target, "docs/") && !withheldPage.MatchString(target) {
			c.take(target)
			c.editPage(target)
		}
	}
}

func withoutMaintainers(name, page string) (string, error) {
	var kept strings.Builder
	number, begun := 0, 0
	// Where a passage stood between two blank lines, one is enough.
	lastWasBlank, justEnded := true, false
	for line := range strings.Lines(page) {
		number++
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == beginMarker && begun == 0:
			begun = number
		case trimmed == endMarker && begun > 0:
			begun, justEnded = 0, true
		case trimmed == beginMarker, trimmed == endMarker:
			return "", message.ExportBadMarker.Err(name, strconv.Itoa(number))
		case begun > 0, trimmed == "" && lastWasBlank && justEnded:
		default:
			kept.WriteString(line)
			lastWasBlank, justEnded = trimmed == "", false
		}
	}
	if begun > 0 {
		return "", message.ExportBadMarker.Err(name, strconv.Itoa(begun))
	}
	return kept.String(), nil
}
