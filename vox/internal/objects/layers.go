package objects

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"karst/scene"
	"karst/scene/stamp"
	"karst/vox/internal/format"
	"karst/vox/internal/grid"
	"karst/vox/internal/origin"
	"karst/world"
	"karst/world/layers"
)

// HasName is false of the spare layers that MagicaVoxel puts in every file.
func HasName(id int32, l format.Layer) bool { return l.Name != "" && l.Name != strconv.Itoa(int(id)) }

// LayerName returns what a layer of a file is called in a world.
func LayerName(id int32, l format.Layer) string {
	switch {
	case id == format.NoLayer:
		return "Model"
	case !HasName(id, l):
		return fmt.Sprint("Layer ", id)
	}
	return l.Name
}

// Stack returns a world with the file's materials and its layers, still empty, and puts each prefab on one.
// The prefabs must have their voxels.
//
// In a file the order of objects decides an overlap, and in a world the order of layers comes first. So layers are
// stacked by their last object. Where an object must still win over one on a higher layer, it gets a second layer
// above that, which an export joins to the first again.
func (s *Scene) Stack(ctx context.Context) (*world.World, error) {
	var prefabs []*Object
	for i := range s.Objects {
		if s.Objects[i].Prefab != nil {
			prefabs = append(prefabs, &s.Objects[i])
		}
	}
	slices.SortFunc(prefabs, func(a, b *Object) int { return cmp.Compare(a.Order, b.Order) })
	last := map[int32]int64{}
	for id, l := range s.file.Layers {
		if HasName(id, l) {
			last[id] = 0 // it arrives even if it is empty
		}
	}
	for _, o := range prefabs {
		if !o.Concealed || last[o.FileLayer] == 0 {
			last[o.FileLayer] = o.Order
		}
	}
	ids := slices.SortedFunc(maps.Keys(last), func(a, b int32) int { return cmp.Or(cmp.Compare(last[a], last[b]), cmp.Compare(a, b)) })
	ids, levelOf, err := s.levelled(ctx, prefabs, ids)
	if err != nil {
		return nil, err
	}
	levels := map[int]bool{} // whether it has objects
	for level, id := range ids {
		if last[id] == 0 {
			levels[level] = false
		}
	}
	for _, level := range levelOf {
		levels[level] = true
	}
	const mostLayers = 2048
	if len(levels) > mostLayers {
		return nil, &format.TooRichError{Reason: "its layers overlap in too many ways"}
	}
	w, layerAt := world.New(), map[int]world.LayerID{}
	w.Materials = append(w.Materials, s.Extras.Materials[1:]...)
	s.Origin.Layers = maps.Clone(s.Extras.Layers)
	for _, level := range slices.Sorted(maps.Keys(levels)) {
		id := ids[level%len(ids)]
		l := world.Layer{Name: LayerName(id, s.file.Layers[id]), Hidden: s.file.Layers[id].Hidden, Locked: s.Extras.Layers[id].On(format.LockedKey)}
		if _, first := levels[level%len(ids)]; first && level >= len(ids) {
			l.Name += " (overlaps)"
		}
		if levels[level] {
			l.Holds = scene.Prefab.Name
		}
		w, layerAt[level] = layers.Insert(w, 0, l)
		top := &w.Layers[len(w.Layers)-1]
		top.Foreign = origin.Text(origin.Layer{Name: top.Name, ID: id, Own: s.Extras.Layers[id]})
		delete(s.Origin.Layers, id)
	}
	for i, o := range prefabs {
		o.Layer = layerAt[levelOf[i]]
	}
	return w, nil
}

// levelled is [Scene.levels] for layers in the given order or, if that splits some and it helps, with those on top.
func (s *Scene) levelled(ctx context.Context, prefabs []*Object, ids []int32) ([]int32, []int, error) {
	levels, err := s.levels(ctx, prefabs, ids)
	if err != nil || len(levels) == 0 || slices.Max(levels) < len(ids) {
		return ids, levels, err
	}
	highest := map[int32]int{}
	for i, o := range prefabs {
		highest[o.FileLayer] = max(highest[o.FileLayer], levels[i])
	}
	raised := slices.Clone(ids)
	slices.SortStableFunc(raised, func(a, b int32) int { return cmp.Compare(highest[a], highest[b]) })
	again, err := s.levels(ctx, prefabs, raised)
	if err != nil || slices.Max(again) < len(ids) {
		return raised, again, err
	}
	return ids, levels, nil
}

// levels returns the height of each prefab's layer: its home, or that plus a multiple of the number of homes.
func (s *Scene) levels(ctx context.Context, prefabs []*Object, ids []int32) ([]int, error) {
	home := map[int32]int{}
	for level, id := range ids {
		home[id] = level
	}
	levels := make([]int, len(prefabs))
	var shown []int
	for i, o := range prefabs {
		if levels[i] = home[o.FileLayer]; !o.Concealed && !s.file.Layers[o.FileLayer].Hidden {
			shown = append(shown, i)
		}
	}
	if slices.IsSortedFunc(shown, func(a, b int) int { return cmp.Compare(levels[a], levels[b]) }) {
		return levels, nil
	}
	pile := pile{sheets: map[world.Pos]map[int]*world.Chunk{}}
	for _, i := range shown {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var err error
		if levels[i], err = pile.add(s, prefabs[i], levels[i], len(home)); err != nil {
			return nil, err
		}
	}
	return levels, nil
}

// A pile is the prefabs that have been given a level. Those that stand still are known by their voxels, and those that move by all that they sweep.
type pile struct {
	sheets        map[world.Pos]map[int]*world.Chunk // by chunk and level
	still, moving []swept
	compared      int
}

type swept struct {
	box   world.Box
	level int
}

// add returns the lowest of level, level+step and so on at which a prefab wins over all before it.
func (p *pile) add(s *Scene, o *Object, level, step int) (int, error) {
	const mostCompared = 1 << 27
	box, floor, rivals := s.sweep(o), 0, [][]swept{p.moving}
	if o.Moves {
		rivals = append(rivals, p.still)
	}
	for _, some := range rivals {
		if p.compared += len(some); p.compared > mostCompared {
			return 0, &format.TooRichError{Reason: "too many of its objects move"}
		}
		for _, other := range some {
			if other.level > floor && other.box.Overlaps(box) {
				floor = other.level
			}
		}
	}
	voxels := map[world.Pos]*world.Chunk{}
	if !o.Moves {
		st, err := stamp.New(scene.PlacementOf(s.place(o)))
		if err != nil {
			return 0, &format.TooRichError{Reason: err.Error()}
		}
		for at, part := range st.Chunks() {
			voxels[at] = st.Patch(part).Solid
			for other, sheet := range p.sheets[at] {
				if other > max(floor, level) && grid.Differing(voxels[at], sheet) != nil {
					floor = other
				}
			}
		}
	}
	if floor > level {
		level += (floor - level + step - 1) / step * step
	}
	for at, c := range voxels {
		if p.sheets[at] == nil {
			p.sheets[at] = map[int]*world.Chunk{}
		}
		p.sheets[at][level] = world.Patch{Solid: c}.Over(p.sheets[at][level])
	}
	if o.Moves {
		p.moving = append(p.moving, swept{box, level})
	} else {
		p.still = append(p.still, swept{box, level})
	}
	return level, nil
}

// place returns an object as it stands at frame 0.
func (s *Scene) place(o *Object) scene.Placed {
	p := scene.Placed{Object: &o.Object, InWorld: o.Pose}
	for o.above >= 0 {
		o = &s.Objects[o.above]
		p.InWorld = o.Pose.Times(p.InWorld)
	}
	return p
}

// sweep returns a box about a prefab at every frame.
func (s *Scene) sweep(o *Object) (box world.Box) {
	for _, frame := range o.Prefab.Frames() {
		box = box.Union(frame.Canvas)
	}
	for ; ; o = &s.Objects[o.above] {
		moved := boxAt(box, o.Pose)
		for i, key := range o.Keys {
			glided := key.Pose
			glided.At = o.Keys[min(i+1, len(o.Keys)-1)].Pose.At
			moved = moved.Union(boxAt(box, key.Pose)).Union(boxAt(box, glided))
		}
		if box = moved; o.above < 0 {
			return box
		}
	}
}

func boxAt(b world.Box, p scene.Pose) (moved world.Box) {
	t, _ := Nearest(p)
	for axis, from := range t.From {
		one, other := t.Move[axis]+int64(t.Sign[axis])*int64(b.Min[from]), t.Move[axis]+int64(t.Sign[axis])*int64(b.Max[from])
		moved.Min[axis], moved.Max[axis] = int32(max(min(one, other), -world.Limit)), int32(min(max(one, other), world.Limit))
	}
	return moved
}
