package tomlfile

import (
	"path/filepath"
	"regexp"
	"strings"
)

var onADrive = regexp.MustCompile(`^[A-Za-z]:/`)

// Resolve returns the absolute form of a path that a file in a folder names, with the slashes of any system.
func Resolve(folder, path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	if strings.HasPrefix(path, "/") || onADrive.MatchString(path) {
		return filepath.FromSlash(path)
	}
	path = filepath.Join(folder, path)
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Relative is the inverse of [Resolve]. A path that is not within the folder stays absolute.
func Relative(folder, path string) string {
	path = Resolve(".", path)
	if within, err := filepath.Rel(Resolve(".", folder), path); err == nil && filepath.IsLocal(within) {
		path = within
	}
	return filepath.ToSlash(path)
}
