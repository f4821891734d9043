package offline

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/picturefile"
	"karst/render"
)

// A Pass is an image for compositing that is made along with a picture.
type Pass uint8

// The passes.
const (
	Albedo Pass = iota
	Normal
	Depth
	Emission
	Direct
	Indirect
	Occlusion
	Object
	Material
	passCount
)

var passes = [passCount]struct {
	name     string
	channels string // in an EXR; a mask has Cryptomatte's
	help     string
}{
	Albedo:    {"albedo", "RGB", "The colour of the first surface, with no light."},
	Normal:    {"normal", "XYZ", "The way that it faces in the world."},
	Depth:     {"depth", "Z", "Its distance in voxels, at the middle of each pixel."},
	Emission:  {"emission", "RGB", "Glow and the sky. With direct and indirect light it adds up to the picture."},
	Direct:    {"direct", "RGB", "Light that has been turned once, by a surface or by fog."},
	Indirect:  {"indirect", "RGB", "Light that has bounced on the way."},
	Occlusion: {"occlusion", "Y", "White in the open, and dark in corners."},
	Object:    {"object", "", "A mask for each object, and for each layer's other voxels. In an EXR it is a Cryptomatte."},
	Material:  {"material", "", "A mask for each material. In an EXR it is a Cryptomatte."},
}

func (p Pass) String() string { return passes[p].name }

// Title is its name with a capital.
func (p Pass) Title() string { return strings.ToUpper(p.String()[:1]) + p.String()[1:] }

// Help says what it holds.
func (p Pass) Help() string { return passes[p].help }

func (p Pass) isMask() bool { return p == Object || p == Material }

// The voxels within which a surface is occluded.
const (
	UsualOcclusionReach = 16
	MaxOcclusionReach   = 1024
)

// skyDepth is the depth where nothing is, as Blender has it, so that the sky is behind everything in a compositor.
const skyDepth = 1e10

// A PassSet has a bit for each pass.
type PassSet uint16

// AllPasses has every one.
const AllPasses PassSet = 1<<passCount - 1

// Has reports whether the set has any of some passes.
func (s PassSet) Has(some ...Pass) bool {
	return slices.ContainsFunc(some, func(p Pass) bool { return s>>p&1 != 0 })
}

// Each yields the passes in order.
func (s PassSet) Each(yield func(Pass) bool) {
	for p := range passCount {
		if s.Has(p) && !yield(p) {
			return
		}
	}
}

func (s PassSet) String() string {
	var names []string
	for p := range s.Each {
		names = append(names, p.String())
	}
	return strings.Join(names, ",")
}

// otherNames are those of Karst's views and of other programs.
var otherNames = map[string]PassSet{
	"all": AllPasses, "none": 0, "normals": 1 << Normal, "z": 1 << Depth, "ao": 1 << Occlusion, "objects": 1 << Object, "materials": 1 << Material,
	"masks": 1<<Object | 1<<Material, "cryptomatte": 1<<Object | 1<<Material,
}

// UnmarshalText adds names that have commas or spaces between.
func (s *PassSet) UnmarshalText(text []byte) error {
	for name := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(string(text)), ",", " ")) {
		some, known := otherNames[name]
		for p := range passCount {
			if p.String() == name {
				some, known = 1<<p, true
			}
		}
		if !known {
			return fmt.Errorf("there is no pass called %.40q; the passes are %s, or all", name, strings.ReplaceAll(AllPasses.String(), ",", ", "))
		}
		*s |= some
	}
	return nil
}

// planeOf returns the first plane of a pass. A plane is an image of four values, and the picture itself is plane 0.
func (s PassSet) planeOf(pass Pass) int {
	plane := 1
	for p := range (s & (1<<pass - 1)).Each {
		if plane++; p.isMask() {
			plane += maskPlanes - 1
		}
	}
	return plane
}

func (s PassSet) planes() int { return s.planeOf(passCount) }

func (s PassSet) files(path string) []string {
	paths, extension := []string{path}, filepath.Ext(path)
	for p := range s.Each {
		if formatOf(path) != "exr" {
			paths = append(paths, strings.TrimSuffix(path, extension)+"."+p.String()+extension)
		}
	}
	return paths
}

// Files returns all that writing the picture to some paths makes: each, and those of its passes unless it has them as layers.
func (p *Picture) Files(paths ...string) (all []string) {
	for _, path := range paths {
		all = append(all, p.Passes.files(path)...)
	}
	return all
}

func (p *Picture) aovs() render.AOVs {
	a := render.AOVs{
		Light: p.Passes.Has(Emission, Direct, Indirect), Guides: p.Passes.Has(Albedo, Normal, Occlusion), Sightings: p.Passes.Has(Depth, Object, Material),
	}
	if p.Passes.Has(Occlusion) {
		a.Occlusion = cmp.Or(p.OcclusionReach, UsualOcclusionReach)
	}
	return a
}

// readPasses gives add each plane of the passes of the renderer's last picture. Depths and names cannot fade from tile to tile.
func (s *Studio) readPasses(ctx context.Context, p Picture, masks masks, add func(plane int, pixels []picturefile.Pixel, fades bool)) error {
	give := func(pass Pass, pixels []picturefile.Pixel) {
		if p.Passes.Has(pass) {
			add(p.Passes.planeOf(pass), pixels, pass != Depth)
		}
	}
	if p.aovs().Guides {
		albedo, normal, err := s.Renderer.Guides()
		if err != nil {
			return err
		}
		give(Albedo, albedo)
		give(Normal, normal)
		for i, a := range albedo {
			albedo[i] = picturefile.Pixel{a[3], a[3], a[3]}
		}
		give(Occlusion, albedo)
	}
	if p.aovs().Light {
		parts, err := s.Renderer.LightParts()
		if err != nil {
			return err
		}
		for i, pass := range [...]Pass{Emission, Direct, Indirect} {
			give(pass, parts[i])
		}
	}
	if p.Passes.Has(Depth) {
		seen, err := s.Renderer.SightedBy(0, true)
		if err != nil {
			return err
		}
		depths := make([]picturefile.Pixel, p.Width*p.Height)
		for i := range depths {
			d := float32(skyDepth)
			if sighting := seen.At(i); sighting.Found {
				d = sighting.Distance
			}
			depths[i] = picturefile.Pixel{d, d, d}
		}
		give(Depth, depths)
	}
	return s.readMasks(ctx, p, masks, add)
}
