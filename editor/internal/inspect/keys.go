package inspect

import (
	"context"
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/animate"
)

const keyButtonWidth = 18 // units

// KeyedRow shows a property's row with a button after it, which keys its track at a frame or deletes the key there.
// It reports a click on that. A property that cannot be keyed has a gap instead.
func KeyedRow(p property.Property, t scene.Track, frame int, row func()) (clicked bool) {
	if scene.Keyable(p) != nil {
		Unkeyed(row)
		return false
	}
	_, here := t.KeyAt(frame)
	imgui.PushIDStr(p.Key)
	defer imgui.PopID()
	return keyButton(p.Title, len(t.Keys) > 0, here, frame, row)
}

// Unkeyed shows a row that lines up with those of [KeyedRow].
func Unkeyed(row func()) {
	kit.Narrowed(keyButtonWidth, row)
	imgui.Dummy(imgui.Vec2{X: kit.Px(keyButtonWidth), Y: imgui.FrameHeight()})
}

func keyButton(title string, animated, here bool, frame int, row func()) bool {
	kit.Narrowed(keyButtonWidth, row)
	from, to, clicked := kit.Blank("Key "+title, imgui.Vec2{X: kit.Px(keyButtonWidth), Y: imgui.FrameHeight()})
	middle, ink := imgui.Vec2{X: float32(int(to.X-kit.Px(6))) + 0.5, Y: float32(int((from.Y+to.Y)/2)) + 0.5}, kit.Faded(kit.ColorFaint, 0.85)
	if animated {
		ink = kit.ColorAccent
	}
	if imgui.IsItemHovered() {
		tip := kit.Tip{Title: fmt.Sprint("Key it at frame ", frame), Help: "Once it has a key, each change of it is keyed at the frame that shows."}
		if here {
			tip = kit.Tip{Title: fmt.Sprint("Delete its key at frame ", frame)}
		}
		kit.Tooltip(tip)
		ink = kit.ColorText
	}
	if list := imgui.WindowDrawList(); here {
		list.AddNgonFilled(middle, kit.Px(5.5), kit.Pack(ink), 4)
	} else {
		list.AddNgonV(middle, kit.Px(5), kit.Pack(ink), 4, kit.Px(1.3))
	}
	return clicked
}

// ToggleKey returns the label of a step, and its work, which deletes the keys of some lanes at the document's frame
// if the last of them has one, and else keys them all.
func ToggleKey(d *scene.Document, title string, lanes ...animate.Lane) (string, func(context.Context, *scene.Document) (*scene.Document, error)) {
	frame := d.Objects.Frame()
	if lanes[len(lanes)-1].Has(d, frame, frame) {
		return fmt.Sprintf("Delete the key of %s at frame %d", title, frame), func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
			return animate.DeleteKeys(ctx, d, lanes, frame, frame)
		}
	}
	return fmt.Sprintf("Key %s at frame %d", title, frame), func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
		return animate.Key(ctx, d, lanes)
	}
}

// KeyRow is [KeyedRow] for a property of the chosen objects, of which o is the last.
func (s *Objects) KeyRow(o *scene.Object, key string, row func()) {
	p, _ := o.Property(key) // the caller shows its row
	if KeyedRow(p, o.Tracks.Of(key), s.Ahead().Objects.Frame(), row) {
		s.toggleKey(p.Title, key)
	}
}

// poseKeyRow is [Objects.KeyRow] for a row of their pose.
func (s *Objects) poseKeyRow(o *scene.Object, row func()) {
	frame := s.Ahead().Objects.Frame()
	if _, here := o.KeyAt(frame); keyButton("Pose", len(o.Keys) > 0, here, frame, row) {
		s.toggleKey("the pose", "")
	}
}

func (s *Objects) toggleKey(title, key string) {
	var lanes []animate.Lane
	for _, id := range s.Selection.Objects() {
		lanes = append(lanes, animate.Lane{Object: id, Property: key})
	}
	label, work := ToggleKey(s.Ahead(), title, lanes...)
	s.Commit(label, func(ctx context.Context, d *scene.Document, _ func(float64)) (*scene.Document, error) {
		return work(ctx, d)
	}, nil)
}
