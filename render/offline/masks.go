package offline

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/twmb/murmur3"

	"karst/internal/parallel"
	"karst/internal/picturefile"
	"karst/render"
	"karst/world"
)

// Masks are Cryptomatte's (Friedman and Jones, 2015). A pixel lists what covers it, most first, as pairs of an id and a
// share. An id is the hash of a name, so it is the same in every frame. Three planes of two pairs are what compositors expect.
const maskPlanes, maskRanks = 3, 6

// mostMaskSamples is how many of a picture's samples its masks take. Each has to come back from the GPU.
const mostMaskSamples = 64

// A mask names what rays meet.
type mask struct {
	pass  Pass
	names map[string]float32
	// finder returns a function for one goroutine that gives the id of a voxel.
	finder func() func(render.Sighting) float32
}

type masks []*mask

func (p *Picture) masks() (all masks) {
	if p.Passes.Has(Object) {
		all = append(all, objectMask(p.World, p.Document, p.Look.Wind.Sway*p.Look.Weather.Wind > 0))
	}
	if p.Passes.Has(Material) {
		all = append(all, materialMask(p.World.Materials))
	}
	return all
}

func (m *mask) layer() string { return "Crypto" + m.pass.Title() }

// maskID is a name's hash as a float that is neither denormal nor infinite.
func maskID(name string) float32 {
	hash := murmur3.StringSum32(name)
	if exponent := hash >> 23 & 255; exponent == 0 || exponent == 255 {
		hash ^= 1 << 23
	}
	return math.Float32frombits(hash)
}

// namer returns a function that adds a name and returns its id. It numbers a name that is taken, as Blender does.
func (m *mask) namer() func(wish string) float32 {
	last := map[string]int{}
	return func(wish string) float32 {
		name := wish
		for m.names[name] != 0 {
			last[wish]++
			name = fmt.Sprintf("%s.%03d", wish, last[wish])
		}
		m.names[name] = maskID(name)
		return m.names[name]
	}
}

const groundName = "Endless ground"

func materialMask(materials world.Materials) *mask {
	m, ids := &mask{pass: Material, names: map[string]float32{}}, make([]float32, len(materials))
	add := m.namer()
	ground := add(groundName)
	for id, material := range materials {
		switch {
		case world.MaterialID(id) == world.Air:
			ids[id] = ground
		case material.Name == "":
			ids[id] = add(fmt.Sprint("Material ", id))
		default:
			ids[id] = add(material.Name)
		}
	}
	m.finder = func() func(render.Sighting) float32 {
		return func(s render.Sighting) float32 {
			if int(s.Material) >= len(ids) {
				return ground
			}
			return ids[s.Material]
		}
	}
	return m
}

// notes returns the attributes by which a compositor finds the masks and their names.
func (all masks) notes() map[string]string {
	notes := map[string]string{}
	for _, m := range all {
		manifest := map[string]string{}
		for name, id := range m.names {
			manifest[name] = fmt.Sprintf("%08x", math.Float32bits(id))
		}
		text, _ := json.Marshal(manifest) // strings cannot fail
		key := fmt.Sprintf("cryptomatte/%07x/", math.Float32bits(maskID(m.layer()))>>4)
		notes[key+"name"], notes[key+"manifest"] = m.layer(), string(text)
		notes[key+"hash"], notes[key+"conversion"] = "MurmurHash3_32", "uint32_to_float32"
	}
	return notes
}

// A cover is the share of a pixel that one thing has.
type cover struct{ id, share float32 }

// covers is a pixel's, most first.
type covers [maskRanks]cover

// add leaves out a seventh thing.
func (c *covers) add(id, share float32) {
	rank := slices.IndexFunc(c[:], func(c cover) bool { return c.id == id || c.share == 0 })
	if rank < 0 {
		return
	}
	for c[rank] = (cover{id, c[rank].share + share}); rank > 0 && c[rank].share > c[rank-1].share; rank-- {
		c[rank], c[rank-1] = c[rank-1], c[rank]
	}
}

// readMasks walks the rays of the picture's first samples again, and gives add the planes of what they meet.
func (s *Studio) readMasks(ctx context.Context, p Picture, all masks, add func(plane int, pixels []picturefile.Pixel, fades bool)) error {
	if len(all) == 0 {
		return nil
	}
	const run = 1 << 14 // pixels to a job
	pixels, samples := p.Width*p.Height, min(max(p.Samples, 1), mostMaskSamples)
	jobs := (pixels + run - 1) / run
	found, finders := make([]covers, len(all)*pixels), make([]func(render.Sighting) float32, len(all)*jobs)
	for i := range finders {
		finders[i] = all[i/jobs].finder()
	}
	for sample := range samples {
		seen, err := s.Renderer.SightedBy(sample, false)
		if err != nil {
			return err
		}
		parallel.Each(ctx, jobs, nil, func(job int) {
			for i := job * run; i < min((job+1)*run, pixels); i++ {
				sighting := seen.At(i)
				for n := 0; n < len(all) && sighting.Found; n++ {
					found[n*pixels+i].add(finders[n*jobs+job](sighting), 1)
				}
			}
		})
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	plane := make([]picturefile.Pixel, pixels)
	for n, m := range all {
		for pair := range maskPlanes {
			for i := range plane {
				first, second := found[n*pixels+i][2*pair], found[n*pixels+i][2*pair+1]
				plane[i] = picturefile.Pixel{first.id, first.share / float32(samples), second.id, second.share / float32(samples)}
			}
			add(p.Passes.planeOf(m.pass)+pair, plane, false)
		}
	}
	return nil
}

// maskColours gives each name a linear colour, for a file that cannot hold a Cryptomatte.
func maskColours(planes [][]picturefile.Pixel) []picturefile.Pixel {
	colours := make([]picturefile.Pixel, len(planes[0]))
	for _, plane := range planes[:maskPlanes] {
		for i, p := range plane {
			for _, c := range [...]cover{{p[0], p[1]}, {p[2], p[3]}} {
				for channel := range 3 {
					v := 0.15 + 0.85*float32(math.Float32bits(c.id)>>(8*channel)&255)/255 // never the sky's black
					colours[i][channel] += c.share * v * v
				}
			}
		}
	}
	return colours
}
