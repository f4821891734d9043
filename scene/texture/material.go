package texture

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"karst/world"
)

// OfMaterial makes a material's own texture, with at most so many texels a side.
func OfMaterial(p world.Pattern, images world.Maps, most int) (Texture, error) {
	if p != world.OwnImages {
		return patterns[p].make(ownSide).Shrunk(most), nil
	}
	var decoded [len(images)]*image.RGBA64
	for i, file := range images {
		var err error
		if decoded[i], err = decodeImage(file); err != nil {
			return Texture{}, err
		}
	}
	return Maps{decoded[world.ColourMap], decoded[world.HeightMap], decoded[world.NormalMap]}.make(linear).Shrunk(most), nil
}

func decodeImage(file world.Image) (*image.RGBA64, error) {
	if file == (world.Image{}) {
		return nil, nil
	}
	name, contents := file.File()
	picture, err := Decode(strings.NewReader(contents))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return picture, nil
}

// linears has the linear light of each 8-bit level of sRGB.
var linears = func() (all [256]float32) {
	for level := range all {
		all[level] = world.Material{Colour: [3]uint8{uint8(level)}}.Linear()[0]
	}
	return all
}()

func linear(encoded float32) float32 { return linears[int(255*encoded+0.5)] }

// Average returns the mean colour of an image that can be a map, and says why any other cannot. It decodes it, which may be slow.
func Average(file world.Image) ([3]uint8, error) {
	picture, err := decodeImage(file)
	if picture == nil {
		return [3]uint8{}, err
	}
	var mean [3]float64
	for at := 0; at < len(picture.Pix); at += 8 {
		for c := range mean {
			mean[c] += float64(linears[picture.Pix[at+2*c]]) * 8 / float64(len(picture.Pix))
		}
	}
	return world.SRGB(mean), nil
}

// PreviewSide is the pixels along a [Preview].
const PreviewSide = 128

// Preview shows a quarter of a built-in pattern in a colour, lit from the top left.
func Preview(p world.Pattern, colour [3]uint8) image.Image {
	const side = 2 * PreviewSide
	picture, base, from := image.NewNRGBA(image.Rect(0, 0, PreviewSide, PreviewSide)), world.Material{Colour: colour}.Linear(), patterns[p]
	for y := range PreviewSide {
		for x := range PreviewSide {
			u, v := (float32(x)+0.5)/side, (float32(y)+0.5)/side
			t := from.at(u, v)
			slope := (from.at(u+0.5/side, v+0.5/side)[heightChannel] - t[heightChannel]) * from.relief * side * 2
			var lit [3]float64
			for c := range lit {
				lit[c] = float64(base[c] * t[c] / plainGrey * min(max(1+0.7*slope, 0.3), 1.7))
			}
			shown := world.SRGB(lit)
			picture.SetNRGBA(x, y, color.NRGBA{shown[0], shown[1], shown[2], 255})
		}
	}
	return picture
}
