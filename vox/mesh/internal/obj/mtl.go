package obj

import (
	"context"
	"math"
	"path"
	"slices"
	"strings"

	"karst/vox/mesh/internal/model"
)

// An entry is a material as an MTL file gives it.
type entry struct {
	colour, light                  [3]float32
	roughness, metal, opacity, ior float32
	texture, glow, cover           textureMap
	finish                         [2]textureMap // of roughness and of metal
	displaced                      bool
}

func (r *reader) readMaterials(ctx context.Context) error {
	entries, seen, whole := map[string]*entry{}, map[string]bool{}, true
	for _, l := range r.libraries {
		// The line is one name with spaces or, failing that, several names.
		name := l.Rest(1)
		if seen[name] {
			continue
		}
		seen[name] = true
		err := r.readLibrary(ctx, name, entries)
		for i := 1; err != nil && len(l.Words) > 2 && i < min(len(l.Words), 16); i++ {
			if r.readLibrary(ctx, string(l.Words[i]), entries) == nil {
				name = ""
			}
		}
		if err != nil && name != "" {
			whole = false
			r.Note("The materials in %.80q are left out: %v.", name, err)
		}
	}
	for i, name := range r.names {
		r.Surfaces[i] = model.Matte(name, model.Bare)
		if e := entries[name]; e != nil {
			r.Surfaces[i] = r.surface(name, e)
		} else if name != "" && whole {
			r.Note("The material %.40q is not defined.", name)
		}
		if r.tinted && r.Surfaces[i].Texture == nil && entries[name] == nil {
			r.Surfaces[i].Colour = model.White
		}
		if ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

func (r *reader) readLibrary(ctx context.Context, name string, entries map[string]*entry) error {
	data, err := r.Files(name)
	if err != nil {
		return err
	}
	e := new(entry)
	return model.EachLine(ctx, data, func(float64) {}, func(l model.Line) error {
		if !strings.EqualFold(l.Keyword(), "newmtl") {
			if err := e.take(l, path.Dir(strings.ReplaceAll(name, `\`, "/"))); err != nil {
				r.Note("Line %d of %.80q is passed over: %v.", l.Number, name, err)
			}
			return nil
		}
		e = &entry{colour: [3]float32(model.Bare[:3]), roughness: 1, opacity: 1}
		if _, used := r.surfaceOf[l.Rest(1)]; used {
			entries[l.Rest(1)] = e
		}
		return nil
	})
}

// take reads a statement. One that makes no sense costs only itself.
func (e *entry) take(l model.Line, folder string) error {
	var numbers [3]float64
	n, err := l.Numbers(numbers[:], 1)
	v := float32(numbers[0])
	rgb := [3]float32{v, v, v}
	if n == 3 {
		rgb[1], rgb[2] = float32(numbers[1]), float32(numbers[2])
	}
	switch keyword := strings.ToLower(l.Keyword()); {
	case keyword == "map_kd":
		e.texture = readMap(l, folder)
	case keyword == "map_ke":
		e.glow = readMap(l, folder)
	case keyword == "map_d":
		e.cover = readMap(l, folder)
	case keyword == "map_pr" || keyword == "map_ns" && e.finish[model.Roughness].file == "": // Blender writes roughness as the latter
		e.finish[model.Roughness] = readMap(l, folder)
	case keyword == "map_pm" || keyword == "map_refl" && e.finish[model.Metal].file == "": // and metal as the latter
		e.finish[model.Metal] = readMap(l, folder)
	case keyword == "disp" || keyword == "map_disp":
		e.displaced = true
	case err != nil && slices.Contains([]string{"kd", "ke", "ns", "pr", "pm", "d", "tr", "ni"}, keyword):
		return err
	case keyword == "kd":
		e.colour = rgb
	case keyword == "ke":
		e.light = rgb
	case keyword == "ns" && e.roughness == 1:
		e.roughness = 1 - float32(math.Sqrt(float64(model.Share(v/maxShininess))))
	case keyword == "pr":
		e.roughness = v
	case keyword == "pm":
		e.metal = v
	case keyword == "d":
		e.opacity = v
	case keyword == "tr" && v < 1: // some programs write opacity here, and then it is 1
		e.opacity = 1 - v
	case keyword == "ni":
		e.ior = v
	}
	return nil
}

func (r *reader) surface(name string, e *entry) model.Surface {
	s := model.Matte(name, [4]float32{model.Share(e.colour[0]), model.Share(e.colour[1]), model.Share(e.colour[2]), 1})
	if s.Texture = r.texture(e.texture); s.Texture != nil {
		s.Colour, s.Cutoff = model.White, 0.5
	} else if e.texture.file != "" && e.colour == [3]float32{} {
		s.Colour = model.Bare // black was only a placeholder for the texture
	}
	s.Finish, s.IOR = model.Finish{e.roughness, e.metal, 1 - e.opacity}, e.ior
	// An opaque picture that is the colour too was linked for its alpha, and its dark parts are no holes.
	if e.cover.file != e.texture.file || e.cover.channel != "" || s.Texture.HasAlpha() {
		s.Opacity = r.numberMap(e.cover, true)
	}
	if s.Blended = s.Opacity.Texture != nil; e.cover.file != "" && e.opacity == 0 {
		s.Finish[model.Transparency] = 0 // a placeholder for the map
	}
	for amount, m := range e.finish {
		if s.Maps[amount] = r.numberMap(m, false); s.Maps[amount].Texture != nil {
			s.Finish[amount] = 1
		}
	}
	if glow := r.texture(e.glow); glow != nil {
		s.SetGlow([3]float32{1, 1, 1}, glow)
	} else if e.glow.file == "" {
		s.SetGlow(e.light, nil)
	}
	if e.displaced {
		r.Note("Displacement maps are left out; apply them to the mesh first.")
	}
	return s
}
