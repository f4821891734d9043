package render

import (
	"fmt"
	"slices"
	"strings"

	"karst/render/look"
	"karst/world"
)

// A Scene is all that a picture depends on.
type Scene struct {
	World         *world.World
	Camera        world.Camera
	Look          look.Look
	View          View
	Width, Height int // pixels
	Overlay       Overlay
}

// An Overlay is drawn over the finished picture. Changing it never restarts accumulation.
type Overlay struct {
	Cursor    Cursor
	Selection world.Box
}

// A Cursor previews one dab of a brush. The zero Cursor shows nothing.
type Cursor struct {
	Form     CursorForm
	Op       world.Op
	Centre   world.Pos
	Radius   int // 1 is a single voxel
	Material world.MaterialID
}

// CursorForm is the shape of a [Cursor].
type CursorForm int32

// The forms, as shaders/cursor.glsl numbers them.
const (
	NoCursor CursorForm = iota
	SphereCursor
	BoxCursor
)

// View is what the picture shows of each surface.
type View uint32

// The views, as shaders/flat.comp numbers them. All but Lit need only the hit pass.
const (
	Lit      View = iota // path traced
	Draft                // flat shading
	Albedo               // the material's colour
	Normals              // the face's normal, from 0 to 1
	Depth                // the distance in voxels
	Material             // a colour for each material id
	Level                // a colour for each level of detail
	Steps                // the length of the walk
)

var viewNames = []string{"lit", "draft", "albedo", "normals", "depth", "material", "level", "steps"}

// Views lists every view.
func Views() (all []View) {
	for i := range viewNames {
		all = append(all, View(i))
	}
	return all
}

func (v View) String() string { return viewNames[v] }

// ParseView is the inverse of [View.String].
func ParseView(name string) (View, error) {
	if i := slices.Index(viewNames, name); i >= 0 {
		return View(i), nil
	}
	return Lit, fmt.Errorf("there is no view called %q; the views are %s", name, strings.Join(viewNames, ", "))
}
