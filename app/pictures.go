package app

import (
	"image"
	"image/png"
	"os"

	"karst/internal/atomicfile"
)

func writePNG(path string, picture image.Image) error {
	return atomicfile.Write(path, func(f *os.File) error { return png.Encode(f, picture) })
}
