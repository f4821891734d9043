package obj

import (
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"karst/vox/mesh/internal/model"
)

// A textureMap is a statement such as map_Kd. One with no file is none.
type textureMap struct {
	file    string
	channel string        // as -imfchan has it
	texture model.Texture // without its picture
}

// readMap reads a map's options, each a word with a dash and then its values, and then its file's name.
func readMap(l model.Line, folder string) (m textureMap) {
	scale, offset, levels := [3]float32{1, 1, 1}, [3]float32{}, [2]float32{0, 1}
	i, last := 1, len(l.Words)-1
	numbers := func(into []float32) {
		for n := 0; n < len(into) && i < last; n, i = n+1, i+1 {
			v, err := model.ParseNumber(l.Words[i])
			if err != nil {
				return
			}
			into[n] = float32(v)
		}
	}
	for i+1 < last && l.Words[i][0] == '-' {
		option, value := strings.ToLower(string(l.Words[i])), strings.ToLower(string(l.Words[i+1]))
		switch i++; option {
		case "-s":
			numbers(scale[:])
		case "-o":
			numbers(offset[:])
		case "-mm":
			numbers(levels[:])
		case "-t":
			numbers(make([]float32, 3))
		case "-imfchan":
			m.channel, i = value, i+1
		default:
			if i++; option == "-clamp" && value == "on" {
				m.texture.Wrap = [2]model.Wrap{model.Clamp, model.Clamp}
			}
		}
	}
	if scale[0] != 1 || scale[1] != 1 || offset != [3]float32{} {
		// A file's texture points rise from the bottom, and a model's fall from the top.
		m.texture.Transform = new(mgl32.Translate2D(offset[0], 1-scale[1]-offset[1]).Mul3(mgl32.Scale2D(scale[0], scale[1])))
	}
	m.texture.Bias, m.texture.Contrast = levels[0], levels[1]-1
	m.file = strings.Trim(l.Rest(i), `"`)
	if m.file != "" && folder != "." && !path.IsAbs(m.file) && !strings.Contains(m.file, ":") {
		m.file = folder + "/" + m.file
	}
	return m
}

// texture returns nil for a map that is none, or cannot be had.
func (r *reader) texture(m textureMap) *model.Texture {
	if m.file != "" {
		m.texture.Picture = r.pictures.Read(r.Job, m.file)
	}
	if m.texture.Picture == nil {
		return nil
	}
	return &m.texture
}

var channels = map[string]model.Channel{"r": model.Red, "g": model.Green, "b": model.Blue, "m": model.Alpha, "l": model.Grey}

// numberMap takes the channel that a map names. If it names none that is the grey or, for an opacity, any alpha that it has.
func (r *reader) numberMap(m textureMap, isOpacity bool) model.Map {
	texture := r.texture(m)
	switch channel, named := channels[m.channel]; {
	case texture == nil:
		return model.Map{}
	case named:
		return model.Map{Texture: texture, Channel: channel}
	case isOpacity && texture.HasAlpha():
		return model.Map{Texture: texture, Channel: model.Alpha}
	}
	return model.Map{Texture: texture, Channel: model.Grey}
}
