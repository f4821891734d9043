package app

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"

	"karst/internal/atomicfile"
)

// checkFolder finds a mistyped folder before a long render rather than after it.
func checkFolder(path string) error {
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("%s: its folder does not exist", path)
	}
	return nil
}

func writePNG(path string, picture image.Image) error {
	return atomicfile.Write(path, func(f *os.File) error { return png.Encode(f, picture) })
}
