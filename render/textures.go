package render

import (
	"image"
	"maps"
	"math"
	"slices"
	"unsafe"

	"karst/internal/crash"
	"karst/render/gpu"
	"karst/render/internal/mirror"
	"karst/render/look"
	"karst/scene/texture"
	"karst/world"
)

// TextureBudgetBytes is the most GPU memory that texels take. Many textures share it by being smaller.
const TextureBudgetBytes = 96 << 20

// A textureSource is what the texels of a texture depend on.
type textureSource struct {
	pattern world.Pattern
	images  world.Maps
	looks   texture.Maps
}

type madeTexture struct {
	texture.Texture
	most  int // the side that it was allowed
	err   error
	start int // in the buffer, in texels
}

// textureRow is TextureRow in shaders/textures.glsl.
type textureRow struct {
	start, period uint32
	side, repeats uint32
	gain          vec3
	share         float32
	bump, green   float32
	_             [2]uint32
}

// textures is those of the look and of the materials. They are on the GPU only while there are any.
type textures struct {
	colour, height, normal asset[image.RGBA64]

	of       textureNeeds
	wanted   []textureSource
	made     map[textureSource]*madeTexture
	making   chan map[textureSource]*madeTexture
	uploaded []*madeTexture
	rows     []textureRow // as they were uploaded; none if nothing is textured
	problems []error
}

// textureNeeds is all that the buffer depends on.
type textureNeeds struct {
	materials   *world.Material
	count       int
	surface     look.Surface
	looks       texture.Maps
	voxelMetres float64
}

// syncTextures follows a scene, and reports whether any surface's texture is another now.
func (r *Renderer) syncTextures(s *Scene) (changed bool, err error) {
	t, table, surface := &r.textures, s.World.Materials, &s.Look.Surface
	needs := textureNeeds{unsafe.SliceData(table), len(table), *surface, texture.Maps{}, s.World.VoxelMetres}
	if surface.Textured() {
		t.colour.sync(&r.assets, surface.ColourMap, texture.Decode)
		t.height.sync(&r.assets, surface.HeightMap, texture.Decode)
		t.normal.sync(&r.assets, surface.NormalMap, texture.Decode)
		needs.looks = texture.Maps{Colour: t.colour.value, Height: t.height.value, Normal: t.normal.value}
	} else {
		t.colour, t.height, t.normal = asset[image.RGBA64]{}, asset[image.RGBA64]{}, asset[image.RGBA64]{}
	}
	if needs != t.of || t.making != nil {
		if needs != t.of {
			t.of = needs
			t.want(table)
		}
		if t.make(r.assets.wait) {
			changed, err = r.uploadTextures(table)
		}
	}
	r.assets.busy, r.assets.problems = r.assets.busy || t.making != nil, append(r.assets.problems, t.problems...)
	return changed, err
}

// sourceOf returns that of a material's texture, if it shows one.
func (t *textures) sourceOf(own *world.Texture) (textureSource, bool) {
	if own.Pattern == world.LooksPattern {
		return textureSource{looks: t.of.looks}, t.of.surface.Textured()
	}
	return textureSource{pattern: own.Pattern, images: own.Maps}, own.Own() && (own.Pattern != world.OwnImages || own.Maps != world.Maps{})
}

// want lists the sources that a table needs. Images past the limit, as when projects are joined, are left out.
func (t *textures) want(table world.Materials) {
	t.wanted = t.wanted[:0]
	sets := 0
	for i := range table {
		source, shows := t.sourceOf(&table[i].Texture)
		if !shows || slices.Contains(t.wanted, source) {
			continue
		}
		if source.pattern == world.OwnImages {
			if sets++; sets > world.MaxImageTextures {
				continue
			}
		}
		t.wanted = append(t.wanted, source)
	}
}

// make works towards the textures that are wanted, and reports whether it has them all.
func (t *textures) make(wait bool) (done bool) {
	most := texture.SideFor(len(t.wanted), TextureBudgetBytes)
	for {
		if t.making != nil {
			if !wait && len(t.making) == 0 {
				return false
			}
			arrived := <-t.making
			maps.Copy(t.made, arrived)
			t.making = nil
		}
		kept, missing := map[textureSource]*madeTexture{}, []textureSource(nil)
		for _, source := range t.wanted {
			switch m := t.made[source]; {
			case m == nil || m.most < most && m.Side == m.most:
				missing = append(missing, source)
			case m.Side > most:
				kept[source] = &madeTexture{Texture: m.Shrunk(most), most: most}
			default:
				kept[source] = m
			}
		}
		if t.made = kept; missing == nil {
			return true
		}
		making := make(chan map[textureSource]*madeTexture, 1)
		t.making = making
		crash.Go(func() { making <- makeTextures(missing, most) })
	}
}

// makeTextures takes one at a time, since a large image takes much memory while it is decoded.
func makeTextures(sources []textureSource, most int) map[textureSource]*madeTexture {
	all := map[textureSource]*madeTexture{}
	for _, source := range sources {
		m := &madeTexture{most: most}
		if all[source] = m; source.pattern == world.LooksPattern {
			m.Texture = texture.New(source.looks).Shrunk(most)
		} else {
			m.Texture, m.err = texture.OfMaterial(source.pattern, source.images, most)
		}
	}
	return all
}

// uploadTextures writes a row for each material, and then the texels if they are other ones.
func (r *Renderer) uploadTextures(table world.Materials) (changed bool, err error) {
	const texelBytes, rowBytes, rowsAtOnce = 8, int(unsafe.Sizeof(textureRow{})), 256
	t, buffer := &r.textures, &r.targets.buffers[textureTexels]
	t.problems = nil
	if err := table.CheckTextures(); err != nil {
		t.problems = append(t.problems, err)
	}
	// Rows past the table's end have no texture.
	rows, usable := make([]textureRow, (len(table)/rowsAtOnce+1)*rowsAtOnce), []*madeTexture(nil)
	texels := len(rows) * rowBytes / texelBytes
	for _, source := range t.wanted {
		if m := t.made[source]; m.err != nil {
			t.problems = append(t.problems, m.err)
		} else {
			m.start, usable, texels = texels, append(usable, m), texels+len(m.Texels)
		}
	}
	for i := range table {
		if source, shows := t.sourceOf(&table[i].Texture); shows && t.made[source] != nil && t.made[source].err == nil {
			rows[i] = t.rowOf(&table[i].Texture, t.made[source])
		}
	}
	if usable == nil {
		(*buffer).Release()
		*buffer, changed, t.rows, t.uploaded = nil, t.rows != nil, nil, nil
		return changed, nil
	}
	if changed = !slices.Equal(usable, t.uploaded) || len(rows) != len(t.rows); changed {
		(*buffer).Release()
		t.rows, t.uploaded = nil, nil
		if *buffer, err = r.device.NewBuffer(gpu.BufferDesc{Label: "textures", Bytes: int64(texels) * texelBytes}); err != nil {
			return true, err
		}
		for _, m := range usable {
			r.mirror.Staging.Write(*buffer, int64(m.start)*texelBytes, mirror.Bytes(m.Texels))
		}
	}
	if !slices.Equal(rows, t.rows) {
		r.mirror.Staging.Write(*buffer, 0, mirror.Bytes(rows))
		changed = true
	}
	t.rows, t.uploaded = rows, usable
	return changed, nil
}

// ownRepeats is how often a material's own texture repeats in a whole number of voxels, so its size is kept to so small a part of one.
const ownRepeats = 16

func (t *textures) rowOf(own *world.Texture, m *madeTexture) textureRow {
	const midGrey = 0.25 // of the look's colour map, which leaves a material's colour as it is
	s := &t.of.surface
	row, metres, greenDown, mean := textureRow{repeats: 1, share: float32(s.Texture), bump: float32(s.Bump)}, s.TextureSize, s.GreenDown && s.NormalMap.Path != "", vec3{midGrey, midGrey, midGrey}
	if own.Own() {
		row, metres, mean = textureRow{repeats: ownRepeats, share: own.Strength, bump: own.Relief}, float64(own.Size), m.Mean
		greenDown = own.GreenDown && own.Maps[world.NormalMap] != world.Image{}
	}
	for c, v := range mean {
		row.gain[c] = 1 / max(v, 1e-4)
	}
	row.start, row.side, row.green = uint32(m.start), uint32(m.Side), 1-2*float32(flag(greenDown))
	row.period = uint32(min(max(math.Round(metres*float64(row.repeats)/t.of.voxelMetres), 1), 1<<24))
	return row
}
