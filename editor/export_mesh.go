package editor

import (
	"context"
	"fmt"
	"math/bits"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/vox"
	"karst/vox/mesh"
	"karst/world"
)

// exportFormat is a place in exportFormats.
type exportFormat = int

const (
	exportVox exportFormat = iota
	exportGLB
	exportOBJ
)

var exportFormats = [...]struct{ extension, label, kind, help string }{
	exportVox: {".vox", "MagicaVoxel", "MagicaVoxel models", "Voxels, as a .vox."},
	exportGLB: {".glb", "glTF", "Binary glTF", "Triangles for a game engine or Blender, with materials, lights and the spawn point, as a .glb."},
	exportOBJ: {".obj", "OBJ", "Wavefront OBJ", "Triangles as text, with their materials in an .mtl beside them."},
}

// A plannedExport is a plan of any format. Just one of the two is set.
type plannedExport struct {
	vox  *vox.ExportPlan
	mesh *mesh.ExportPlan
}

// planner returns a function that plans with the present choices, on any goroutine.
func (e *Editor) planner() func(context.Context, func(float64)) (*plannedExport, error) {
	view, o, m, format := e.view(), e.exportOptions(), e.export.mesh, e.export.format
	m.Region, m.Within, m.Layers = o.Region, o.Within, o.Layers
	m.Format, _ = mesh.FormatOf(exportFormats[format].extension)
	if playtest := e.doc.state.Playtest; playtest.HasSpawn {
		m.Spawn = &playtest.Spawn
	}
	return func(ctx context.Context, report func(float64)) (*plannedExport, error) {
		var p plannedExport
		var err error
		if o.Progress, m.Progress = report, report; format == exportVox {
			p.vox, err = vox.Plan(ctx, view, o)
		} else {
			p.mesh, err = mesh.Plan(ctx, view, m)
		}
		if err != nil {
			return nil, err
		}
		return &p, nil
	}
}

func (p *plannedExport) paths(target string) []string {
	if p.mesh != nil {
		return p.mesh.Paths(target)
	}
	return p.vox.Paths(target)
}

func (p *plannedExport) losses() []string {
	if p.mesh != nil {
		return p.mesh.Losses
	}
	return p.vox.Losses
}

// write returns a sentence about what it wrote.
func (p *plannedExport) write(ctx context.Context, target string, report func(float64)) (string, error) {
	if p.mesh != nil {
		paths, err := p.mesh.Write(ctx, target, report)
		return fmt.Sprintf("Exported %s to %s.", counted(p.mesh.Parts[0].Triangles, "triangle"), exportName(paths)), err
	}
	paths, err := p.vox.Write(ctx, target, report)
	return fmt.Sprintf("Exported %s to %s, and read it back.", counted(p.vox.Voxels, "voxel"), exportName(paths)), err
}

func (p *plannedExport) rows() {
	if v := p.vox; v != nil {
		kit.ValueRow("Extent", dimensions(v.Bounds.Size())+", with "+counted(v.Voxels, "voxel"))
		kit.ValueRow("Writes", fmt.Sprintf("%s in %s, %s", counted(v.Tiles, "tile"), counted(v.Files, "file"), byteCount(v.Bytes)))
		return
	}
	m, about := p.mesh, ""
	if m.Format == mesh.OBJ {
		about = "about "
	}
	kit.ValueRow("Extent", fmt.Sprintf("%.1f × %.1f × %.1f m, with %s and %s", m.Metres[0], m.Metres[1], m.Metres[2], counted(m.Materials, "material"), counted(m.Lights, "light")))
	kit.ValueRow("Writes", fmt.Sprintf("%s in %s, %s%s", counted(m.Parts[0].Triangles, "triangle"), counted(m.Parts[0].Tiles, "tile"), about, byteCount(m.Parts[0].Bytes)))
	if len(m.Parts) > 1 {
		var others []string
		for _, part := range m.Parts[1:] {
			others = append(others, fmt.Sprintf("%s: %s, %s%s", part.Suffix[1:], counted(part.Triangles, "triangle"), about, byteCount(part.Bytes)))
		}
		kit.ValueRow("And beside it", fmt.Sprintf("%s, %s%s", counted(len(others), "more mesh file"), about, byteCount(m.Bytes-m.Parts[0].Bytes)))
		kit.Tooltip(kit.Tip{Title: "The other files", Help: strings.Join(others, "\n")})
	}
}

// meshRows edits the options of a glTF or an OBJ.
func meshRows(o *mesh.ExportOptions, w *world.World) bool {
	style, tile := 0, bits.Len(mesh.DefaultTile/mesh.MinTile)-1
	if o.Smooth {
		style = 1
	}
	if o.Tile != 0 {
		tile = bits.Len(uint(o.Tile/mesh.MinTile)) - 1
	}
	changed := kit.SegmentedRow("Surface", &style,
		explained("Blocky", "", "The voxels' own faces, merged into as few rectangles as can be found."),
		explained("Smooth", "", "Rock is rounded. Blocky, clear and shiny materials keep their shape, and the two meet without a gap."))
	var tiles []kit.Segment
	for edge := mesh.MinTile; edge <= mesh.MaxTile; edge *= 2 {
		tiles = append(tiles, explained(fmt.Sprintf("%.3g m", float64(edge)*w.VoxelMetres), "",
			fmt.Sprintf("Each cube of %d voxels is a mesh that an engine can cull. Larger ones take fewer draw calls.", edge)))
	}
	changed = kit.SegmentedRow("Tiles", &tile, tiles...) || changed
	levels := []kit.Segment{explained("None", "", "Only the full detail.")}
	for n := 1; n <= mesh.MaxLevels; n++ {
		levels = append(levels, explained(fmt.Sprint(n), "", fmt.Sprintf("A file for each halving of the detail, down to cells of %d voxels.", 1<<n)))
	}
	changed = kit.SegmentedRow("Coarser levels", &o.Levels, levels...) || changed
	o.Smooth, o.Tile = style == 1, mesh.MinTile<<tile
	option := func(label, help string, on *bool) {
		changed = kit.Checkbox(label, on) || changed
		tipped(label, help)
	}
	kit.Row("Also write")
	option("A collision mesh", "One more file: blocky, in the same tiles, with no materials and no water.", &o.Collision)
	kit.Row("Leave out")
	option("Sealed pockets", "Spaces that neither reach the region's sides nor hold the spawn point.", &o.DropSealed)
	imgui.SameLine()
	option("The outside", "The faces on the region's sides and, if the spawn point is shut in a cave, all that is seen only from outside it.", &o.DropOutside)
	return changed
}
