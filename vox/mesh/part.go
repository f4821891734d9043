package mesh

import (
	"cmp"
	"slices"

	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/mesh/internal/coat"
	"karst/vox/mesh/internal/gltf"
	"karst/vox/mesh/internal/level"
	"karst/vox/mesh/internal/obj"
	"karst/world"
)

// An ExportPart is one mesh file of an export.
type ExportPart struct {
	Suffix    string // added to the file's name: "", "-lod1", "-collision"
	Tiles     int
	Triangles int64 // of every copy
	Colliding int64 // the triangles of a collision mesh that the file has besides
	// Error is that of the triangles, and CollidingError that of those others, in voxels. It is 0 if they are not simplified.
	Error, CollidingError float64
	Bytes                 int64

	skins  []*skin
	pieces []*piece // of each of the level's meshes
	level  *level.Level
}

// nearVoxels is the distance within which a float32 places a vertex to 1/128 of a voxel.
const nearVoxels = 1 << 16

// layOut shares the skins out among files.
func (p *planner) layOut(skins []*skin) error {
	for i, suffix := range append([]string{""}, p.sideSuffixes()...) {
		p.Parts = append(p.Parts, ExportPart{Suffix: suffix, skins: skins[i : i+1 : i+1]})
	}
	p.Parts[0].skins = append(p.Parts[0].skins, skins[len(p.Parts):]...)
	var origin world.Pos
	if p.options.Format == GLB && !p.chosen.Region.Empty() && !world.Cube(origin, 0).Grow(nearVoxels).Contains(p.chosen.Region.Min) {
		origin = p.chosen.Region.Min.Shr(world.ChunkShift).Shl(world.ChunkShift)
	}
	for i := range p.Parts {
		part := &p.Parts[i]
		part.level = &level.Level{Suffix: part.Suffix, Metres: p.metres(), Origin: origin}
		part.listMeshes()
		part.listMaterials()
		p.listNodes(part)
		if err := part.measure(p.options.Format); err != nil {
			return err
		}
		p.Bytes, p.Estimated = p.Bytes+part.Bytes, p.Estimated || p.options.Format == OBJ || len(part.skins[0].pages) > 0 || p.Bake != NoBake
	}
	return nil
}

func (part *ExportPart) listMeshes() {
	l := part.level
	for _, s := range part.skins {
		for i, p := range s.pieces() {
			m := level.Mesh{Name: p.name, Corner: p.cube.Min, Parts: p.parts}
			if i < len(s.tiles) {
				m.Corner = m.Corner.Sub(l.Origin)
			}
			if !s.collides() {
				m.Has = p.coat.Has()
			} else if s != part.skins[0] {
				m.Name += "_collision"
			}
			l.Meshes, part.pieces = append(l.Meshes, m), append(part.pieces, p)
		}
	}
}

func (part *ExportPart) listMaterials() {
	s := part.skins[0]
	if s.collides() {
		return
	}
	useOf := func(p *piece, of level.Part) coat.Use {
		if s.coat.InAtlas(of.Sort) {
			return coat.Use{Sort: of.Sort, Page: p.sheet.Page}
		}
		return coat.Use{Sort: of.Sort}
	}
	order := func(a, b coat.Use) int { return cmp.Or(cmp.Compare(a.Sort, b.Sort), cmp.Compare(a.Page, b.Page)) }
	var uses []coat.Use
	for _, p := range s.pieces() {
		for _, of := range p.parts {
			uses = append(uses, useOf(p, of))
		}
	}
	slices.SortFunc(uses, order)
	uses = slices.Compact(uses)
	for i, p := range s.pieces() {
		for _, of := range p.parts {
			index, _ := slices.BinarySearchFunc(uses, useOf(p, of), order)
			part.level.Meshes[i].Materials = append(part.level.Meshes[i].Materials, index)
		}
	}
	s.coat.Furnish(part.level, uses, s.used(), len(s.pages))
}

// triangles counts those that show at once.
func (s *skin) triangles() int64 {
	return s.count(func(p *piece) int64 { return level.Triangles(p.parts) })
}

func (s *skin) count(of func(*piece) int64) (n int64) {
	for _, tile := range s.tiles {
		n += of(tile)
	}
	for c, frames := range s.shown {
		n += of(frames[min(c.Owner.ModelFrame, len(frames)-1)])
	}
	return n
}

func (part *ExportPart) measure(f Format) error {
	s := part.skins[0]
	if part.Tiles, part.Triangles, part.Error = len(s.tiles), s.triangles(), s.error; len(part.skins) > 1 {
		part.Colliding, part.CollidingError = part.skins[1].triangles(), part.skins[1].error
	}
	if f == OBJ {
		part.Bytes = obj.Estimate(part.level, s.source.Style)
		return nil
	}
	w, err := gltf.NewWriter(part.level)
	if part.Bytes = w.Bytes(); len(s.pages) > 0 {
		part.Bytes += s.atlasBytes()
	}
	return cmp.Or(err, part.checkBytes(part.Bytes))
}

func (part *ExportPart) checkBytes(n int64) error {
	if n <= gltf.MaxBytes {
		return nil
	}
	return format.OverLimit("%s triangles take %.1f GB, and a .glb holds at most 4; choose a smaller region", words.Grouped(part.Triangles), float64(n)/(1<<30))
}

// atlasBytes estimates its PNG files.
func (s *skin) atlasBytes() (n int64) {
	perCell := 0.35 // as found in exports of the templates
	if s.coat.Bake == BakeTexture {
		perCell = 3
	}
	for _, p := range s.pieces() {
		if p.inAtlas() {
			n += int64(perCell * float64(p.sheet.Size.X*p.sheet.Size.Y))
		}
	}
	return n
}
