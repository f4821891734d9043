package rig

import (
	"context"

	"karst/vox"
	"karst/world"
)

// WriteVox writes a world as a .vox, and returns its path.
func WriteVox(path string, w *world.World) string {
	Must(Must(vox.Plan(context.Background(), world.NewView(w), vox.ExportOptions{})).Write(context.Background(), path, nil))
	return path
}

// ReadVox returns the world of a .vox.
func ReadVox(path string) *world.World {
	return Must(vox.ReadFile(context.Background(), path, vox.Options{})).World
}
