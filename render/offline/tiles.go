package offline

import (
	"cmp"
	"context"
	"image"
	"slices"

	"karst/internal/picturefile"
	"karst/render"
)

// The sides of a tile, in pixels.
const (
	minTileSide     = 16
	maxTileSide     = 2048
	defaultTileSide = 1280 // with its margins, no more pixels than 1920 x 1080
)

// mostWhole is the pixels of the largest picture that is made in one piece.
const mostWhole = 2560 * 1600

// A denoised tile has a margin, in pixels. The outer part gives the filter its neighbours, and
// across the inner part it fades into the next tile, whose light cache errs a little differently.
const (
	filterReach = 32
	fadeReach   = 16
)

// mostBandBytes is what a row of tiles may take. A very wide picture with many passes has smaller tiles.
const mostBandBytes = 1 << 30

// bandRows is how many rows go to a file at once.
const bandRows = 64

// These keep the noise of any two tiles apart, and of any two frames.
const (
	seedsATile  = 1_000_003
	seedsAFrame = 2_654_435_761
)

func (p *Picture) tiled() bool {
	if p.Camera.Panorama && p.Denoise {
		return true // even one tile has margins that reach round, or the denoiser would leave a seam
	}
	if p.TileSide > 0 {
		return max(p.Width, p.Height) > p.TileSide
	}
	return p.Width*p.Height > mostWhole
}

// A span is a tile's extent along one axis.
type span struct {
	from, to     int // what it alone would give
	fade, margin int
	length       int  // of the picture
	wraps        bool // the picture's ends meet, so the tile may reach past them
}

// spans divides a length evenly.
func (p *Picture) spans(length int, wraps bool) (all []span) {
	const pixelBytes = 16
	side := cmp.Or(p.TileSide, min(defaultTileSide, mostBandBytes/(pixelBytes*p.Width*p.Passes.planes())))
	count := (length + side - 1) / side
	if !p.tiled() {
		count = 1
	}
	for i := range count {
		s := span{from: length * i / count, to: length * (i + 1) / count, length: length, wraps: wraps}
		if p.Denoise {
			s.fade = min(fadeReach, length/count/2)
			s.margin = s.fade + filterReach
		}
		all = append(all, s)
	}
	return all
}

func (s span) grown(by int) (from, to int) {
	if s.wraps {
		return s.from - by, s.to + by
	}
	return max(s.from-by, 0), min(s.to+by, s.length)
}

func (s span) has(at int) bool { return at >= s.from && at < s.to }

// weight is the tile's share of a row or a column. Those of all tiles add up to 1.
func (s span) weight(at int) float32 {
	ramp := func(inside int, atEdge bool) float32 {
		if atEdge && !s.wraps || inside >= s.fade {
			return 1
		}
		return (float32(inside+s.fade) + 0.5) / float32(2*s.fade)
	}
	return ramp(at-s.from, s.from == 0) * ramp(s.to-1-at, s.to == s.length)
}

// stitch renders the tiles a row at a time, and passes on the rows of pixels that are finished.
func (s *Studio) stitch(ctx context.Context, p Picture, out *output) error {
	columns, rows := p.spans(p.Width, p.Camera.Panorama), p.spans(p.Height, false)
	if p.tiled() {
		// Every tile must be lit by the same chunks, and not only by those that its own rays find.
		if err := s.Renderer.Load(ctx, p.small(bloomSide).Scene); err != nil {
			return err
		}
	}
	s.Metrics = render.Metrics{}
	// Each plane's holds the rows from top on.
	bands, top := make([][]picturefile.Pixel, p.Passes.planes()), 0
	for plane := range bands {
		bands[plane] = make([]picturefile.Pixel, 0, p.Width*(p.Height/len(rows)+1+2*rows[0].fade))
	}
	for i, row := range rows {
		_, bottom := row.grown(row.fade)
		for plane, band := range bands {
			bands[plane] = band[:(bottom-top)*p.Width]
			clear(bands[plane][len(band):])
		}
		for j, column := range columns {
			tile := p
			tile.seed += uint32(i*len(columns)+j) * seedsATile
			if err := s.within(i*len(columns)+j, len(rows)*len(columns), func() error { return s.addTile(ctx, tile, column, row, bands, out) }); err != nil {
				return err
			}
		}
		finished, written := row.to-row.fade, 0
		if row.to == p.Height {
			finished = p.Height
		}
		for top < finished {
			part, planes := image.Rect(0, top, p.Width, min(top+bandRows, finished)), slices.Clone(bands)
			for plane, band := range bands {
				planes[plane] = band[written:][:part.Dy()*p.Width]
			}
			if err := cmp.Or(ctx.Err(), out.write(part, planes)); err != nil {
				return err
			}
			top, written = part.Max.Y, written+part.Dy()*p.Width
		}
		for plane, band := range bands {
			bands[plane] = band[:copy(band, band[written:])]
		}
	}
	return nil
}

// addTile renders one tile into the band of each plane, which starts where the tile's row begins to fade in.
func (s *Studio) addTile(ctx context.Context, p Picture, column, row span, bands [][]picturefile.Pixel, out *output) error {
	var area, used image.Rectangle
	area.Min.X, area.Max.X = column.grown(column.margin)
	area.Min.Y, area.Max.Y = row.grown(row.margin)
	used.Min.X, used.Max.X = column.grown(column.fade)
	used.Min.Y, used.Max.Y = row.grown(row.fade)
	whole := !p.tiled()
	if !whole {
		p.Tile = render.Tile{Whole: p.size(), Corner: area.Min}
		p.Width, p.Height = area.Dx(), area.Dy()
	}
	if err := s.still(ctx, p); err != nil {
		return err
	}
	s.count(s.Renderer.Metrics())
	add := func(plane int, pixels []picturefile.Pixel, fades bool) {
		if whole && area.Size() == image.Pt(column.length, row.length) {
			copy(bands[plane], pixels)
			return
		}
		for y := used.Min.Y; y < used.Max.Y; y++ {
			for x := used.Min.X; x < used.Max.X; x++ {
				pixel, sum := pixels[(y-area.Min.Y)*area.Dx()+x-area.Min.X], &bands[plane][(y-used.Min.Y)*column.length+(x+column.length)%column.length]
				if fades {
					weight := column.weight(x) * row.weight(y)
					for channel, v := range pixel {
						sum[channel] += weight * v
					}
				} else if column.has(x) && row.has(y) {
					*sum = pixel
				}
			}
		}
	}
	pixels, err := s.read(p, out.displayed)
	if err != nil {
		return err
	}
	add(0, pixels, true)
	return s.readPasses(ctx, p, out.masks, add)
}

// read returns the renderer's last picture: the screen's values if displayed, and else radiance. Alpha is what is not backdrop, or not clear.
func (s *Studio) read(p Picture, displayed bool) ([]picturefile.Pixel, error) {
	pixels := make([]picturefile.Pixel, p.Width*p.Height)
	if displayed {
		screen, err := s.Renderer.Screen()
		if err != nil {
			return nil, err
		}
		for i := range pixels {
			pixels[i] = picturefile.Pixel{float32(screen.Pix[4*i]) / 255, float32(screen.Pix[4*i+1]) / 255, float32(screen.Pix[4*i+2]) / 255, 1}
		}
	} else {
		radiance, err := s.Renderer.Radiance()
		if err != nil {
			return nil, err
		}
		for i, c := range radiance {
			pixels[i] = picturefile.Pixel{c[0], c[1], c[2], 1}
		}
	}
	if p.Transparent {
		coverage, err := s.Renderer.Coverage()
		for i, covered := range coverage {
			pixels[i][3] = covered
		}
		return pixels, err
	}
	if displayed {
		return pixels, nil
	}
	behind, err := s.Renderer.Behind()
	for i, share := range behind.Shares {
		pixels[i][3] = 1 - share
	}
	s.behindLevel = behind.Level
	return pixels, err
}

// count adds a tile's figures to those of the tiles before.
func (s *Studio) count(m render.Metrics) {
	for _, earlier := range s.Metrics.Passes {
		i := slices.IndexFunc(m.Passes, func(p render.PassMetrics) bool { return p.Name == earlier.Name })
		if i < 0 {
			i, m.Passes = len(m.Passes), append(m.Passes, render.PassMetrics{Name: earlier.Name})
		}
		p := &m.Passes[i]
		p.Runs, p.GPU, p.Threads = p.Runs+earlier.Runs, p.GPU+earlier.GPU, p.Threads+earlier.Threads
	}
	m.PrimaryRays, m.LightRays = m.PrimaryRays+s.Metrics.PrimaryRays, m.LightRays+s.Metrics.LightRays
	m.TargetBytes = max(m.TargetBytes, s.Metrics.TargetBytes)
	s.Metrics = m
}
