package ply

import (
	"context"
	"math"
	"slices"

	"karst/vox/mesh/internal/model"
)

// readFaces gives the corners of each row to add. A strip's may have gaps, which are corners that are nowhere.
func (r *reader) readFaces(ctx context.Context, t *table, add func([]model.Corner, uint16) error) error {
	indices, uvs, texture := t.find(true, "vertex_indices", "vertex_index"), t.find(true, "texcoord"), t.find(false, "texnumber")
	if indices < 0 {
		return model.Unsupported("its faces have no list of vertex_indices")
	}
	if err := r.addSurfaces(r.tinted || t.colours != nil, r.hasUVs || uvs >= 0); err != nil {
		return err
	}
	if err := r.Expect(t.count); err != nil {
		return err
	}
	// A face's colour gives way to those of vertices, which are finer, unless they are all one.
	ownColours := t.colours != nil && !slices.ContainsFunc(r.vertices, func(c model.Corner) bool { return c.Tint != r.vertices[0].Tint })
	return r.each(ctx, t, func(row *row) error {
		surface := r.surfaces[0]
		if texture >= 0 && row.numbers[texture] >= 0 && row.numbers[texture] < float64(len(r.surfaces)) {
			surface = r.surfaces[int(row.numbers[texture])]
		}
		r.corners = r.corners[:0]
		for n, index := range row.lists[indices] {
			var c model.Corner
			switch {
			case index >= 0 && index < float64(len(r.vertices)):
				c = r.vertices[int(index)]
			case index == -1 && t.name == "tristrips":
				c.At[0] = math.NaN()
			default:
				return model.Damaged("it uses vertex %.0f, and there are %d", index, len(r.vertices))
			}
			if uvs >= 0 && len(row.lists[uvs]) > 2*n+1 {
				c.UV = fromTop(row.lists[uvs][2*n], row.lists[uvs][2*n+1])
			}
			if r.Surfaces[surface].Texture != nil { // scanners write the same colours in both, and their product would be dark
				c.Tint = model.Untinted
			} else if ownColours {
				c.Tint = t.colours.tint(row)
			}
			r.corners = append(r.corners, c)
		}
		return add(r.corners, surface)
	})
}

// addSurfaces makes one for each texture that the header names, or one with none.
func (r *reader) addSurfaces(tinted, mapped bool) error {
	files, pictures := r.textures, model.Pictures{}
	if len(files) == 0 || !mapped {
		files = []string{""}
	}
	for _, file := range files[min(len(r.surfaces), len(files)):] {
		s := model.Matte("", model.Bare)
		if tinted {
			s.Colour, s.Blended = model.White, true
		}
		if file != "" && pictures.Read(r.Job, file) != nil {
			s.Texture, s.Colour, s.Blended, s.Cutoff = &model.Texture{Picture: pictures[file]}, model.White, false, 0.5
		}
		surface, err := r.AddSurface(s)
		if err != nil {
			return err
		}
		r.surfaces = append(r.surfaces, surface)
	}
	return nil
}

func (r *reader) addStrip(corners []model.Corner, surface uint16) error {
	start := 0
	for i, c := range corners {
		switch odd := (i - start) % 2; {
		case math.IsNaN(c.At[0]):
			start = i + 1
		case i-start >= 2:
			if err := r.Add(corners[i-2+odd], corners[i-1-odd], c, surface); err != nil {
				return err
			}
		}
	}
	return nil
}
