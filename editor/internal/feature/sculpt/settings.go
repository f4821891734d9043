package sculpt

import (
	"strings"

	"karst/tools/brush"
)

// brushSettings are the part of the brushes that is kept in the preferences. Lengths are in voxels, and shares from 0 to 1.
type brushSettings struct {
	Radius       int     `toml:"radius"`
	KeepFloor    bool    `toml:"keep_floor"`
	BoxDepth     int     `toml:"box_depth"`
	BoxCorners   bool    `toml:"box_corners"` // a box spans two picks, and does not lie on a face
	OneMaterial  bool    `toml:"extrude_one_material"`
	FloodReach   int     `toml:"flood_reach"`
	FloodAir     bool    `toml:"flood_air"`
	FloodLevel   bool    `toml:"flood_level"` // air is filled no higher than the click
	DigRadius    int     `toml:"dig_radius"`
	DigRoughness float64 `toml:"dig_roughness"`
	DigSpeed     int     `toml:"dig_speed"` // a second
	MixClump     int     `toml:"mix_clump"`
	SurfaceDepth int     `toml:"surface_depth"`
	NoiseSize    int     `toml:"noise_size"`
	NoiseCover   float64 `toml:"noise_cover"`

	Add     brushTip `toml:"add"`
	Erase   brushTip `toml:"erase"`
	Paint   brushTip `toml:"paint"`
	Replace brushTip `toml:"replace"`
	Smooth  brushTip `toml:"smooth"`
	Roughen brushTip `toml:"roughen"`
	Flatten brushTip `toml:"flatten"`
	Inflate brushTip `toml:"inflate"`
	Erode   brushTip `toml:"erode"`

	Cave caveSettings `toml:"cave"`

	modelRadius int // stands in for Radius while a model is worked on, and is not kept; else 0
}

func (s *brushSettings) radius() *int {
	if s.modelRadius > 0 {
		return &s.modelRadius
	}
	return &s.Radius
}

// A brushTip is what each operation remembers for itself.
type brushTip struct {
	Shape     brushShape `toml:"shape"`
	Stance    stance     `toml:"stance"`
	Hardness  float64    `toml:"hardness"`
	Strength  float64    `toml:"strength"`
	Spacing   float64    `toml:"spacing"`
	Roughness float64    `toml:"roughness"`
	Grain     int        `toml:"grain"` // 0 follows the radius
}

// A brushShape is the name of a form, in lower case.
type brushShape string

func shapeOf(f brush.Form) brushShape { return brushShape(strings.ToLower(f.String())) }

// form returns the sphere for a name that is unknown.
func (s brushShape) form() brush.Form {
	for _, f := range brush.Forms() {
		if strings.EqualFold(f.String(), string(s)) {
			return f
		}
	}
	return brush.Sphere
}

// A stance is the way a cylinder or a cone points.
type stance string

const (
	onSurface stance = "surface"
	upwards   stance = "up"
	downwards stance = "down"
)

// Limits that are the editor's own, in voxels and voxels a second.
const (
	maxGrain    = 256
	maxDigSpeed = 120
)

func (s *brushSettings) tip(op brush.Op) *brushTip {
	if op.OfCave() {
		return new(brushTip) // they have none
	}
	return [...]*brushTip{
		brush.Add: &s.Add, brush.Erase: &s.Erase, brush.Paint: &s.Paint, brush.Replace: &s.Replace, brush.Smooth: &s.Smooth,
		brush.Roughen: &s.Roughen, brush.Flatten: &s.Flatten, brush.Inflate: &s.Inflate, brush.Erode: &s.Erode,
	}[op]
}

func defaultBrushSettings() brushSettings {
	tunnel := brush.DefaultTunnel()
	s := brushSettings{
		Radius: 8, BoxDepth: 8, FloodReach: 64, FloodLevel: true, DigRadius: tunnel.Radius, DigRoughness: tunnel.Roughness, DigSpeed: 40,
		MixClump: 6, SurfaceDepth: 2, NoiseSize: 16, NoiseCover: 0.5, Cave: defaultCaveSettings(),
	}
	for _, op := range brush.Ops() {
		b := brush.Default(op)
		*s.tip(op) = brushTip{shapeOf(b.Form), onSurface, b.Hardness, b.Strength, b.Spacing, b.Roughness, b.Grain}
	}
	return s
}

// clamp brings what a file held into range, and its words into lower case.
func (s *brushSettings) clamp() {
	for _, f := range schema {
		_ = f.Set(s, f.Clamp(f.Get(s))) // a field takes any value that it has clamped
	}
}
