// Package room gathers a part of a cave into one object, which can then be moved, turned and copied like any other.
//
// [Make] lifts what is there out of the rock's layers, and [Keep] does so for each later stroke. Passages
// follow a room in package objects, as that is where it is moved.
//
// A stroke is given to its room as it is made, because gathering before a move would sweep up whatever the room had been put down on.
// A room's chamber is carved where it was made and then posed, by the same map as its sculpting, so the paint fits the walls in any pose.
package room

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/carve"
	"karst/scene/posed"
	"karst/tools/objects"
	"karst/world"
	"karst/world/layers"
)

// A Site is what a room is made of: a chamber with what is about it, or else all in a box, natural cave included.
type Site struct {
	Chamber scene.ID
	Box     world.Box
}

// margin is the voxels of rock about a chamber that belong to its room, for the paint on its walls.
const margin = 8

// ErrNothing is the error for a box that holds no part of a room.
var ErrNothing = errors.New("there is nothing in that box to make a room of: no cave, sculpting or objects")

// Make returns the document with a new room, and its id. The world looks just the same. With an error, which can be shown as it is, it returns d.
func Make(ctx context.Context, d *scene.Document, store *world.Store, site Site) (*scene.Document, scene.ID, error) {
	sunk := sinkTunnels(ctx, store, d)
	m := &maker{d: sunk, store: store, w: sunk.World, objects: sunk.Objects}
	next, err := m.make(ctx, site)
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return d, 0, err
	}
	return next, m.room.ID, nil
}

type maker struct {
	d     *scene.Document
	store *world.Store

	box     world.Box
	origin  world.Pos
	room    scene.Object
	w       *world.World  // so far
	objects scene.Objects // so far
	lifted  world.Sculpt
	dug     world.Sculpt // by the room's own tunnels
}

func (m *maker) make(ctx context.Context, site Site) (*scene.Document, error) {
	if err := m.survey(ctx, site); err != nil {
		return nil, err
	}
	m.room = scene.NewRoom(m.origin, m.box)
	m.room.Name, m.room.Isolated = m.objects.FreeName(m.room.Name), m.objects.Isolating()
	m.objects = m.objects.With(m.room)
	if err := m.lift(ctx, site.Chamber == 0); err != nil {
		return nil, err
	}
	var layer int
	m.w, layer = roomLayer(m.w, m.box)
	if err := m.gather(ctx, site.Chamber, layer); err != nil {
		return nil, err
	}
	if m.lifted.Empty() && m.objects.CountChildren(m.room.ID) == 0 {
		return nil, ErrNothing
	}
	sculpting := newSculpting(m.objects, m.room.ID, m.w.Layers[layer].ID)
	sculpting = scene.WithSculpt(sculpting, m.objects.Place(&sculpting).Map().Inverse().Sculpt(m.lifted))
	m.objects = m.objects.With(sculpting)
	m.join(sculpting.Layer)
	next, err := m.d.WithWorld(m.w).WithObjects(ctx, m.objects, nil)
	if err != nil {
		return nil, err
	}
	// The layers may have taken turns, as when a passage cut through a wall that was built by hand. What that hid or showed is put right.
	reach := m.box.Union(objects.Bounds(next.Objects, []scene.ID{m.room.ID})).Grow(margin)
	return give(ctx, next, m.room.ID, difference(ctx, m.store, next.World, m.d.World, chunksOf(reach)), 0)
}

// survey finds the box and the origin.
func (m *maker) survey(ctx context.Context, site Site) (err error) {
	m.box = site.Box
	if site.Chamber != 0 {
		if err := m.surveyChamber(ctx, site.Chamber); err != nil {
			return err
		}
	}
	switch size := m.box.Size(); {
	case m.box.Empty():
		return errors.New("choose a chamber, or select a box, to make a room of")
	case max(size[0], size[1], size[2]) > scene.MaxRoom:
		return fmt.Errorf("a room is at most %d voxels long, and this would be %d; select a smaller box", scene.MaxRoom, max(size[0], size[1], size[2]))
	}
	middle := mgl64.Vec3(m.box.Min.Point()).Add(m.box.Max.Point()).Mul(0.5)
	if other, inside := m.objects.RoomAt(middle); inside {
		return fmt.Errorf("that is in the %s already; ungroup it to make another there", other.Label())
	}
	if site.Chamber == 0 {
		m.origin = world.PosAt(objects.Foot(m.box))
		rock := newField(world.View{World: m.w, Store: m.store}.Chunk)
		up := m.d.Globe().UpStep(middle)
		for axis, way := range up {
			if up[2] != 1 { // the foot is on another side of the box
				m.origin[axis] = [...]int32{m.box.Max[axis] - 1, int32(math.Floor(middle[axis])), m.box.Min[axis]}[way+1]
			}
		}
		for p := m.origin; m.box.Contains(p); p = p.Add(up) {
			if !rock.has(p) {
				m.origin = p
				break
			}
		}
	}
	return nil
}

func (m *maker) surveyChamber(ctx context.Context, id scene.ID) error {
	p, err := objects.Editable(m.d, id)
	switch {
	case err != nil:
		return err
	case p.Kind != scene.Tunnel || !objects.InSight(m.d, p):
		return fmt.Errorf("%s is not a chamber that shows; choose one, or select a box", p.Label())
	case m.objects.RoomOf(p.Object) != nil:
		return fmt.Errorf("%s is in the %s already", p.Label(), m.objects.RoomOf(p.Object).Label())
	}
	t := scene.TunnelOf(p)
	air, err := dugBy(ctx, t)
	if err != nil {
		return err
	}
	m.box = posed.Bounds(air).Grow(margin)
	m.origin = world.PosAt(carve.FloorOf(t, t.Points[0]).Add(mgl64.Vec3{0.5, 0.5, 0.5}))
	m.takeInAlcoves()
	return nil
}

func dugBy(ctx context.Context, t world.Tunnel) (world.Sculpt, error) {
	return carve.Again(ctx, world.Sculpt{}, []world.Tunnel{t}, [][2]world.Tunnel{{{}, t}}, nil)
}

// takeInAlcoves moves each face of the box out past what was dug through it by hand, unless that goes on, as a passage does.
func (m *maker) takeInAlcoves() {
	const deepest = 48 // voxels
	var byHand []world.Sculpt
	for _, l := range m.w.Layers {
		if l.TakesStrokes() {
			byHand = append(byHand, l.Sculpt)
		}
	}
	holes := holesOf(byHand...)
	cuts := func(slice world.Box) bool {
		for corner := range bricksOf(slice) {
			in := slice.Mask(corner)
			if in.And(holes.brick(corner).Solid()); !in.Empty() {
				return true
			}
		}
		return false
	}
	for _, step := range world.Faces {
		axis := slices.IndexFunc(step[:], func(c int32) bool { return c != 0 })
		slice := m.box
		if step[axis] > 0 {
			slice.Min[axis] = slice.Max[axis] - 1
		} else {
			slice.Max[axis] = slice.Min[axis] + 1
		}
		depth := 0
		for ; depth < deepest && cuts(slice); depth++ {
			slice = slice.Moved(step)
		}
		for i := 0; i < margin && depth > 0 && depth < deepest; i++ {
			m.box = m.box.Union(slice)
			slice = slice.Moved(step)
		}
	}
}

// lift takes the strokes in the box out of their layers and, if natural, the cave that the ground has there.
func (m *maker) lift(ctx context.Context, natural bool) error {
	ground, stack := groundOf(m.w, m.box), slices.Clone(m.w.Layers)
	var cave hollow
	if natural && ground >= 0 {
		beneath := slices.DeleteFunc(slices.Clone(stack[:ground+1]), func(l world.Layer) bool { return l.Holds != "" })
		var err error
		if cave, err = hollowOf(ctx, world.View{World: m.w.WithLayers(beneath), Store: m.store}, m.box); err != nil {
			return err
		}
	}
	m.lifted = cave.itself
	for i := ground + 1; i < len(stack); i++ {
		if stack[i].TakesStrokes() {
			var taken world.Sculpt
			taken, stack[i].Sculpt = split(stack[i].Sculpt, chunksOf(m.box), m.box.Mask)
			m.lifted = m.lifted.Then(taken)
		}
	}
	was := m.w
	m.w = plugged(m.w.WithLayers(stack), ground, cave.plug)
	for i, l := range stack {
		if l.Sculpt.Empty() && !was.Layers[i].Sculpt.Empty() {
			m.w = layers.Remove(m.w, l.ID)
		}
	}
	return nil
}

// gather puts the objects in the box into the room, with its prefabs over the layer of its sculpting.
func (m *maker) gather(ctx context.Context, chamber scene.ID, layer int) error {
	for _, o := range m.members(0, chamber) {
		member := *o
		member.Repose(func(pose scene.Pose) scene.Pose { return m.objects.PoseOf(o.Parent).Times(pose).Under(m.room.Pose) })
		member.Parent = m.room.ID
		m.objects = m.objects.With(member)
	}
	for o := range m.objects.Below(m.room.ID) {
		switch p := m.objects.Place(o); {
		case o.Kind == scene.Tunnel:
			t := scene.TunnelOf(p)
			air, err := dugBy(ctx, t)
			if err != nil {
				return err
			}
			if p.Shown {
				m.dug = m.dug.Then(air)
			}
			if t.Pin == nil && m.objects.CountChildren(o.ID) == 0 {
				m.objects = m.objects.With(scene.Pinned(p, m.objects.PoseOf(o.Parent), m.origin))
			}
		case o.Kind == scene.Prefab && objects.InSight(m.d, p) && m.w.LayerIndex(o.Layer) < layer:
			var over int
			m.w, over = objects.LayerFrom(m.w, layer, o.Kind)
			raised := *o
			raised.Layer = m.w.Layers[over].ID
			m.objects = m.objects.With(raised)
		}
	}
	return nil
}

// members returns the objects under a parent that go into the room. A group goes whole if all in it is in the box, and else gives up what is.
func (m *maker) members(parent, chamber scene.ID) (found []*scene.Object) {
	for o := range m.d.Objects.Children(parent) {
		p, err := objects.Editable(m.d, o.ID)
		if err != nil || o.Kind == scene.Room || o.Kind == scene.Sculpting {
			continue
		}
		inner := m.members(o.ID, chamber)
		whole := !slices.ContainsFunc(inner, func(c *scene.Object) bool { return c.Parent != o.ID }) && len(inner) == m.d.Objects.CountChildren(o.ID)
		if o.ID == chamber || o.Kind == scene.Group && len(inner) > 0 && whole || (o.Kind != scene.Group || len(inner) == 0 && whole) && m.inBox(p) {
			inner = []*scene.Object{o}
		}
		found = append(found, inner...)
	}
	return found
}

func (m *maker) inBox(p scene.Placed) bool {
	if p.Kind == scene.Tunnel {
		t := scene.TunnelOf(p)
		return !slices.ContainsFunc(t.Points, func(point world.TunnelPoint) bool { return point.Tie != 0 || !m.box.Contains(world.PosAt(point.At)) })
	}
	at := mgl64.Vec3(p.InWorld.At)
	if bounds := p.Bounds(); p.Kind.Stamp != nil {
		at = mgl64.Vec3(bounds.Min.Point()).Add(bounds.Max.Point()).Mul(0.5)
	}
	return m.box.Contains(world.PosAt(at))
}

// join ties the points of the tunnels that come into the room, and gives each other way in a doorway.
func (m *maker) join(sculpting world.LayerID) {
	air := holesOf(m.lifted, m.dug)
	var doorways []scene.Object
	var tunnels []world.Sculpt
	for o := range m.objects.OfKind(scene.Tunnel) {
		p := m.objects.Place(o)
		if m.objects.RoomOf(o) != nil {
			continue
		}
		t, tied := scene.TunnelOf(p), false
		for i, point := range t.Points {
			if m.box.Contains(world.PosAt(point.At)) && m.objects.Get(scene.ID(point.Tie)) == nil && !t.Dormant() {
				t.Points[i].Tie, tied = uint64(m.room.ID), tied || air.has(world.PosAt(point.At))
			}
		}
		m.objects = m.objects.With(scene.WithTunnel(p, t))
		if tied || !p.Shown || !carve.Bounds(t).Overlaps(m.box) {
			continue
		}
		if spot, passes := passingSpot(t, m.origin, air); passes {
			doorways = append(doorways, newDoorway(m.room.ID, t, spot))
		}
	}
	for _, l := range m.w.Layers {
		if holds(l, scene.Tunnel) && !l.Hidden {
			tunnels = append(tunnels, l.Sculpt)
		}
	}
	rock, bored := newField(world.View{World: m.d.World, Store: m.store}.Chunk), holesOf(tunnels...)
	open := openings(m.box, air, func(p world.Pos) bool { return !rock.has(p) && !bored.has(p) })
	for _, o := range append(doorways, doorwaysAt(m.d.Globe(), m.room.ID, open)...) {
		m.w, o.Layer = doorwayLayer(m.w, m.box, sculpting)
		o.Name = m.objects.FreeName(o.Name)
		m.objects = m.objects.With(o)
	}
}
