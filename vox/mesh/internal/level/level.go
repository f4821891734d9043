// Package level describes an export before its triangles are kept: enough for a
// file's headers and its size, in a few dozen bytes for each part of each tile.
package level

import (
	"fmt"
	"slices"

	"karst/vox/mesh/internal/surface"
	"karst/world"
)

// A Level is what one file holds.
type Level struct {
	Suffix    string // of its file's name, which the file records
	Materials world.Materials
	Metres    float64 // the edge of a voxel
	Style     surface.Style
	Tiles     []Tile
	Lamps     []world.Lamp
	Spawn     *world.Pos
}

// A Tile is a cube of the world that has triangles.
type Tile struct {
	Cube  world.Box
	Parts []Part
}

// A Part is the measure of a [surface.Part].
type Part struct {
	Material          world.MaterialID
	Vertices, Indices int32
	Bent              int32      // vertices whose normal is along no axis
	Min, Max          [3]float32 // in voxels from the tile's corner
}

// Measure returns the measure of each part.
func Measure(parts []surface.Part) []Part {
	measured := make([]Part, len(parts))
	for i, p := range parts {
		lo, hi := p.Vertices[0].At, p.Vertices[0].At
		var bent int32
		for j := range p.Vertices {
			if n := &p.Vertices[j].Normal; n[0]*n[1] != 0 || n[1]*n[2] != 0 || n[2]*n[0] != 0 {
				bent++
			}
			for axis, c := range &p.Vertices[j].At {
				if c < lo[axis] {
					lo[axis] = c
				} else if c > hi[axis] {
					hi[axis] = c
				}
			}
		}
		measured[i] = Part{p.Material, int32(len(p.Vertices)), int32(len(p.Indices)), bent, lo, hi}
	}
	return measured
}

// Name is the same for a tile in every file of an export, so that an engine can pair them.
func (t Tile) Name() string {
	at := t.Cube.Min
	edge := t.Cube.Size()[0]
	return fmt.Sprintf("tile_%d_%d_%d", at[0]/edge, at[1]/edge, at[2]/edge)
}

// Triangles counts them all.
func (l *Level) Triangles() (n int64) {
	for _, t := range l.Tiles {
		for _, p := range t.Parts {
			n += int64(p.Indices / 3)
		}
	}
	return n
}

// Used returns the materials that have triangles, in rising order. A collision mesh has none.
func (l *Level) Used() (ids []world.MaterialID) {
	if l.Style == surface.Collision {
		return nil
	}
	for _, t := range l.Tiles {
		for _, p := range t.Parts {
			if i, found := slices.BinarySearch(ids, p.Material); !found {
				ids = slices.Insert(ids, i, p.Material)
			}
		}
	}
	return ids
}

// YUp turns a point or a direction of the world, where Z is up, so that Y is.
func YUp[T float32 | float64](v [3]T) [3]T { return [3]T{v[0], v[2], 0 - v[1]} }

// InMetres returns where a point lies in a file, given its place in voxels from a corner.
func (l *Level) InMetres(corner world.Pos, at [3]float32) [3]float64 {
	var p [3]float64
	for axis := range p {
		p[axis] = (float64(corner[axis]) + float64(at[axis])) * l.Metres
	}
	return YUp(p)
}

// Material returns a material as other programs must be told it. Karst draws one with no
// metal, glass or coat as wholly matte, whatever its roughness.
func (l *Level) Material(id world.MaterialID) world.Material {
	within := func(v, least, most float32) float32 {
		if !(v > least) {
			return least
		}
		return min(v, most)
	}
	const brightest, densest = 1e6, 4
	m := l.Materials.At(id)
	m.Roughness, m.Metal, m.Transparency = within(m.Roughness, 0, 1), within(m.Metal, 0, 1), within(m.Transparency, 0, 1)
	m.Emission, m.IOR = within(m.Emission, 0, brightest), within(m.IOR, 1, densest)
	if m.Metal == 0 && m.Transparency == 0 && m.Kind != world.Plastic {
		m.Roughness = 1
	}
	if m.Name == "" {
		m.Name = fmt.Sprint("material ", id)
	}
	return m
}

// Opacity is for programs that blend and do not refract. The clearest glass must still show there.
func Opacity(m world.Material) float32 { return 1 - 0.6*m.Transparency }
