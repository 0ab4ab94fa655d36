package message

import (
	"cmp"
	"os"
	"strings"
)

// Japanese reports whether the user reads Japanese: by KATA_LANG, else by the
// locale. It asks on every call, because Go's test cache notices only the
// variables that are read while a test runs.
func Japanese() bool {
	language := cmp.Or(os.Getenv("KATA_LANG"), os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLanguage())
	return strings.HasPrefix(strings.ToLower(language), "ja")
}
