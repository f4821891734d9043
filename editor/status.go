package editor

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/render/gpu"
	"karst/world"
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
		if room := imgui.ContentRegionAvail().X - kit.Px(leastHintRoom); width > room {
			width -= shortenLongest(notices, width-room)
		}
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

// leastHintRoom is the units that the first hint, or a job's progress, is left.
const leastHintRoom = 190

// shortenLongest takes up to so many pixels off the longest notice, which keeps its whole text in its tooltip, and returns how many it took.
func shortenLongest(notices []notice, by float32) float32 {
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	n := &notices[0]
	for i := range notices {
		if len(notices[i].text) > len(n.text) {
			n = &notices[i]
		}
	}
	was := kit.TextWidth(n.text)
	n.help = strings.TrimSpace(n.text + "\n" + n.help)
	n.text = kit.Elide(n.text, max(was-by, kit.Px(90)))
	return was - kit.TextWidth(n.text)
}

// describeVoxel names the material, voxel and face of a hit. The X-ray shows air, so there it is the wall that the air touches.
func (e *Editor) describeVoxel(hit world.Hit) string {
	if e.scene.sight().XRay {
		hit.Cell, hit.Normal = hit.Cell.Add(hit.Normal), world.Pos{}.Sub(hit.Normal)
		hit.Material = e.view().At(hit.Cell)
	}
	name := kit.Elide(materialName(e.doc.world().Materials, hit.Material), kit.Px(160))
	text := fmt.Sprintf("%s at %d, %d, %d", name, hit.Cell[0], hit.Cell[1], hit.Cell[2])
	for axis, step := range hit.Normal {
		if step != 0 {
			text += fmt.Sprintf(" · %c%c face", "- +"[step+1], "XYZ"[axis])
		}
	}
	return text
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
		all = append(all, notice{text: e.describeVoxel(p.hover.Hit), colour: kit.ColorMuted})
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
		v := viewEntryOf(e.scene.view)
		all = append(all, notice{strings.TrimSuffix(v.title+": "+v.legend, ": "), e.tip("view.draft").Shortcut + " goes back to the lit view.", kit.ColorAccent})
	}
	if traced, size := status.Traced, status.Size; traced.X > 0 && traced != size {
		all = append(all, notice{
			fmt.Sprintf("Upscaled %.2g×", float64(size.X)/float64(traced.X)),
			fmt.Sprintf("%d × %d rays make the %d × %d picture while anything moves. At rest it is traced in full.", traced.X, traced.Y, size.X, size.Y), kit.ColorMuted,
		})
	}
	progress := fmt.Sprintf("%d of %s", status.Samples, counted(status.Goal, "sample"))
	switch {
	case status.Loading && status.Stream.Queued > 0:
		progress = "Loading " + counted(status.Stream.Queued, "chunk")
	case status.Size.X > 0 && status.Size.X < e.scene.area.Dx()>>e.scene.shrink && !status.Full:
		progress = fmt.Sprintf("%d%% resolution", 100*status.Size.X/max(e.scene.area.Dx(), 1))
	case !status.Full:
		progress = "Moving"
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
