// Package offline renders pictures of any size, and numbered frames, to files.
package offline

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/atomicfile"
	"karst/render"
	"karst/render/gpu"
	"karst/scene"
)

// MaxSide is the most pixels across a picture, or down it.
const MaxSide = 16384

// Extensions lists the formats: a picture as displayed, and two of radiance before exposure.
var Extensions = []string{"png", "exr", "pfm"}

// BitsOf returns the bits that a channel may have in a format, with the usual first.
func BitsOf(format string) []int {
	return map[string][]int{"png": {8, 16}, "exr": {32, 16}, "pfm": {32}}[format]
}

// A Picture is a scene, and how to make a picture of it.
type Picture struct {
	render.Scene
	Samples     int
	Denoise     bool
	Transparent bool
	TileSide    int // pixels; zero tiles only a picture that is too large without
	Bits        int // of a channel; zero is the format's usual

	Passes         PassSet
	OcclusionReach float64         // voxels; zero is UsualOcclusionReach
	Document       *scene.Document // that World is of, which names the objects of its mask; may be nil

	seed   uint32
	ofFilm bool // other machines may make it too
}

// DefaultSamples returns how many denoised samples make a good picture in a fair time.
func DefaultSamples(device gpu.Info) int {
	if device.Kind == gpu.Software {
		return 8
	}
	return 256
}

func (p *Picture) size() image.Point { return image.Pt(p.Width, p.Height) }

func formatOf(path string) string {
	return strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), ".")
}

// Check says why the picture cannot be written to a file of that name, if it cannot.
func (p *Picture) Check(path string) error {
	switch format := formatOf(path); {
	case !slices.Contains(Extensions, format):
		return fmt.Errorf("%s: Karst renders to .png, .exr and .pfm, and a film also to .mp4, .webm, .mov and .gif, and goes by the extension", path)
	case p.Transparent && format == "pfm":
		return fmt.Errorf("%s: a .pfm cannot be transparent; use .exr or .png", path)
	case min(p.Width, p.Height) < 1 || max(p.Width, p.Height) > MaxSide:
		return fmt.Errorf("a picture is from 1 to %d pixels a side, not %d x %d", MaxSide, p.Width, p.Height)
	case p.TileSide != 0 && (p.TileSide < minTileSide || p.TileSide > maxTileSide):
		return fmt.Errorf("a tile is from %d to %d pixels a side, not %d", minTileSide, maxTileSide, p.TileSide)
	case p.Bits != 0 && !slices.Contains(BitsOf(format), p.Bits):
		return fmt.Errorf("%s: a .%s cannot have %d bits; a .png has 8 or 16, an .exr 16 or 32, and a .pfm 32", path, format, p.Bits)
	case p.Passes != 0 && p.View != render.Lit:
		return fmt.Errorf("passes go with the lit picture, and not with the view %s", p.View)
	case !(p.OcclusionReach >= 0 && p.OcclusionReach <= MaxOcclusionReach):
		return fmt.Errorf("occlusion reaches up to %d voxels, not %g", MaxOcclusionReach, p.OcclusionReach)
	}
	return nil
}

// A Studio makes pictures of one world with a renderer, which it has to itself meanwhile.
type Studio struct {
	Renderer *render.Renderer
	Progress func(done float64) // from 0 to 1, of each call; may be nil
	// Metrics is the renderer's after the last picture, with the passes and rays of all its tiles.
	Metrics render.Metrics

	behindLevel [3]float32 // of the last tile, as it is of all
	from, span  float64    // the part of the progress that the work under way has
}

// within runs work as the given part of the work under way.
func (s *Studio) within(part, parts int, work func() error) error {
	from, span := s.from, s.span
	defer func() { s.from, s.span = from, span }()
	if s.span == 0 {
		s.span = 1
	}
	s.span /= float64(parts)
	s.from += float64(part) * s.span
	return work()
}

func (s *Studio) still(ctx context.Context, p Picture) error {
	o := render.StillOptions{Samples: p.Samples, Denoise: p.Denoise, Transparent: p.Transparent, AOVs: p.aovs(), Seed: p.seed, Repeatable: p.ofFilm}
	if s.Progress != nil && s.span > 0 {
		o.Progress = func(done float64) { s.Progress(s.from + done*s.span) }
	}
	return s.Renderer.Still(ctx, p.Scene, o)
}

// Write renders a picture to its [Picture.Files], in the format of the path's extension. If it fails or is cancelled, they are as they were.
func (s *Studio) Write(ctx context.Context, p Picture, path string) error {
	if err := p.Check(path); err != nil {
		return err
	}
	if p.View == render.Depth {
		p.Samples, p.Denoise = 1, false // every sample would be the same, and tiles must not fade
	}
	var failure error // of the rendering, which is not a file's fault
	paths, files := p.Files(path), []*os.File(nil)
	slices.Reverse(paths) // so that a failure names the picture itself
	err := atomicfile.WriteAll(paths, func(_ int, f *os.File) error {
		if files = slices.Insert(files, 0, f); len(files) < len(paths) {
			return nil
		}
		out, err := s.outputTo(ctx, files, p, formatOf(path))
		if err == nil {
			err = s.stitch(ctx, p, out)
		}
		if failure = err; out.failure != nil {
			failure = nil
		}
		if err != nil {
			return err
		}
		return out.Close()
	})
	if failure != nil {
		return failure
	}
	return err
}

// graded reports whether a view shows light, which is exposed and graded across the whole picture.
func graded(v render.View) bool { return v == render.Lit || v >= render.Direct && v <= render.Cache }

// The shorter side of a survey, in pixels: enough for the finest bloom, or for the meter alone.
const (
	bloomSide     = 384
	meterSide     = 96
	surveySamples = 16
)

// small returns the picture with no more than so many pixels on its shorter side.
func (p Picture) small(side int) Picture {
	scale := min(float64(side)/float64(min(p.Width, p.Height)), float64(maxTileSide)/float64(max(p.Width, p.Height)), 1)
	p.Width, p.Height = max(int(float64(p.Width)*scale+0.5), 1), max(int(float64(p.Height)*scale+0.5), 1)
	return p
}

// survey measures a small picture of the whole view, so that the large one can be developed as its rows arrive.
func (s *Studio) survey(ctx context.Context, p Picture, side int) (*render.Developer, error) {
	if p.Transparent && p.Look.Exposure.Metered {
		// The meter reads the picture with its sky, so that leaving that out changes no exposure.
		opaque := p
		opaque.Transparent = false
		metered, err := s.survey(ctx, opaque, side)
		if err != nil {
			return nil, err
		}
		p.Look.Exposure.Metered, p.Look.Exposure.EV = false, metered.Stops()
	}
	p = p.small(side)
	if err := s.Renderer.Still(ctx, p.Scene, render.StillOptions{Samples: min(p.Samples, surveySamples), Denoise: true, Transparent: p.Transparent, Repeatable: p.ofFilm}); err != nil {
		return nil, err
	}
	return s.measured(p)
}

// measured returns a developer that has seen the picture which the renderer has just made.
func (s *Studio) measured(p Picture) (*render.Developer, error) {
	developer, err := render.NewDeveloper(p.Look, p.size())
	if err != nil {
		return nil, err
	}
	developer.Sees(&p.Scene)
	if p.Camera.Panorama {
		developer.AllRound()
	}
	radiance, err := s.Renderer.Radiance()
	if err != nil {
		return nil, err
	}
	return developer, developer.Measure(image.Rectangle{Max: p.size()}, radiance)
}
