package mirror

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Prune removes from dir the copies of all hosts but those at the addresses to keep.
func Prune(dir string, keep []string) error {
	var kept []string
	for _, address := range keep {
		if host, err := ParseHost(address); err == nil {
			kept = append(kept, folderFor(host, dir))
		}
	}
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); !slices.Contains(kept, path) && isCopy(path) {
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	return err
}

// isCopy keeps Prune off a user's own files, should the state folder have had a "mirror" of its own.
func isCopy(path string) bool {
	stored, _ := filepath.Glob(filepath.Join(path, "*.zst"))
	return len(stored) > 0
}
