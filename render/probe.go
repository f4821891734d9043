package render

import (
	"errors"
	"image"
	"math"
	"time"

	"karst/render/gpu"
	"karst/render/internal/mirror"
	"karst/world"
)

// A Sighting is what a ray found on the GPU.
type Sighting struct {
	world.Hit
	Found   bool // it met a voxel
	Unknown bool // it met a chunk that has not arrived
	Level   int  // of the chunk it met
	Far     bool // it met a voxel beyond the near window, whose Cell and Normal are not kept
	Rounded bool // it met the contour, which lies a little way inside the voxels
}

// OnGround reports whether it met the endless ground, which has no voxels.
func (s Sighting) OnGround() bool { return s.Material == groundMaterial }

// packedSurface is the layout of shaders/surface.glsl.
type packedSurface [4]uint32

func (p packedSurface) sighting(origin world.Pos) Sighting {
	const sky, unknown = 0, 2
	if p[3]>>3&3 == unknown && p[3]>>8&1 != 0 {
		return Sighting{Found: true, Far: true, Level: int(p[1] & 0xff), Hit: world.Hit{Distance: math.Float32frombits(p[2]), Material: world.MaterialID(p[1] >> 16)}}
	}
	if kind := p[3] >> 3 & 3; kind == sky || kind == unknown {
		return Sighting{Unknown: kind == unknown}
	}
	s := Sighting{Found: true, Level: int(p[3] >> 5 & 7), Rounded: p[3]>>8&1 != 0, Hit: world.Hit{
		Cell:     origin.Add(world.Pos{int32(p[0] & 0xffff), int32(p[0] >> 16), int32(p[1] & 0xffff)}),
		Distance: math.Float32frombits(p[2]), Material: world.MaterialID(p[1] >> 16),
	}}
	if steps := p[3] >> 9; steps > 0 || s.Distance > 0 {
		s.Normal[p[3]>>1&3] = 1 - 2*int32(p[3]&1)
	}
	return s
}

func sightings(packed []packedSurface, origin world.Pos) []Sighting {
	all := make([]Sighting, len(packed))
	for i, p := range packed {
		all[i] = p.sighting(origin)
	}
	return all
}

// Hits returns what each traced pixel of the last picture sees, row by row from the top: at its
// centre after a [Renderer.Still], and anywhere within it while the picture moves.
func (r *Renderer) Hits() ([]Sighting, error) {
	shown := r.progress.shown
	packed, err := readBack[packedSurface](r, r.targets.at(guideHits, shown.guideSide, 0), area(shown.traced()))
	return sightings(packed, shown.origin), err
}

// probe is Probe in shaders/probe.comp.
type probe struct {
	cell           [4]int32
	frac, dir, inv [4]float32
}

// probeWidth is the rays in a row of the probe's dispatch.
const probeWidth = 256

// Cast walks rays through the mirror as the last frame left it, and waits for the
// answer. It is how the GPU's walk is held against [world.View.Cast].
func (r *Renderer) Cast(rays []world.Ray) ([]Sighting, error) {
	probes, origin := make([]probe, len(rays)), r.mirror.Origin()
	for i, ray := range rays {
		cell, inv := ray.Cell.Sub(origin), ray.Reciprocal()
		copy(probes[i].cell[:], cell[:])
		copy(probes[i].frac[:], ray.Frac[:])
		copy(probes[i].dir[:], ray.Dir[:])
		copy(probes[i].inv[:], inv[:])
	}
	in, err := r.device.NewBuffer(gpu.BufferDesc{Label: "probes", Bytes: int64(len(mirror.Bytes(probes))), Memory: gpu.Upload})
	if err != nil {
		return nil, err
	}
	defer in.Release()
	out, err := r.device.NewBuffer(gpu.BufferDesc{Label: "probe hits", Bytes: int64(len(rays)) * widestPixel})
	if err != nil {
		return nil, err
	}
	defer out.Release()
	copy(in.Mapped(), mirror.Bytes(probes))

	if err := r.beginAside(); err != nil {
		return nil, err
	}
	rows := (len(rays) + probeWidth - 1) / probeWidth
	r.push = pushConstants{width: probeWidth, height: int32(rows), samples: uint32(len(rays))}
	r.dispatch(&pass{stage: probeStage}, 0, shot{}, image.Rect(0, 0, probeWidth, rows), in, out)
	if err := r.submit(false); err != nil {
		return nil, err
	}
	packed, err := readBack[packedSurface](r, out, len(rays))
	return sightings(packed, origin), err
}

// beginAside starts a submission that is no part of a frame.
func (r *Renderer) beginAside() error {
	if err := r.Wait(); err != nil {
		return err
	}
	cmd, err := r.device.Begin()
	if err == nil {
		r.recorder.begin(cmd, &r.submissions[cmd.Slot()])
	}
	return err
}

// TimeWalk measures the walk alone: from each pixel of the last picture, a primary ray and so
// many diffuse bounces, with no lighting. It returns the GPU's time and the number of rays.
func (r *Renderer) TimeWalk(bounces int) (time.Duration, int64, error) {
	if !r.progress.begun() || r.progress.underWay() {
		return 0, 0, errNoPicture
	}
	if err := r.beginAside(); err != nil {
		return 0, 0, err
	}
	shown, walk := r.progress.shown, pathPass(walkStage, writes(scratchA))
	r.push = shown.push(shown.traced())
	r.push.samples = uint32(bounces)
	r.clearCounters()
	r.dispatch(&walk, r.features, shown, image.Rectangle{Max: shown.traced()})
	err := errors.Join(r.submit(false), r.Wait(), r.countRays())
	return r.lastGPUTime, r.lightRays, err
}
