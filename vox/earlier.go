package vox

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"karst/vox/internal/format"
)

// lone is the number of a file that is all of its export. The files of a split one count from 1.
const lone = 0

var partSuffix = regexp.MustCompile(`^-0*([1-9][0-9]{0,2})$`)

// EarlierFiles returns the files that exports to path have left, split or not. They are
// known by the number that each holds, so another file of such a name is not among them.
func EarlierFiles(ctx context.Context, path string) (paths []string) {
	if partNumber(ctx, path) == strconv.Itoa(lone) {
		paths = append(paths, path)
	}
	folder, name := filepath.Split(path)
	extension := filepath.Ext(name)
	entries, _ := os.ReadDir(filepath.Dir(path)) // writing will say what is wrong with the folder
	for _, entry := range entries {
		suffix, begins := strings.CutPrefix(entry.Name(), strings.TrimSuffix(name, extension))
		suffix, ends := strings.CutSuffix(suffix, extension)
		if number := partSuffix.FindStringSubmatch(suffix); begins && ends && number != nil && partNumber(ctx, folder+entry.Name()) == number[1] {
			paths = append(paths, folder+entry.Name())
		}
	}
	return paths
}

// partNumber is empty for all but a whole file that Karst exported.
func partNumber(ctx context.Context, path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	file, err := format.Parse(ctx, f, info.Size(), 0)
	if err != nil {
		return ""
	}
	return file.Part
}
