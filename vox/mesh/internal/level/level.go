// Package level describes a file of an export before its triangles are kept: enough for its
// headers and its size, in a few dozen bytes for each part of each mesh.
package level

import (
	"karst/vox/mesh/internal/surface"
	"karst/world"
)

// A Level is what one file holds.
type Level struct {
	Suffix    string    // of its file's name, which the file records
	Metres    float64   // the edge of a voxel
	Origin    world.Pos // of the root node, from which the others count
	Extras    Extras    // of the root node
	Materials []Material
	Pictures  [][]byte // PNG files
	Meshes    []Mesh
	Nodes     []Node  // each after its parent
	Rate      float64 // frames a second
}

// A Mesh is the measure of a tile or of a model.
type Mesh struct {
	Name      string
	Corner    world.Pos // within its node; its vertices count from here
	Has       Attributes
	Parts     []Part
	Materials []int // of each part, in [Level.Materials]; none for a collision mesh
}

// Attributes says what a mesh's vertices have besides a position.
type Attributes uint8

// The attributes.
const (
	Normals Attributes = 1 << iota
	UVs
	LightUVs // which for water hold its current
	Colours
	Foam
)

// A Sort names one of an export's materials.
type Sort int32

// A Primitive is the triangles of one material in one mesh. Each list that the mesh has is as long as Vertices.
type Primitive struct {
	Sort          Sort
	Vertices      []surface.Vertex
	UVs, LightUVs [][2]float32
	Foam          [][2]float32
	Colours       [][3]uint16        // linear
	Materials     []world.MaterialID // of the world, where the sort has several
	Indices       []uint32
}

// A Part is the measure of a [Primitive].
type Part struct {
	Sort              Sort
	Vertices, Indices int32
	Bent              int32      // vertices whose normal is along no axis
	Min, Max          [3]float32 // in voxels from the mesh's corner
}

// Measure returns the measure of each primitive.
func Measure(all []Primitive) []Part {
	measured := make([]Part, len(all))
	for i, p := range all {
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
		measured[i] = Part{p.Sort, int32(len(p.Vertices)), int32(len(p.Indices)), bent, lo, hi}
	}
	return measured
}

// Triangles counts those of some parts.
func Triangles(parts []Part) (n int64) {
	for _, p := range parts {
		n += int64(p.Indices / 3)
	}
	return n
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
