package objects

import (
	"maps"
	"math"
	"slices"

	"karst/scene"
	"karst/vox/internal/format"
	"karst/vox/internal/origin"
	"karst/world"
)

// needsNode is true of a camera that is more than a slot can hold.
func (l *Layout) needsNode(o *scene.Object) bool {
	return !l.Flat && (o.Parent != 0 || o.Hidden || o.Locked || o.Animated() || o.Get("look").String() != "" || l.Document.Objects.CountChildren(o.ID) > 0)
}

// cameraSlots returns a file's, and the one that each camera has, if it has one. A camera keeps the slot that it came in.
func (l *Layout) cameraSlots(shift world.Pos) (list []format.CameraSlot, slotOf map[scene.ID]int32) {
	all, slots := l.Document.Objects, map[int32]format.Attributes{}
	slotOf = map[scene.ID]int32{}
	seat := func(o *scene.Object, id int32, given format.Attributes) {
		p := all.Place(o)
		p.InWorld = scene.PoseAt(shift.Point()).Times(p.InWorld)
		c, slot := scene.CameraOf(p), format.CameraSlot{ID: id, Attributes: given}
		if slices.ContainsFunc(c.Target[:], func(v float64) bool { return !(math.Abs(v) <= world.Limit) }) {
			return
		}
		if was, saved := slot.Camera(); !saved || !SameCamera(was, c) {
			slot = slot.With(c)
		}
		slots[id], slotOf[o.ID] = slot.Attributes.Switched(format.RiderKey, l.needsNode(o)), id
	}
	var waiting []*scene.Object
	for o := range all.OfKind(scene.Camera) {
		if record := origin.OfObject(o.Foreign); record.Known && record.Name == "" && slots[record.ID] == nil {
			seat(o, record.ID, record.Own)
		} else {
			waiting = append(waiting, o)
		}
	}
	for id := int32(0); id < format.CameraSlots && len(waiting) > 0; id++ {
		if slots[id] == nil {
			record := origin.OfObject(waiting[0].Foreign)
			if record.Name != "" {
				record.Own = nil
			}
			seat(waiting[0], id, record.Own)
			waiting = waiting[1:]
		}
	}
	for id, spare := range l.Origin.Cameras {
		if slots[id] == nil {
			slots[id] = spare
		}
	}
	for _, id := range slices.Sorted(maps.Keys(slots)) {
		list = append(list, format.CameraSlot{ID: id, Attributes: slots[id]})
	}
	return list, slotOf
}

// SameCamera reports whether two cameras have one name and one view, to the six places that a file has.
func SameCamera(a, b world.Camera) bool {
	reach := 1.0
	for axis := range a.Eye {
		reach = max(reach, math.Abs(a.Eye[axis]-a.Target[axis]))
	}
	near := func(x, y float64) bool { return math.Abs(x-y) < 1e-5+reach*1e-7 }
	return a.Name == b.Name && a.Panorama == b.Panorama && (a.Panorama || a.Orthographic == b.Orthographic) && a.Upright == b.Upright &&
		near(a.FOV, b.FOV) && near(math.Remainder(a.Roll-b.Roll, 360), 0) && slices.EqualFunc(a.Shift[:], b.Shift[:], near) &&
		slices.EqualFunc(a.Eye[:], b.Eye[:], near) && slices.EqualFunc(a.Target[:], b.Target[:], near)
}
