package stage

import (
	"fmt"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// A Guide gives the picture the shape of a render. The rest of the viewport is masked, and not merely dimmed,
// because the meter, the bloom and the vignette all go by the whole of a picture.
type Guide struct {
	Size   [2]int32        // of a render, in pixels
	In     map[string]bool // the ids of the workspaces that show it
	Thirds bool
}

// UsualRenderSize is that of a render until the user chooses another.
var UsualRenderSize = [2]int32{1920, 1080}

// Guided reports whether the frame guide is on.
func (s *Stage) Guided() bool { return s.Guide.In[s.panels.Workspace().ID] }

// RenderSize returns the pixels of a render from a camera that is a panorama or not. A panorama is twice as wide as it is high.
func (g *Guide) RenderSize(panorama bool) image.Point {
	if width := int(g.Size[0]); panorama {
		return image.Pt(width, max(width/2, 1))
	}
	return image.Pt(int(g.Size[0]), int(g.Size[1]))
}

// FitInto gives the viewport its pixels of the window, and the picture its place in them.
func (s *Stage) FitInto(room image.Rectangle) {
	s.Room, s.Area = room, room
	panorama := s.Camera().Panorama
	if !s.Guided() && !panorama || room.Empty() {
		return
	}
	shape, most := s.Guide.RenderSize(panorama), room.Inset(int(kit.Px(6))).Size()
	scale := min(float64(most.X)/float64(shape.X), float64(most.Y)/float64(shape.Y))
	size := image.Pt(max(int(scale*float64(shape.X)+0.5), 1), max(int(scale*float64(shape.Y)+0.5), 1))
	corner := room.Min.Add(room.Size().Sub(size).Div(2))
	s.Area = image.Rectangle{corner, corner.Add(size)}
}

// DrawFrame draws the guide's edge, its size and its thirds.
func (s *Stage) DrawFrame() {
	if s.Area == s.Room {
		return
	}
	list, from, to, thin := imgui.BackgroundDrawList(), s.PixelAt(0, 0), s.PixelAt(1, 1), max(float32(int(kit.Scale())), 1)
	edge := imgui.Vec2{X: thin, Y: thin}
	list.AddRectFilled(from.Sub(edge), to.Add(edge), kit.Pack(kit.ColorFaint)) // the picture will cover all but its rim
	if !s.Guided() {
		return
	}
	size := s.Guide.RenderSize(s.Camera().Panorama)
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	label := fmt.Sprintf("%d × %d", size.X, size.Y)
	room, gap := imgui.CalcTextSize(label), kit.Px(5)
	for _, at := range []imgui.Vec2{{X: from.X, Y: to.Y + gap}, {X: to.X + 2*gap, Y: to.Y - room.Y}} {
		if image.Pt(int(at.X+room.X), int(at.Y+room.Y)).In(s.Room) {
			list.AddTextVec2(at, kit.Pack(kit.ColorMuted), label)
			break
		}
	}
	if s.Guide.Thirds {
		s.drawThirds(thin)
	}
}

func (s *Stage) drawThirds(thin float32) {
	list, end := s.Canvas()
	defer end()
	for _, share := range []float64{1.0 / 3, 2.0 / 3} {
		for _, line := range [][2]imgui.Vec2{{s.PixelAt(share, 0), s.PixelAt(share, 1)}, {s.PixelAt(0, share), s.PixelAt(1, share)}} {
			list.AddLineV(line[0], line[1], kit.Pack(kit.Faded(kit.ColorChrome, 0.25)), 3*thin)
			list.AddLineV(line[0], line[1], kit.Pack(kit.Faded(kit.ColorText, 0.6)), thin)
		}
	}
}
