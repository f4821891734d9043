package editor

import (
	"fmt"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/render/gpu"
)

// A notice is one item at the right of the status bar.
type notice struct {
	text, help string
	colour     color.NRGBA
}

func (e *Editor) statusBar() {
	kit.StatusBar(func() {
		notices, width := e.notices(), float32(0)
		kit.PushFont(kit.Small)
		for _, n := range notices {
			width += kit.TextWidth(n.text) + kit.Px(18)
		}
		imgui.PopFont()
		if len(e.jobs) > 0 && e.modalJob() == nil {
			e.jobStatus(e.jobs[0])
		} else {
			e.hintStatus(imgui.ContentRegionAvail().X - width)
		}
		imgui.SameLine()
		kit.AlignRight(width - kit.Px(18))
		for i, n := range notices {
			if i > 0 {
				imgui.SameLineV(0, kit.Px(18))
			}
			if kit.Styled(n.text, kit.Small, n.colour); n.help != "" {
				kit.Tooltip(kit.Tip{Title: n.text, Help: n.help})
			}
		}
	})
}

func (e *Editor) jobStatus(j *job) {
	kit.Styled(j.label, kit.Small, kit.ColorText)
	imgui.SameLine()
	kit.Progress(j.done(), 140)
	if !j.mustEnd && !j.stopped {
		imgui.SameLine()
		kit.Styled("Cancel", kit.Small, kit.ColorAccent)
		if imgui.IsItemClicked() {
			j.stop()
		}
	}
}

// hintStatus says what the mouse does, as far as there is room before the given x.
func (e *Editor) hintStatus(room float32) {
	camera := [2]string{"Right drag", [...]string{"Orbit", "Look", "Look"}[e.scene.rig.Mode]}
	for i, hint := range append(e.tool.hints(), camera, [2]string{e.tip("help.keys").Shortcut, "All keys"}) {
		if i > 0 {
			if imgui.ItemRectMax().X+kit.TextWidth(hint[0]+hint[1])+kit.Px(40) > room {
				return
			}
			imgui.SameLineV(0, kit.Px(14))
		}
		kit.KeyCap(hint[0])
		imgui.SameLine()
		kit.Styled(hint[1], kit.Small, kit.ColorMuted)
	}
}

func (e *Editor) notices() (all []notice) {
	w, status, device := e.doc.world(), e.scene.status, e.device.Info()
	if p := &e.pointer; p.hovered && !p.hover.Ground {
		c := p.hover.Cell
		all = append(all, notice{text: fmt.Sprintf("%s at %d, %d, %d", kit.Elide(materialName(w.Materials, p.hover.Material), kit.Px(160)), c[0], c[1], c[2]), colour: kit.ColorMuted})
	}
	if err := e.doc.session.JournalError(); err != nil {
		all = append(all, notice{"Strokes are not being kept for recovery", sentence(err.Error()) + " Karst tries again every second.", kit.ColorDanger})
	}
	if status.Stream.Reduced {
		all = append(all, notice{
			fmt.Sprintf("GPU memory is short: full detail to %.0f m", status.Stream.Detail*w.VoxelMetres),
			"Far chunks are drawn coarser. Edits and exports stay exact. --gpu-memory raises the budget.", kit.ColorAccent,
		})
	}
	if e.scene.shrink > 0 {
		all = append(all, notice{"GPU memory is short: lower resolution", "Close other programs that use the GPU, or make the window smaller.", kit.ColorAccent})
	}
	if e.scene.view > render.Draft {
		all = append(all, notice{"Showing " + e.scene.view.String(), e.tip("view.draft").Shortcut + " goes back to the lit view.", kit.ColorAccent})
	}
	progress := fmt.Sprintf("%d of %s", status.Samples, counted(status.Goal, "sample"))
	switch {
	case status.Loading && status.Stream.Queued > 0:
		progress = "Loading " + counted(status.Stream.Queued, "chunk")
	case !status.Full && status.Size.X > 0:
		progress = fmt.Sprintf("%d%% resolution", 100*status.Size.X/max(e.scene.area.Dx(), 1))
	case status.Samples >= status.Goal:
		progress = "Converged"
	}
	name := device.Name
	if device.Kind == gpu.Software {
		name = "No GPU"
	}
	metrics, store := e.scene.renderer.Metrics(), e.store.Stats()
	memory := fmt.Sprintf("%s\n%s on the device, in %s of %s.\n%s of chunks in RAM, and %s kept.", device.Name, counted(status.Stream.Resident, "chunk"),
		byteCount(metrics.VoxelBytes), byteCount(metrics.BudgetBytes), byteCount(store.Bytes), byteCount(store.KeptBytes+store.SpilledBytes))
	return append(all, notice{text: progress, colour: kit.ColorMuted}, notice{name, memory, kit.ColorFaint})
}
