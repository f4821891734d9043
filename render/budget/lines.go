package budget

import (
	"regexp"
	"strings"
)

// A Group is a kind of line. It begins the keys of its lines.
type Group string

// The groups, in the order of a report.
const (
	GPU    Group = "gpu"
	CPU    Group = "cpu"
	Memory Group = "memory"
	Chunks Group = "chunks"
	Lights Group = "lights"
	Export Group = "export"
)

// Timed reports whether a group's lines are times of moving frames.
func (g Group) Timed() bool { return g == GPU || g == CPU }

// Unit returns "ms", "MB" (of 2^20 bytes), or nothing for a count.
func (g Group) Unit() string {
	switch {
	case g.Timed():
		return "ms"
	case g == Memory:
		return "MB"
	}
	return ""
}

func (g Group) frameKey() string { return string(g) + ".frame" }

type limits struct{ integrated, midRange, highEnd float64 }

func (l limits) of(p Preset) float64 {
	return [...]float64{Integrated: l.integrated, MidRange: l.midRange, HighEnd: l.highEnd}[p]
}

// A spec declares a line.
type spec struct {
	key, title, help string
	group            Group
	limits           limits
	// share is the part of the frame's limit that a pass or a stage may take. The shares
	// are ceilings, and add up to more than the whole.
	share    float64
	figure   func(*Usage) int64 // bytes or a count; nil for a time
	remedies []remedy           // best first
}

func part(g Group, name, title string, share float64, help string, remedies ...remedy) spec {
	return spec{key: string(g) + "." + name, title: title, help: help, group: g, share: share, remedies: remedies}
}

func amount(g Group, name, title string, l limits, figure func(*Usage) int64, help string, remedies ...remedy) spec {
	return spec{key: string(g) + "." + name, title: title, help: help, group: g, limits: l, figure: figure, remedies: remedies}
}

var specs = []spec{
	// 30, 60 and 120 frames a second.
	amount(GPU, "frame", "Frame", limits{33.3, 16.7, 8.3}, nil, "All passes of a moving frame.", upscale, halfLight, coarseShadows, bounces, smallerPicture),
	part(GPU, "age", "Age", 0.05, "Fades the light cache.", smallerPicture),
	part(GPU, "sway", "Sway", 0.1, "Moves plants and cloth in the wind.", moved("wind.reach", down), moved("wind.sway", off)),
	part(GPU, "sketch", "Sketch", 0.25, "Finds the contour for one pixel in four.", upscale, smallerPicture),
	part(GPU, "hit", "Hit", 0.25, "Finds the voxel that each pixel sees.", upscale, smallerPicture),
	part(GPU, "shelter", "Shelter", 0.05, "Finds which water the wind reaches.", moved("wind.waves", off)),
	part(GPU, "surface", "Surface", 0.2, "Follows glass and mirrors to the surface that is lit.", upscale, lessShine, smallerPicture),
	part(GPU, "far", "Far", 0.25, "Finds what lies beyond 28,000 voxels.", upscale, smallerPicture),
	part(GPU, "far_light", "Far light", 0.2, "Lights that, and shows it in water and mirrors.", halfLight, upscale, smallerPicture),
	part(GPU, "skyline", "Skyline", 0.05, "Finds where far land hides a low sun.", moved("sun.strength", off)),
	part(GPU, "core", "Core", 0.05, "Gives what glows its hot core.", upscale, smallerPicture),
	part(GPU, "direct", "Direct", 0.35, "Picks a light for each pixel, and walks its shadow ray.", halfLight, coarseShadows, upscale, smallerPicture),
	part(GPU, "caustic", "Caustic", 0.2, "Follows the light that water, glass and mirrors throw.", noCaustics, halfLight, upscale, smallerPicture),
	part(GPU, "bounce", "Bounce", 0.3, "Walks the first bounce, and reads the light cache.", halfLight, upscale, smallerPicture),
	part(GPU, "cache", "Cache", 0.25, "Follows the paths that refresh the light cache.", bounces, halfLight, upscale, smallerPicture),
	part(GPU, "deliver", "Deliver", 0.05, "Gives the light of those paths to the cache and to their pixels.", smallerPicture),
	part(GPU, "tally", "Tally", 0.05, "Learns which lights are hidden from where.", smallerPicture),
	part(GPU, "temporal", "Temporal", 0.12, "Adds each pixel's light to its history.", upscale, smallerPicture),
	part(GPU, "filter", "Filter", 0.25, "Smooths the noise that is left.", upscale, smallerPicture),
	part(GPU, "compose", "Compose", 0.08, "Puts the surfaces' colours on the light.", upscale, smallerPicture),
	part(GPU, "flat", "Flat", 0.1, "Shades the views that need no light.", upscale, smallerPicture),
	part(GPU, "fog", "Fog", 0.15, "Lights the air.", noFog...),
	part(GPU, "fog_filter", "Fog filter", 0.05, "Smooths the air's light.", noFog...),
	part(GPU, "globe_sky", "Globe sky", 0.25, "Draws a planet's air and clouds.", moved("clouds.cover", off), halfLight, upscale, smallerPicture),
	part(GPU, "fog_veil", "Fog veil", 0.1, "Puts the air before each pixel.", noFog...),
	part(GPU, "weather", "Weather", 0.15, "Draws rain and snow near the eye.", moved("weather.rain", off), smallerPicture),
	part(GPU, "keep", "Keep", 0.05, "Copies the last picture, for anti-aliasing.", smallerPicture),
	part(GPU, "resolve", "Resolve", 0.12, "Anti-aliases and upscales.", smallerPicture),
	part(GPU, "meter", "Meter", 0.05, "Reads the picture's brightness, for the exposure.", moved("exposure.metered", down), smallerPicture),
	part(GPU, "lens", "Lens", 0.15, "Blurs what is out of focus.", moved("focus.aperture", off), smallerPicture),
	part(GPU, "bloom", "Bloom", 0.1, "Spreads the brightest light.", moved("grade.bloom", off), smallerPicture),
	part(GPU, "display", "Display", 0.1, "Exposes and grades the picture, and draws the overlays.", sharpen, smallerPicture),

	amount(CPU, "frame", "Frame", limits{16, 8, 4}, nil, "The main thread's work in a moving frame. Waiting for the GPU is left out.", smallerEdits),
	part(CPU, "stream", "Stream", 0.5, "Brings new and edited chunks to the GPU.", smallerEdits),
	part(CPU, "lights", "Lights", 0.25, "Finds glowing faces and builds the tree of lights. It overlaps Stream, and is not added to the frame.", lessGlow),
	part(CPU, "commands", "Commands", 0.2, "Records the passes.", noEffects...),
	part(CPU, "tools", "Tools", 0.5, "Input, picking and edits, in the editor.", plainly("Use a smaller brush Radius, or fewer Masks.")),
	part(CPU, "interface", "Interface", 0.4, "Lays out panels and overlays, in the editor.", plainly("Put the Map and other busy panels behind a tab.")),

	amount(Memory, "voxels", "GPU voxels", limits{512, 2048, 6144}, func(u *Usage) int64 { return u.VoxelBytes },
		"The chunks that rays have reached, on the GPU.", lessOnGPU),
	amount(Memory, "picture", "GPU picture", limits{320, 512, 1280}, func(u *Usage) int64 { return u.PictureBytes },
		"The buffers of the passes, which grow with the picture.", smallerPicture),
	amount(Memory, "cache", "GPU light cache", limits{24, 48, 64}, func(u *Usage) int64 { return u.CacheBytes },
		"Bounce light, kept on voxel faces.", smallerPicture),
	amount(Memory, "chunks", "Chunks in RAM", limits{2048, 5120, 10240}, func(u *Usage) int64 { return u.Store.Bytes },
		"Chunks that are ready to use. Those not used for longest make room for new ones.", plainly("Lower --ram.")),
	amount(Memory, "kept", "Kept chunks", limits{256, 512, 1024}, func(u *Usage) int64 { return u.Store.KeptBytes + u.Store.SpilledBytes },
		"Edited chunks in packed form, in RAM or spilled to disk.", lessKept),
	amount(Memory, "undo", "Undo", limits{128, 320, 320}, func(u *Usage) int64 { return u.UndoBytes },
		"What the history holds beyond the present world. At 256 MB it forgets its oldest steps.", plainly("Use Edit > Clear the undo history.")),

	amount(Chunks, "resident", "Resident", limits{20_000, 60_000, 150_000}, func(u *Usage) int64 { return int64(u.Stream.Resident) },
		"Chunks on the GPU, at every level of detail.", lessOnGPU),
	amount(Chunks, "queued", "Queued", limits{}, func(u *Usage) int64 { return int64(u.Stream.Queued) },
		"Chunks that rays want and the workers have yet to make.", plainly("Fly slower, or bake the generator.").when(generated), plainly("Fly slower.")),
	amount(Chunks, "kept", "Kept", limits{20_000, 50_000, 100_000}, func(u *Usage) int64 { return int64(u.Store.KeptChunks) },
		"Edited chunks of a generator, kept so that they need not be generated again.", lessKept),

	amount(Lights, "placed", "Placed lights", limits{64, 512, 2048}, func(u *Usage) int64 { return int64(u.Lamps) },
		"Point, spot and area lights that are on.", plainly("Switch some off with the Light tool.")),
	amount(Lights, "faces", "Glowing faces", limits{250_000, 1_000_000, 4_000_000}, func(u *Usage) int64 { return int64(u.GlowingFaces) },
		"Faces of glowing voxels that are sampled as lights.", lessGlow),

	// What one file holds, and MagicaVoxel shows, whatever the GPU.
	amount(Export, "voxels", "Voxels", limits{536e6, 536e6, 536e6}, func(u *Usage) int64 { return u.Export.Voxels },
		"In a .vox export, at four bytes each.", dropHidden, smallerRegion),
	amount(Export, "tiles", "Tiles", limits{256, 256, 256}, func(u *Usage) int64 { return int64(u.Export.Tiles) },
		"Models of up to 256 voxels a side. 256 of them fill MagicaVoxel's world.", smallerRegion),
	amount(Export, "slots", "Palette slots", limits{255, 255, 255}, func(u *Usage) int64 { return int64(u.Export.Slots) },
		"Materials in use that look different. A .vox merges those beyond 255.", plainly("Repaint materials that are alike with Replace.")),
}

// otherShare is that of a pass that has no entry above.
const otherShare = 0.15

var passName = regexp.MustCompile(`^[a-z][a-z0-9 _-]{0,63}$`)

var specByKey = func() map[string]*spec {
	all := map[string]*spec{}
	for i := range specs {
		all[specs[i].key] = &specs[i]
	}
	return all
}()

// specOf returns a line's declaration, and whether a budget may hold its key.
func specOf(key string) (s *spec, known bool) {
	if s := specByKey[key]; s != nil {
		return s, true
	}
	group, name, _ := strings.Cut(key, ".")
	if g := Group(group); g.Timed() && name != "" {
		other := part(g, name, strings.ToUpper(name[:1])+strings.ReplaceAll(name[1:], "_", " "), otherShare, "", effectNamed(name), upscale, smallerPicture)
		return &other, g == GPU && passName.MatchString(name)
	}
	return new(spec), false
}
