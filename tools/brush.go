package tools

import (
	"fmt"

	"karst/world"
)

// Form is the outline of a brush.
type Form uint8

// The forms of a brush.
const (
	Sphere Form = iota
	Box
)

func (f Form) String() string {
	if f == Box {
		return "box"
	}
	return "sphere"
}

// The range of [Brush.Radius], in voxels.
const (
	MinRadius = 1
	MaxRadius = 256
)

// A Brush is what a stroke does at each point.
type Brush struct {
	Op       world.Op
	Form     Form
	Radius   int              // 1 is a single voxel; clamped to MinRadius..MaxRadius
	Material world.MaterialID // unused by Erase; with Air, any brush erases
}

func (b Brush) radius() int32 { return int32(min(max(b.Radius, MinRadius), MaxRadius)) }

// Dab returns the voxels the brush touches at one point. For radius r that is
// the sphere of radius r-0.5, or the cube of edge 2r-1, about the voxel's centre.
func (b Brush) Dab(centre world.Pos) world.Shape {
	if b.Form == Box {
		return world.Cube(centre, 1).Grow(b.radius() - 1)
	}
	return world.Sphere{Centre: centre, Radius: float64(b.radius()) - 0.5}
}

// Label names a stroke of the brush for the history, such as "Erase sphere 8".
func (b Brush) Label() string {
	verb := "Add"
	switch {
	case b.Op == world.Erase || b.Material == world.Air:
		verb = "Erase"
	case b.Op == world.Paint:
		verb = "Paint"
	}
	return fmt.Sprintf("%s %v %d", verb, b.Form, b.radius())
}
