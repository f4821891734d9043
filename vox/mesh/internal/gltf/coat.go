package gltf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"karst/vox/mesh/internal/model"
)

// A coat is a material, and the sets of texture points that it goes by.
type coat struct {
	surface uint16
	sets    []int // at most two
}

func or[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

func (r *reader) coatOf(index *int, tinted bool) (*coat, error) {
	const bareKey, tintedKey = -1, -2
	key, colour := bareKey, model.Bare
	if tinted {
		key, colour = tintedKey, model.White
	}
	var m *material
	var err error
	if index != nil {
		if m, err = element(r.Materials, *index, "material"); err != nil {
			return nil, err
		}
		key = *index
	}
	if r.coats[key] == nil {
		c, s := &coat{}, model.Matte("", colour)
		if m != nil {
			s = r.surfaceOf(m, c)
		}
		c.surface, err = r.AddSurface(s)
		r.coats[key] = c
	}
	return r.coats[key], err
}

func (r *reader) surfaceOf(m *material, c *coat) model.Surface {
	colour, picture, x := m.PBR.Colour, m.PBR.Texture, &m.Extensions
	if x.Diffuse != nil {
		colour, picture = x.Diffuse.Colour, x.Diffuse.Texture
	}
	s := model.Matte(m.Name, or(colour, model.White))
	s.Texture, s.IOR = r.texture(picture, c), or(or(x.Refraction, refraction{}).Value, 1.5)
	if glow := r.texture(m.EmissiveTexture, c); glow != nil || m.EmissiveTexture == nil {
		strength := or(or(x.Strength, strength{}).Value, 1)
		s.SetGlow([3]float32{m.Emissive[0] * strength, m.Emissive[1] * strength, m.Emissive[2] * strength}, glow)
	}
	finish := r.texture(m.PBR.FinishTexture, c)
	// glTF's default is a wholly rough metal, which is what a material that says nothing gets and never means.
	unmeant := finish == nil && (m.PBR.FinishTexture != nil || m.PBR.Metal == nil && m.PBR.Roughness == nil)
	if !unmeant && x.Diffuse == nil && x.Unlit == nil {
		s.Finish = model.Finish{or(m.PBR.Roughness, 1), or(m.PBR.Metal, 1)}
		s.Maps = [3]model.Map{{Texture: finish, Channel: model.Green}, {Texture: finish, Channel: model.Blue}}
	}
	s.Blended = m.AlphaMode == "BLEND"
	switch glass := or(x.Transmission, transmission{}); {
	case glass.Value > 0:
		s.Finish[model.Transparency], s.Maps[model.Transparency] = glass.Value, model.Map{Texture: r.texture(glass.Texture, c), Channel: model.Red}
	case s.Blended:
		s.Finish[model.Transparency] = 1 - s.Colour[3]
	}
	if m.AlphaMode == "MASK" {
		s.Cutoff = or(m.AlphaCutoff, 0.5)
	}
	return s
}

// texture returns nil, with a warning, for one that cannot be had.
func (r *reader) texture(ref *textureRef, c *coat) *model.Texture {
	if ref == nil {
		return nil
	}
	t, err := element(r.Textures, ref.Index, "texture")
	if err != nil {
		r.Note("A texture is left out, as the file is %v.", err)
		return nil
	}
	source := or(t.Source, -1)
	if webp := t.Extensions.WebP; webp != nil {
		source = or(webp.Source, source)
	}
	if _, tried := r.pictures[source]; !tried {
		r.pictures[source] = r.picture(source)
	}
	if r.pictures[source] == nil {
		return nil
	}
	made := &model.Texture{Picture: r.pictures[source]}
	if s, err := element(r.Samplers, or(t.Sampler, -1), "sampler"); err == nil {
		wraps := map[int]model.Wrap{33071: model.Clamp, 33648: model.Mirror}
		made.Wrap = [2]model.Wrap{wraps[s.WrapS], wraps[s.WrapT]}
	}
	set := ref.TexCoord
	if t := ref.Extensions.Transform; t != nil {
		scale := or(t.Scale, [2]float32{1, 1})
		set = or(t.TexCoord, set)
		made.Transform = new(mgl32.Translate2D(t.Offset[0], t.Offset[1]).Mul3(mgl32.HomogRotate2D(-t.Rotation)).Mul3(mgl32.Scale2D(scale[0], scale[1])))
	}
	if !slices.Contains(c.sets, set) {
		if len(c.sets) == 2 {
			r.Note("Textures that go by a third set of texture points are left out.")
			return nil
		}
		c.sets = append(c.sets, set)
	}
	made.Second = set != c.sets[0]
	return made
}

func (r *reader) picture(i int) (picture *model.Picture) {
	var data []byte
	name := fmt.Sprint(i)
	p, err := element(r.Images, i, "image")
	switch {
	case err != nil:
	case p.BufferView != nil:
		data, _, err = r.view(*p.BufferView)
	default:
		if data, err = r.fetch(p.URI); !strings.HasPrefix(p.URI, "data:") {
			name = fmt.Sprintf("%.80q", p.URI)
		}
	}
	if err == nil {
		picture, err = r.DecodePicture(data)
	}
	if err != nil {
		r.Note("The texture %s is left out: %v.", name, err)
		return nil
	}
	return picture
}
