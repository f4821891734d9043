// Package tiles holds the start screen's picture of each template. scripts/pictures renders them.
package tiles

import "embed"

//go:embed *.png looks/*.jpg
var pictures embed.FS

// Template returns a template's PNG, or nil if it has none.
func Template(name string) []byte {
	data, _ := pictures.ReadFile(name + ".png")
	return data
}

// Look returns the JPEG of a preset look, or nil if it has none.
func Look(name string) []byte {
	data, _ := pictures.ReadFile("looks/" + name + ".jpg")
	return data
}
