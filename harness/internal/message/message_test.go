package message

import (
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryTextHasItsTwin(t *testing.T) {
	shared := regexp.MustCompile(`\{\d\}|go tool kata [a-z]+|KATA_[A-Z_]+`)
	parts := func(s string) []string {
		return slices.Compact(slices.Sorted(slices.Values(shared.FindAllString(s, -1))))
	}
	assert.NotEmpty(t, catalogue)
	for _, text := range catalogue {
		assert.NotEmpty(t, text.english)
		assert.NotEmpty(t, text.japanese, text.english)
		assert.Equal(t, parts(text.english), parts(text.japanese), text.english)
		if regexp.MustCompile(`[a-z]+ [a-z]+`).MatchString(text.english) {
			assert.Regexp(t, `[\p{Hiragana}\p{Katakana}\p{Han}]`, text.japanese, text.english)
		}
	}
}

func TestLanguage(t *testing.T) {
	for _, c := range []struct {
		kataLang, lcAll, lang string
		japanese              bool
	}{
		{"", "", "ja_JP.UTF-8", true},
		{"", "", "en_GB.UTF-8", false},
		{"", "C", "ja_JP.UTF-8", false},
		{"en", "ja_JP.UTF-8", "", false},
		{"JA", "C", "", true},
		{"fr", "", "ja_JP.UTF-8", false},
	} {
		t.Setenv("KATA_LANG", c.kataLang)
		t.Setenv("LC_ALL", c.lcAll)
		t.Setenv("LC_MESSAGES", "")
		t.Setenv("LANG", c.lang)
		assert.Equal(t, c.japanese, Japanese(), "%+v", c)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	assert.Equal(t, "{2}%s and b", Text{"{1} and {2}", "{1} and {2}"}.With("{2}%s", "b"))
}
