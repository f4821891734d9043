package vox

import (
	"fmt"
	"slices"

	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/internal/objects"
	"karst/vox/internal/slots"
	"karst/world"
)

func (p *ExportPlan) lose(sentence string, args ...any) {
	p.Losses = append(p.Losses, fmt.Sprintf(sentence, args...))
}

// loseNamed lists a loss only if there are things that suffer it.
func (p *ExportPlan) loseNamed(sentence string, names []string) {
	if len(names) > 0 {
		p.lose("%s: %s.", sentence, words.FirstFew(names))
	}
}

func (p *ExportPlan) listLosses(s *source, found *survey, back readBack) {
	w := s.View.World
	if p.Tiles == 0 {
		p.lose("There are no voxels to export, so the file has only a palette.")
	}
	p.listPositionLosses()
	p.listMaterialLosses(w.Materials, found.byMaterial)
	if found.dropped > 0 {
		p.lose("Voxels that nobody can see are left out: %s.", words.Grouped(found.dropped))
	}
	tiled := *s.Voxels
	if !p.layout.Flat {
		tiled.View.World = w.WithLayers(slices.DeleteFunc(slices.Clone(w.Layers), func(l world.Layer) bool {
			return !objects.IsRock(l) || objects.IsOver(l) && !l.Hidden
		}))
	}
	p.Losses = append(p.Losses, tiled.LayerLosses("voxels")...)
	if len(p.Parts[0].over) > 0 {
		p.lose("Where something else shows in an object's place, it is written as tiles over the object, which stay if that is moved.")
	}
	p.listObjectLosses(&p.Parts[0], back)
	p.listSettingLosses(back, found.byMaterial)
	if w.VoxelMetres != 0 && w.VoxelMetres != world.DefaultVoxelMetres {
		p.lose("The size of a voxel, %g m, is not stored.", w.VoxelMetres)
	}
}

func (p *ExportPlan) listPositionLosses() {
	size := p.Bounds.Size()
	switch {
	case p.Files > 1:
		p.lose("The export is split over %d files.", p.Files)
		if slices.ContainsFunc(p.Parts, func(part ExportPart) bool { return part.Shift != world.Pos{} }) {
			p.lose("Each file that lies outside MagicaVoxel's range is recentred on its own, and records by how much.")
		}
	case !fitsMagica(p.Bounds):
		p.lose("The voxels span %d x %d x %d, and MagicaVoxel will clip them to %d x %d x %d. Splitting the export avoids that.",
			size[0], size[1], size[2], magicaSize[0], magicaSize[1], magicaSize[2])
	}
	if p.Shift != (world.Pos{}) {
		p.lose("The voxels lie outside MagicaVoxel's range, so they are recentred: moved by %v.", p.Shift)
	}
	if slices.ContainsFunc(p.Parts, func(part ExportPart) bool {
		return part.Voxels > 0 && fitsMagica(part.Bounds) && magicaRange.Covers(part.Bounds.Moved(part.Shift)) != world.All
	}) {
		p.lose("Positions are kept outside MagicaVoxel's range, where it will clip them.")
	}
}

func materialName(table world.Materials, id world.MaterialID) string {
	if name := table.At(id).Name; name != "" {
		return fmt.Sprintf("%.40q", name)
	}
	return fmt.Sprint("material ", id)
}

func (p *ExportPlan) listMaterialLosses(table world.Materials, voxels []int64) {
	if a := &p.slots; a.MergedVoxels > 0 {
		p.lose("%s materials are merged into %d by perceived colour. That changes %s voxels, by at most %.1f%% of the way from black to white.",
			words.Grouped(int64(a.Looks)), slots.Count, words.Grouped(a.MergedVoxels), 100*a.WorstChange)
	}
	var moved, dimmed, simplified, clamped, marked []string
	for _, move := range p.slots.Moves {
		moved = append(moved, fmt.Sprintf("%s from %d to %d", materialName(table, move.Material), move.From, move.To))
	}
	for i, n := range voxels {
		id := world.MaterialID(i)
		if n > 0 && table.At(id).Traits != 0 {
			marked = append(marked, materialName(table, id))
		}
		if n == 0 || format.LookOf(p.slots.Palette[p.slots.IndexOf[id]]) != format.LookOf(table.At(id)) {
			continue
		}
		m, name := table.At(id), materialName(table, id)
		seen := format.Standard(m)
		if !format.Storable(m) {
			clamped = append(clamped, name)
			continue
		}
		if m.Emission > format.MaxEmission {
			dimmed = append(dimmed, name)
		}
		if m.Emission = seen.Emission; format.LookOf(m) != format.LookOf(seen) {
			simplified = append(simplified, fmt.Sprintf("%s as %v", name, seen.Kind))
		}
	}
	p.loseNamed("Materials change palette index, which Teardown reads as what they are made of", moved)
	p.loseNamed(fmt.Sprintf("Other programs will read emission above %d as %[1]d, though Karst reads it back exactly", format.MaxEmission), dimmed)
	p.loseNamed("Other programs will read the nearest of MagicaVoxel's types and ranges, though Karst reads these back exactly", simplified)
	p.loseNamed("Values that are negative or not numbers are brought into range", clamped)
	p.loseNamed("Other programs will not show traits such as Blocky and Water, though Karst reads them back", marked)
}
