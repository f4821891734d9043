package palette

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
)

const (
	magicaColours     = 256  // the width of the PNG that MagicaVoxel loads
	maxGridSwatches   = 4096 // an image with more cells is a picture
	maxPictureColours = 1024 // a picture with more is a photograph, or was smoothed
)

func encodePNG(w io.Writer, p Palette) error {
	strip := image.NewNRGBA(image.Rect(0, 0, max(len(p.Colours), magicaColours), 1))
	for x, c := range p.Colours {
		strip.SetNRGBA(x, 0, color.NRGBA{c.RGB[0], c.RGB[1], c.RGB[2], c.Alpha})
	}
	return png.Encode(w, strip)
}

func decodePNG(data []byte) (Palette, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err == nil && int64(config.Width)*int64(config.Height) > maxPixels {
		return Palette{}, fmt.Errorf("the image is %d by %d, and the limit is %d pixels; crop it to the swatches", config.Width, config.Height, maxPixels)
	}
	if err == nil && min(config.Width, config.Height) == 1 && max(config.Width, config.Height) > maxColours {
		return Palette{}, errTooMany
	}
	var decoded image.Image
	if err == nil {
		decoded, err = png.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return Palette{}, fmt.Errorf("the PNG is damaged or cut short: %w", err)
	}
	picture := pixelsOf(decoded)
	cells, columns := picture.swatches()
	if indexed, ok := decoded.(*image.Paletted); ok && len(cells) <= 1 {
		cells, columns = nil, 0
		for _, c := range indexed.Palette {
			cells = append(cells, straight(c))
		}
	} else if cells == nil {
		if cells = picture.distinct(); len(cells) > maxPictureColours {
			return Palette{}, fmt.Errorf("the image is not flat swatches, and has over %d colours; save the palette without smoothing, or as an indexed PNG", maxPictureColours)
		}
	}
	for len(cells) > 0 && cells[len(cells)-1].A == 0 {
		cells = cells[:len(cells)-1]
	}
	p := Palette{Columns: columns}
	for _, c := range cells {
		p.Colours = append(p.Colours, Colour{RGB: [3]uint8{c.R, c.G, c.B}, Alpha: c.A})
	}
	return p, nil
}

// straight avoids multiplying by alpha and back, which would round the colour.
func straight(c color.Color) color.NRGBA {
	flat := color.NRGBAModel.Convert(c).(color.NRGBA)
	if deep, ok := c.(color.NRGBA64); ok {
		flat = color.NRGBA{uint8(deep.R >> 8), uint8(deep.G >> 8), uint8(deep.B >> 8), uint8(deep.A >> 8)}
	}
	if flat.A == 0 {
		return color.NRGBA{}
	}
	return flat
}

// pixels is an image that can be read along either axis.
type pixels struct {
	size [2]int
	all  []color.NRGBA
}

func pixelsOf(img image.Image) pixels {
	size := img.Bounds().Size()
	p := pixels{[2]int{size.X, size.Y}, make([]color.NRGBA, size.X*size.Y)}
	for i := range p.all {
		p.all[i] = straight(img.At(i%size.X, i/size.X))
	}
	return p
}

func (p pixels) at(axis, along, across int) color.NRGBA {
	if axis == 0 {
		return p.all[across*p.size[0]+along]
	}
	return p.all[along*p.size[0]+across]
}

// distinct returns the visible colours in the order they appear, stopping once there are too many.
func (p pixels) distinct() (colours []color.NRGBA) {
	seen := map[color.NRGBA]bool{{}: true}
	for _, c := range p.all {
		if !seen[c] {
			if seen[c], colours = true, append(colours, c); len(colours) > maxPictureColours {
				break
			}
		}
	}
	return colours
}

// A band is neighbouring columns, or rows, that are all alike.
type band struct {
	start, width int
	colour       color.NRGBA // of its first pixel
	plain        bool        // it has no other
}

// bands returns nil if there are too many to be swatches.
func (p pixels) bands(axis int) (bands []band) {
	for i := range p.size[axis] {
		b, repeats := band{i, 1, p.at(axis, i, 0), true}, i > 0
		for j := range p.size[1-axis] {
			c := p.at(axis, i, j)
			b.plain, repeats = b.plain && c == b.colour, repeats && c == p.at(axis, i-1, j)
		}
		if repeats {
			bands[len(bands)-1].width++
		} else if bands = append(bands, b); len(bands) > 2*maxGridSwatches+1 {
			return nil
		}
	}
	return bands
}

// gutter returns the colour of the lines between swatches: every other band is
// plain in it, and thinner than the swatches on both sides.
func gutter(bands []band) (color.NRGBA, bool) {
	for first := 1; first <= 2 && first < len(bands)-1; first++ {
		colour, lines := bands[first].colour, true
		for i := first; i < len(bands)-1; i += 2 {
			lines = lines && bands[i].plain && bands[i].colour == colour && 2*bands[i].width < min(bands[i-1].width, bands[i+1].width)
		}
		if lines {
			return colour, true
		}
	}
	return color.NRGBA{}, false
}

// samples returns a position within each swatch of one axis. A band that is
// several swatches wide is a colour that repeats, and keeps its places.
func samples(bands []band) (at []int) {
	unit, thinnest := 0, bands[0].width
	for _, b := range bands {
		for rest := b.width; rest != 0; {
			unit, rest = rest, unit%rest
		}
		thinnest = min(thinnest, b.width)
	}
	const resized = 4 // pixels; swatches this wide that differ by one were stretched to fit
	if unit == 1 && thinnest >= resized {
		unit = thinnest
	}
	for _, b := range bands {
		for range (b.width + unit/3) / unit {
			at = append(at, b.start)
		}
	}
	return at
}

// swatches returns the cells of a strip or grid in reading order, and how many
// make a row of a grid. For any other picture it returns nil.
func (p pixels) swatches() (cells []color.NRGBA, columns int) {
	if min(p.size[0], p.size[1]) == 1 {
		return p.all, 0
	}
	bands := [2][]band{p.bands(0), p.bands(1)}
	if bands[0] == nil || bands[1] == nil {
		return nil, 0
	}
	background, lined := gutter(bands[0])
	if !lined {
		background, lined = gutter(bands[1])
	}
	var at [2][]int
	for axis, all := range bands {
		if lined {
			all = slices.DeleteFunc(all, func(b band) bool { return b.plain && b.colour == background })
		}
		at[axis] = samples(all)
	}
	if len(at[0])*len(at[1]) > maxGridSwatches {
		return nil, 0
	}
	seen, runs := map[color.NRGBA]bool{}, 0
	for _, y := range at[1] {
		for _, x := range at[0] {
			c := p.at(0, x, y)
			if c.A != 0 && (len(cells) == 0 || c != cells[len(cells)-1]) {
				seen[c] = true
				runs++
			}
			cells = append(cells, c)
		}
	}
	for lined && len(cells) > 0 && cells[len(cells)-1] == background {
		cells = cells[:len(cells)-1]
	}
	switch {
	case len(at[0]) == 1 || len(at[1]) == 1:
		return cells, 0
	case runs > 2*len(seen): // colours that keep coming back make a drawing, not a list
		return nil, 0
	}
	return cells, len(at[0])
}
