package lights

import (
	"fmt"
	"image"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// A grip is the drag of one of an area light's handles.
type grip struct {
	from  imgui.Vec2 // the pointer
	along imgui.Vec2 // the pixels that the handle moves for each voxel outwards
	size  float64    // voxels, at the start
}

// sizeHandles lets the edges of the chosen area light be dragged. It grows about its middle.
func (e *lights) sizeHandles() {
	p, one := e.Selection.Object(scene.Light)
	if !one {
		return
	}
	l := scene.LampOf(p)
	if l.Area.Shape == world.NoArea {
		return
	}
	across, up := l.Axes()
	for i, out := range []mgl64.Vec3{across, across.Mul(-1), up, up.Mul(-1)} {
		key := "width"
		if i >= 2 && l.Area.Shape == world.Rectangle {
			key = "height"
		}
		e.sizeHandle(fmt.Sprint("edge ", i), p, key, out)
	}
}

func (e *lights) sizeHandle(id string, p scene.Placed, key string, out mgl64.Vec3) {
	const radius, clearance = 7, 22 // units; a handle nearer the middle than that would cover the light's icon
	size, _ := scene.Light.Properties.Find(key)
	voxels := p.Get(key).Number()
	edge := out.Mul(voxels / 2).Add(p.InWorld.At)
	middle, _ := e.Stage.PixelOf(p.InWorld.At)
	at, ahead := e.Stage.PixelOf(edge)
	shows := image.Pt(int(at.X), int(at.Y)).In(e.Stage.Area.Inset(int(kit.Px(radius)))) && kit.PixelLength(at.Sub(middle)) > kit.Px(clearance)
	if !ahead || !shows && e.held != id {
		return
	}
	kit.Handle(id, at, radius, func() {
		half := kit.Px(3.5)
		if imgui.IsItemHovered() || imgui.IsItemActive() {
			half = kit.Px(5)
		}
		square := func(half float32, ink uint32) {
			imgui.WindowDrawList().AddRectFilled(at.Sub(imgui.Vec2{X: half, Y: half}), at.Add(imgui.Vec2{X: half, Y: half}), ink)
		}
		square(half+kit.Px(1.5), kit.Pack(kit.ColorChrome))
		square(half, kit.Pack(kit.ColorText))
		kit.Tooltip(kit.Tip{Title: "Drag to set the " + key, Help: fmt.Sprintf("It is %g voxels. Hold Shift for tenths.", voxels)})
		if imgui.IsItemActivated() {
			next, _ := e.Stage.PixelOf(edge.Add(out))
			e.grip, e.held = grip{imgui.MousePos(), next.Sub(at), voxels}, id
		}
		if !imgui.IsItemActive() {
			if e.held == id {
				e.held = ""
			}
			return
		}
		g, steps := e.grip, 1.0
		if e.Stage.Pointer.Shifted() {
			steps = 10
		}
		moved := imgui.MousePos().Sub(g.from)
		further := float64(moved.X*g.along.X+moved.Y*g.along.Y) / max(float64(g.along.X*g.along.X+g.along.Y*g.along.Y), 1e-6)
		wanted := size.Clamp(property.Number(max(math.Round((g.size+2*further)*steps), 1) / steps))
		if further != 0 && wanted != p.Get(key) {
			e.objects.Set(size, wanted)
		}
	})
}
