package view

import (
	"fmt"
	"image/color"
	"strings"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/render"
	"karst/render/gpu"
	"karst/world"
)

func notice(text, help string, colour color.NRGBA) shell.Status {
	return shell.Status{Text: text, Help: help, Colour: colour}
}

func (e *view) status() (all []shell.Status) {
	w, status, device := e.Doc.World(), e.Stage.Picture.Status, e.Stage.Picture.Device()
	if p := &e.Stage.Pointer; p.Hovered && !p.Hover.Ground {
		all = append(all, shell.Status{Text: e.describeVoxel(p.Hover.Hit), Colour: kit.ColorMuted})
	}
	if e.Stage.Globe().Round() {
		all = append(all, e.whereabouts())
	}
	if status.Stream.Reduced {
		all = append(all, notice(
			fmt.Sprintf("GPU memory is short: full detail to %.0f m", status.Stream.Detail*w.VoxelMetres),
			"Far chunks are drawn coarser. Edits and exports stay exact. --gpu-memory raises the budget.", kit.ColorAccent,
		))
	}
	if e.Stage.Picture.Shrink > 0 {
		all = append(all, notice("GPU memory is short: lower resolution", "Close other programs that use the GPU, or make the window smaller.", kit.ColorAccent))
	}
	if e.Stage.View > render.Draft {
		v := viewEntryOf(e.Stage.View)
		all = append(all, notice(strings.TrimSuffix(v.title+": "+v.legend, ": "), e.Actions.Key("view.draft")+" goes back to the lit view.", kit.ColorAccent))
	}
	if traced, size := status.Traced, status.Size; traced.X > 0 && traced != size {
		all = append(all, notice(
			fmt.Sprintf("Upscaled %.2g×", float64(size.X)/float64(traced.X)),
			fmt.Sprintf("%d × %d rays make the %d × %d picture while anything moves. At rest it is traced in full.", traced.X, traced.Y, size.X, size.Y), kit.ColorMuted,
		))
	}
	if e.Stage.Picture.Renderer == nil {
		return all
	}
	progress := fmt.Sprintf("%d of %s", status.Samples, words.Counted(status.Goal, "sample"))
	switch {
	case status.Loading && status.Stream.Queued > 0:
		progress = "Loading " + words.Counted(status.Stream.Queued, "chunk")
	case status.Size.X > 0 && status.Size.X < e.Stage.Area.Dx()>>e.Stage.Picture.Shrink && !status.Full:
		progress = fmt.Sprintf("%d%% resolution", 100*status.Size.X/max(e.Stage.Area.Dx(), 1))
	case !status.Full:
		progress = "Moving"
	case status.Samples >= status.Goal:
		progress = "Converged"
	}
	name := device.Name
	if device.Kind == gpu.Software {
		name = "No GPU"
	}
	metrics, store := e.Stage.Picture.Renderer.Metrics(), e.Doc.Store.Stats()
	memory := fmt.Sprintf("%s\n%s on the device, in %s of %s.\n%s of chunks in RAM, and %s kept.", device.Name, words.Counted(status.Stream.Resident, "chunk"),
		words.ByteCount(metrics.VoxelBytes), words.ByteCount(metrics.BudgetBytes), words.ByteCount(store.Bytes), words.ByteCount(store.KeptBytes+store.SpilledBytes))
	return append(all, shell.Status{Text: progress, Colour: kit.ColorMuted}, notice(name, memory, kit.ColorFaint))
}

// describeVoxel names the material, voxel and face of a hit. The X-ray shows air, so there it is the wall that the air touches.
func (e *view) describeVoxel(hit world.Hit) string {
	if e.Stage.Sight().XRay {
		hit.Cell, hit.Normal = hit.Cell.Add(hit.Normal), world.Pos{}.Sub(hit.Normal)
		hit.Material = e.Doc.View().At(hit.Cell)
	}
	name := kit.Elide(words.MaterialName(e.Doc.World().Materials, hit.Material), kit.Px(160))
	text := fmt.Sprintf("%s at %d, %d, %d", name, hit.Cell[0], hit.Cell[1], hit.Cell[2])
	for axis, step := range hit.Normal {
		if step != 0 {
			text += fmt.Sprintf(" · %c%c face", "- +"[step+1], "XYZ"[axis])
		}
	}
	return text
}
