package kata

import (
	"os"
	"path/filepath"
)

// CachePath gives a path in the directory for what can be fetched or built again:
// KATA_CACHE, else tfkata in the user's cache.
func CachePath(elements ...string) (string, error) {
	dir := os.Getenv("KATA_CACHE")
	if dir == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		dir = filepath.Join(userCache, "tfkata")
	}
	return filepath.Abs(filepath.Join(dir, filepath.Join(elements...)))
}
