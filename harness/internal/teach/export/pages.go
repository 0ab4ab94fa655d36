package export

import (
	"errors"
	"path"
	"regexp"
	"strings"

	"tfkata/harness/internal/message"
)

var (
	// A passage for maintainers, with the lines of its two markers.
	passage = regexp.MustCompile(`(?ms)^[\t ]*<!-- maintainers:begin -->.*?<!-- maintainers:end -->[\t \r]*\n?`)
	marker  = regexp.MustCompile(`(?m)^\s*<!-- maintainers:(begin|end) -->`)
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
	if len(marker.FindAll(c.files[name], -1)) != 2*len(passage.FindAll(c.files[name], -1)) {
		c.err = errors.Join(c.err, message.ExportBadMarker.Err(name))
	}
	page := passage.ReplaceAllString(string(c.files[name]), "")
	page = inlineLink.ReplaceAllStringFunc(page, func(link string) string {
		parts := inlineLink.FindStringSubmatch(link)
		if withheldPage.MatchString(path.Join(path.Dir(name), parts[2])) {
			return parts[1]
		}
		return link
	})
	c.files[name] = []byte(page)
	for _, link := range linkTarget.FindAllStringSubmatch(page, -1) {
		target := path.Join(path.Dir(name), link[1])
		_, taken := c.files[target]
		if !taken && strings.HasPrefix(target, "docs/") && !withheldPage.MatchString(target) {
			c.take(target)
			c.editPage(target)
		}
	}
}
