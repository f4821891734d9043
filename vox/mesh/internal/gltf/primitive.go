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
	indices, positions, colours *values
	uvs                         [2]*values
	coat                        *coat
	deformation
}

// attribute opens an accessor that has something for each position.
func (r *reader) attribute(v *vertices, name string, i, least, most int) (*values, error) {
	found, err := r.values(i, least, most)
	if err == nil && v.positions != nil && found.count < v.positions.count {
		err = model.Damaged("it has %d of %s for %d positions", found.count, name, v.positions.count)
	}
	return found, err
}

func (r *reader) verticesOf(p *primitive) (_ *vertices, err error) {
	v := new(vertices)
	attribute := func(name string, least, most int) (found *values) {
		if i, ok := p.Attributes[name]; ok && err == nil {
			found, err = r.attribute(v, name, i, least, most)
		}
		return found
	}
	v.positions = attribute("POSITION", 3, 3)
	if v.colours = attribute("COLOR_0", 3, 4); err == nil {
		v.coat, err = r.coatOf(p.Material, v.colours != nil)
	}
	for i := 0; err == nil && i < len(v.coat.sets); i++ {
		v.uvs[i] = attribute(fmt.Sprint("TEXCOORD_", v.coat.sets[i]), 2, 2)
	}
	if err == nil && p.Indices != nil {
		v.indices, err = r.values(*p.Indices, 1, 1)
	}
	return v, err
}

// corner also reports whether it was mirrored on its way to its place.
func (v *vertices) corner(i int64, place *mgl64.Mat4) (c model.Corner, mirrored bool, err error) {
	index := float64(i)
	if v.indices != nil {
		index = v.indices.at(i)[0]
	}
	if !(index >= 0 && index < float64(v.positions.count)) {
		return c, false, model.Damaged("a triangle uses vertex %.0f, and there are %d", index, v.positions.count)
	}
	i = int64(index)
	if v.joints != nil {
		if place, err = v.posed(i); err != nil {
			return c, false, err
		}
	}
	c = model.Corner{At: place.Mul4x1(v.morphed(v.positions.at(i), i)).Vec3(), Tint: model.Untinted}
	for set, into := range [2]*[2]float32{&c.UV, &c.UV2} {
		if v.uvs[set] != nil {
			uv := v.uvs[set].at(i)
			*into = [2]float32{float32(uv[0]), float32(uv[1])}
		}
	}
	if v.colours != nil {
		rgba := v.colours.at(i)
		c.Tint = model.Tint{model.SRGB(float32(rgba[0])), model.SRGB(float32(rgba[1])), model.SRGB(float32(rgba[2])), model.Level(float32(rgba[3]))}
	}
	return c, place.Mat3().Det() < 0, nil
}

func (p *primitive) cornersOf(i int64) [3]int64 {
	switch p.mode() {
	case stripMode:
		return [3]int64{i, i + 1 + i%2, i + 2 - i%2}
	case fanMode:
		return [3]int64{0, i + 1, i + 2}
	}
	return [3]int64{3 * i, 3*i + 1, 3*i + 2}
}

func (r *reader) addPrimitive(ctx context.Context, p *primitive, d drawing, total int64) error {
	count, err := r.trianglesIn(p)
	if count == 0 {
		return err
	}
	v, err := r.verticesOf(p)
	if err == nil {
		err = r.deform(v, p, d, 3*count*d.instances.count)
	}
	if err != nil {
		return err
	}
	var place mgl64.Mat4
	for i := range count * d.instances.count {
		if i%4096 == 0 {
			if r.Progress(float64(len(r.Triangles)) / float64(total)); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		if i%count == 0 {
			place = d.place.Mul4(d.instances.at(i / count))
		}
		var corners [3]model.Corner
		var mirrored bool
		for n, corner := range p.cornersOf(i % count) {
			if corners[n], mirrored, err = v.corner(corner, &place); err != nil {
				return err
			}
		}
		if mirrored {
			corners[1], corners[2] = corners[2], corners[1]
		}
		if err := r.Add(corners[0], corners[1], corners[2], v.coat.surface); err != nil {
			return err
		}
	}
	return nil
}
