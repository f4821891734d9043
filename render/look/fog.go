package look

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"karst/scene/property"
	"karst/world"
)

// Fog is the air between the eye and what it sees. Densities are extinctions per kilometre.
type Fog struct {
	High, Ground FogLayer
	Colour       property.Colour
	Forward      float64 // Henyey and Greenstein's g
	volumes      [MaxFogVolumes]FogVolume
	count        int
}

// A FogLayer is even below its height, and thins by e with each Falloff above it. Both are metres.
type FogLayer struct{ Density, Height, Falloff float64 }

// MaxFogVolumes is the most that a look holds.
const MaxFogVolumes = 16

// A FogVolume is a box of even fog, or a ball whose density falls from its middle as 1 - r².
type FogVolume struct {
	Box      bool
	At, Size [3]float64 // voxels: its middle, and its whole width
	Density  float64
	Colour   property.Colour
}

const (
	maxFogDensity = 10000
	maxFogSize    = 65536
)

// Volumes returns the placed fog. Change it with [Fog.SetVolumes].
func (f *Fog) Volumes() []FogVolume { return f.volumes[:f.count:f.count] }

// SetVolumes replaces the placed fog, unless some of it is out of range.
func (f *Fog) SetVolumes(volumes []FogVolume) error {
	if len(volumes) > MaxFogVolumes {
		return fmt.Errorf("a look holds at most %d fog volumes, not %d", MaxFogVolumes, len(volumes))
	}
	for _, v := range volumes {
		for axis, at := range v.At {
			if !(at > -world.Limit && at < world.Limit) {
				return fmt.Errorf("a fog volume must be within %d voxels of the origin", world.Limit)
			}
			if !(v.Size[axis] >= 1 && v.Size[axis] <= maxFogSize) {
				return fmt.Errorf("a fog volume must be from 1 to %d voxels wide, not %g", maxFogSize, v.Size[axis])
			}
		}
		if !(v.Density >= 0 && v.Density <= maxFogDensity) {
			return fmt.Errorf("a fog volume's density must be from 0 to %d per km, not %g", maxFogDensity, v.Density)
		}
	}
	var all [MaxFogVolumes]FogVolume
	f.count = copy(all[:], volumes)
	f.volumes = all
	return nil
}

const volumeForm = "ball or box, X,Y,Z of its middle, X,Y,Z of its size, density, #rrggbb"

func formatVolumes(l *Look) property.Value {
	var items []string
	for _, v := range l.Fog.Volumes() {
		shape := "ball"
		if v.Box {
			shape = "box"
		}
		items = append(items, fmt.Sprintf("%s %g,%g,%g %g,%g,%g %g #%x", shape, v.At[0], v.At[1], v.At[2], v.Size[0], v.Size[1], v.Size[2], v.Density, v.Colour[:]))
	}
	return property.Text(strings.Join(items, "; "))
}

func parseVolumes(l *Look, text property.Value) error {
	var volumes []FogVolume
	for item := range strings.SplitSeq(strings.ToLower(text.String()), ";") {
		words := strings.Fields(strings.ReplaceAll(item, ",", " "))
		if len(words) == 0 {
			continue
		}
		if len(words) == 8 {
			words = append(words, "#ffffff")
		}
		v := FogVolume{Box: words[0] == "box"}
		ok := len(words) == 9 && slices.Contains([]string{"ball", "box"}, words[0])
		for i, into := range []*float64{&v.At[0], &v.At[1], &v.At[2], &v.Size[0], &v.Size[1], &v.Size[2], &v.Density} {
			if ok {
				var err error
				*into, err = strconv.ParseFloat(words[i+1], 64)
				ok = err == nil
			}
		}
		if ok {
			v.Colour, ok = property.ParseColour(words[8])
		}
		if !ok {
			return fmt.Errorf("fog.volumes: %.60q is not a fog volume; give %s, as in \"ball 0,0,20 80,80,40 100 #ffffff\"", strings.TrimSpace(item), volumeForm)
		}
		volumes = append(volumes, v)
	}
	if err := l.Fog.SetVolumes(volumes); err != nil {
		return fmt.Errorf("fog.volumes: %w", err)
	}
	return nil
}

var defaultFog = Fog{High: FogLayer{Falloff: 60}, Ground: FogLayer{Falloff: 1.5}, Colour: property.Colour{255, 255, 255}, Forward: 0.45}

var fogSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *float64 { return &l.Fog.High.Density }, property.Property{
		Key: "fog.density", Title: "Density", Unit: "per km", Max: maxFogDensity, Usual: 40,
		Help: "Fog or dust that thins with height. At 10, a wall 100 m away keeps 37% of its light. For dust in a cave, try 10 with the height above its roof. 0 turns it off."}),
	property.Bind(func(l *Look) *float64 { return &l.Fog.High.Height }, property.Property{
		Key: "fog.height", Title: "Height", Unit: "m", Min: -10000, Max: 10000, Usual: 100,
		Help: "Below this height the fog has its full density."}),
	property.Bind(func(l *Look) *float64 { return &l.Fog.High.Falloff }, property.Property{
		Key: "fog.falloff", Title: "Falloff", Unit: "m", Min: 0.1, Max: 10000, Usual: 200,
		Help: "The climb over which the fog thins to 37%."}),
	property.Bind(func(l *Look) *float64 { return &l.Fog.Ground.Density }, property.Property{
		Key: "fog.ground", Title: "Ground fog", Unit: "per km", Max: maxFogDensity, Usual: 200,
		Help: "A second layer, which lies in the low places like water. 0 turns it off."}),
	property.Bind(func(l *Look) *float64 { return &l.Fog.Ground.Height }, property.Property{
		Key: "fog.ground_top", Title: "Its top", Unit: "m", Min: -10000, Max: 10000, Usual: 50,
		Help: "The height that the ground fog fills the land to."}),
	property.Bind(func(l *Look) *float64 { return &l.Fog.Ground.Falloff }, property.Property{
		Key: "fog.ground_falloff", Title: "Its falloff", Unit: "m", Min: 0.1, Max: 1000, Usual: 10,
		Help: "How soft the top of the ground fog is."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Fog.Colour }, property.Property{
		Key: "fog.colour", Title: "Colour",
		Help: "The share of the light that the two layers scatter. They absorb the rest, as smoke does."}),
	property.Bind(func(l *Look) *float64 { return &l.Fog.Forward }, property.Property{
		Key: "fog.forward", Title: "Forward glow", Max: 0.9,
		Help: "How much brighter fog is when you look towards a light. 0 scatters evenly."}),
	property.Computed(formatVolumes, parseVolumes, property.Property{
		Key: "fog.volumes", Title: "Volumes", Type: property.TextType, Form: "items between semicolons: " + volumeForm,
		Help: "Balls and boxes of fog, which the Fog tool places."}),
}
