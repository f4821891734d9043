package window

import (
	"bytes"
	"embed"
	"image"
	"image/png"
	"io/fs"
)

// iconFiles are drawn from packaging/karst.svg by: make icons
//
//go:embed icons/*.png
var iconFiles embed.FS

// icons gives Karst's icon in every size, for the desktop to choose from.
func icons() (sizes []image.Image) {
	names, _ := fs.Glob(iconFiles, "icons/*.png")
	for _, name := range names {
		data, _ := iconFiles.ReadFile(name)
		if icon, err := png.Decode(bytes.NewReader(data)); err == nil {
			sizes = append(sizes, icon)
		}
	}
	return sizes
}
