package app

import (
	"bufio"
	"encoding/binary"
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

// writePFM takes rows from the top. The format has them from the bottom, and its negative scale means little-endian.
func writePFM(path string, width int, pixels [][3]float32) error {
	return atomicfile.Write(path, func(f *os.File) error {
		w := bufio.NewWriter(f)
		_, _ = fmt.Fprintf(w, "PF\n%d %d\n-1.0\n", width, len(pixels)/width) // Flush reports any failure
		for end := len(pixels); end > 0; end -= width {
			if err := binary.Write(w, binary.LittleEndian, pixels[end-width:end]); err != nil {
				return err
			}
		}
		return w.Flush()
	})
}
