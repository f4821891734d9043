package gltf

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"karst/vox/mesh/internal/model"
)

// The modes of a primitive that have area. Lower ones are points and lines.
const listMode, stripMode, fanMode = 4, 5, 6

func (p *primitive) mode() int {
	if p.Mode == nil {
		return listMode
	}
	return *p.Mode
}

func (r *reader) trianglesIn(p *primitive) (int64, error) {
	counted, ok := p.Attributes["POSITION"]
	if !ok {
		return 0, nil
	}
	if p.Indices != nil {
		counted = *p.Indices
	}
	a, err := element(r.Accessors, counted, "accessor")
	if err != nil {
		return 0, err
	}
	count := min(a.Count, mostElements)
	switch p.mode() {
	case listMode:
		return max(count/3, 0), nil
	case stripMode, fanMode:
		return max(count, 2) - 2, nil
	}
	r.Note("Lines and points have no surface, and are left out.")
	return 0, nil
}

// countTriangles counts an empty primitive as one, since it costs as much to pass over.
func (r *reader) countTriangles(index int) (total int64, err error) {
	m, err := element(r.Meshes, index, "mesh")
	for i := 0; err == nil && i < len(m.Primitives); i++ {
		var n int64
		n, err = r.trianglesIn(&m.Primitives[i])
		total += max(n, 1)
	}
	return total, err
}

// vertices are a primitive's attributes. Any but the positions may be nil.
type vertices struct {
	indices, positions, uvs, colours *values
	coat                             *coat
	place                            mgl64.Mat4
}

func (r *reader) verticesOf(p *primitive, place mgl64.Mat4) (v vertices, err error) {
	attribute := func(name string, least, most int) (found *values) {
		if i, ok := p.Attributes[name]; ok && err == nil {
			if found, err = r.values(i, least, most); err == nil && v.positions != nil && found.count < v.positions.count {
				err = model.Damaged("it has %d of %s for %d positions", found.count, name, v.positions.count)
			}
		}
		return found
	}
	v.place, v.positions = place, attribute("POSITION", 3, 3)
	if v.colours = attribute("COLOR_0", 3, 4); err == nil {
		v.coat, err = r.coatOf(p.Material, v.colours != nil)
	}
	if err == nil && v.coat.textured {
		v.uvs = attribute(fmt.Sprint("TEXCOORD_", v.coat.set), 2, 2)
	}
	if err == nil && p.Indices != nil {
		v.indices, err = r.values(*p.Indices, 1, 1)
	}
	return v, err
}

func (v *vertices) corner(i int64) (model.Corner, error) {
	index := float64(i)
	if v.indices != nil {
		index = v.indices.at(i)[0]
	}
	if !(index >= 0 && index < float64(v.positions.count)) {
		return model.Corner{}, model.Damaged("a triangle uses vertex %.0f, and there are %d", index, v.positions.count)
	}
	i = int64(index)
	c := model.Corner{At: v.place.Mul4x1(v.positions.at(i)).Vec3(), Tint: model.Untinted}
	if v.uvs != nil {
		uv := v.uvs.at(i)
		moved := v.coat.uvTransform.Mul3x1(mgl64.Vec3{uv[0], uv[1], 1})
		c.UV = [2]float32{float32(moved[0]), float32(moved[1])}
	}
	if v.colours != nil {
		rgba := v.colours.at(i)
		c.Tint = model.Tint{model.SRGB(float32(rgba[0])), model.SRGB(float32(rgba[1])), model.SRGB(float32(rgba[2])), model.Level(float32(rgba[3]))}
	}
	return c, nil
}

func (r *reader) addPrimitive(ctx context.Context, p *primitive, place mgl64.Mat4, total int64) error {
	count, err := r.trianglesIn(p)
	if count == 0 {
		return err
	}
	v, err := r.verticesOf(p, place)
	if err != nil {
		return err
	}
	mirrored := place.Mat3().Det() < 0
	for i := range count {
		if i%4096 == 0 {
			if r.Progress(float64(len(r.Triangles)) / float64(total)); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		order := [3]int64{3 * i, 3*i + 1, 3*i + 2}
		switch p.mode() {
		case stripMode:
			order = [3]int64{i, i + 1 + i%2, i + 2 - i%2}
		case fanMode:
			order = [3]int64{0, i + 1, i + 2}
		}
		if mirrored {
			order[1], order[2] = order[2], order[1]
		}
		var corners [3]model.Corner
		for n := range corners {
			if corners[n], err = v.corner(order[n]); err != nil {
				return err
			}
		}
		if err := r.Add(corners[0], corners[1], corners[2], v.coat.surface); err != nil {
			return err
		}
	}
	return nil
}
