package render

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"karst/render/look"
	"karst/world"
)

// A Scene is all that a picture depends on.
type Scene struct {
	World         *world.World
	Lights        *Lights // nil is none
	Flicker       float64 // if not 0, the seconds that lights flicker by, in place of the look's clock
	Flow          float64 // if not 0, those that water runs by, in place of either
	Blow          float64 // and those that the wind blows by
	Camera        world.Camera
	Look          look.Look
	View          View
	Cut           world.Box // the eye does not see its voxels, though light still does
	Lid           Lid
	Width, Height int // pixels
	Tile          Tile
	Overlay       Overlay
	Scopes        Scopes
}

// A Lid is the cutaway of a globe by height. An eye that is above Height, in voxels over the sea's level, sees nothing that is. It stands in for [Scene.Cut].
type Lid struct {
	On     bool
	Height int32
}

// cuts reports whether there is a cutaway of either sort.
func (s *Scene) cuts() bool { return !s.Cut.Empty() || s.Lid.On }

// Lights is the placed lights of a scene. It never changes, so a scene with the same pointer has the same lights.
type Lights struct {
	lamps   []world.Lamp
	flicker bool
}

// NewLights keeps some lamps, which must not be changed afterwards.
func NewLights(lamps ...world.Lamp) *Lights {
	if len(lamps) == 0 {
		return nil
	}
	return &Lights{lamps, slices.ContainsFunc(lamps, world.Lamp.Flickers)}
}

// Flicker reports whether any depends on the time.
func (l *Lights) Flicker() bool { return l != nil && l.flicker }

// Lamps returns them.
func (l *Lights) Lamps() []world.Lamp {
	if l == nil {
		return nil
	}
	return l.lamps
}

// Orthographic reports whether the picture has no perspective. It is then as large as the perspective one is at the camera's target.
func (s *Scene) Orthographic() bool { return s.Camera.Orthographic && !s.Camera.Panorama }

// Lens returns the scene's lens, which is upright in its world.
func (s *Scene) Lens() Lens {
	c := s.Camera
	if s.World != nil {
		c = c.On(s.World.Globe())
	}
	if whole := s.Tile.Whole; whole.Y > 0 {
		return s.Tile.window(NewLens(c, float64(whole.X)/float64(whole.Y)), image.Pt(s.Width, s.Height))
	}
	return NewLens(c, float64(s.Width)/float64(s.Height))
}

// An Overlay is drawn over the finished picture. Changing it never restarts accumulation.
type Overlay struct {
	Cursor Cursor
	// Marks tint the surfaces of their solid voxels, whose materials are a [Mark]. The last is on top.
	Marks [2]world.Sculpt
	// Ghosts shows the marks in air too, as a clear solid, and those behind rock faintly. The rest of the picture pales.
	Ghosts bool
	Grid   int  // voxels between lines drawn on every surface; 0 for none
	Edges  bool // a dark line round every voxel that is large enough on the screen
	// Dim darkens all but the voxels of Focus, whose material is [InFocus], and those that are marked.
	Dim   bool
	Focus world.Sculpt
	// Ground is a grid on the floor of a box, with a strong line at every [GroundSquare] from its corner. It fades towards the rim.
	Ground    world.Box
	WorkLight bool // fills in the shadows, and never reaches the radiance
}

// A Mark is a tint, by its material id in [Overlay.Marks].
type Mark = world.MaterialID

// The tints.
const (
	Selected Mark = iota + 1
	Green
	Yellow
	Red
	Violet
	Blue
	Pink
	InFocus // the material of [Overlay.Focus], which tints nothing
	Orange
	Navy
	Maroon
)

// GroundSquare is the voxels between the strong lines of [Overlay.Ground], as shaders/aids.glsl has it.
const GroundSquare = 10

// MarkColour returns a tint in sRGB, as shaders/aids.glsl has it.
func MarkColour(m Mark) color.NRGBA {
	return [...]color.NRGBA{
		{}, {255, 184, 77, 255}, {84, 214, 112, 255}, {250, 214, 60, 255}, {245, 84, 72, 255}, {170, 110, 250, 255}, {72, 170, 250, 255}, {250, 96, 200, 255},
		{}, {255, 138, 30, 255}, {44, 62, 214, 255}, {140, 16, 56, 255},
	}[min(m, Maroon)]
}

// A Cursor previews one dab of a brush. The zero Cursor shows nothing.
type Cursor struct {
	Form     CursorForm
	Op       world.Op  // or Highlight
	Axis     world.Pos // of a cylinder or a cone: a unit step, towards the cone's tip
	Centre   world.Pos
	Radius   int // 1 is a single voxel
	Material world.MaterialID
	// With Clipped, only the voxels whose Z, or on a globe whose height, is from Lowest to Highest are in it.
	Clipped         bool
	Lowest, Highest int32
}

// heights returns the cursor's lowest and highest layers, counted from its centre.
func (c Cursor) heights(g world.Globe) (low, high int32) {
	half, centre := int32(c.Radius-1), int32(math.Floor(g.Height(c.Centre.Middle())))
	if g.Round() {
		half *= 2 // a box may stand on its corner
	}
	if !c.Clipped {
		return -half, half
	}
	return max(c.Lowest-centre, -half), min(c.Highest-centre, half)
}

// Highlight is the Op of a cursor whose result cannot be foreseen: it only lightens what it reaches.
const Highlight = world.Paint + 1

// CursorForm is the shape of a [Cursor].
type CursorForm int32

// The forms, as shaders/cursor.glsl numbers them.
const (
	NoCursor CursorForm = iota
	SphereCursor
	BoxCursor
	CylinderCursor
	ConeCursor
)

// View is what the picture shows of each surface.
type View uint32

// The views, as shaders/frame.glsl numbers them.
const (
	Lit      View = iota // path traced
	Draft                // flat shading
	Albedo               // the material's colour
	Normals              // the face's normal, from 0 to 1
	Depth                // the distance in voxels
	Material             // a colour for each material id
	Level                // a colour for each level of detail
	Steps                // the length of the walk
	XRay                 // the air beyond the rock, as a solid
	Direct               // emission, and light that has not bounced
	Indirect             // light that has
	Cache                // the light that the cache holds for each face
	Variance             // the noise left in each pixel's history, against its light
	History              // the samples behind each pixel: red for few, blue for many
	SkyLight             // a map of the light that bounce rays meet in every direction
	Air                  // the opacity of fog in white, and of haze in blue
	Clouds               // their shadows on the land, and their opacity in the sky
	Weather              // wet surfaces in blue, and snow in white
)

// traced reports whether a view needs light, and not only the hit pass.
func (v View) traced() bool { return v == Lit || v >= Direct && v <= History }

// ofDenoiser reports whether a view shows the state of the live pipeline.
func (v View) ofDenoiser() bool { return v >= Cache && v <= History }

func (v View) ofOutdoors() bool { return v >= SkyLight && v <= Weather }

var viewNames = []string{"lit", "draft", "albedo", "normals", "depth", "material", "level", "steps", "xray", "direct", "indirect", "cache", "variance", "history", "sky", "air", "clouds", "weather"}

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
