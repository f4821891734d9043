package workpiece

import (
	"context"
	"fmt"
	"maps"
	"sync"

	"karst/scene"
	"karst/scene/stamp"
	"karst/tools/objects"
	"karst/world"
)

// Model returns a world of one copy alone, as [Square] has it. The edit goes to its model's present frame, and so to every linked copy.
func Model(d *scene.Document, id scene.ID) (*Piece, error) {
	p, err := objects.EditableModel(d, id)
	if err != nil {
		return nil, err
	}
	if !objects.InSight(d, p) {
		return nil, fmt.Errorf("%s is hidden; show it to edit it", p.Label())
	}
	at := Square(p)
	m := &model{
		copy: newLoneCopy(at), mapping: mappingOf(at), object: p, from: d,
		last: state{finished: map[world.Pos]*world.Chunk{}, voxels: at.Prefab.Voxels, document: d},
	}
	w := d.World.WithLayers(nil).Push(world.Layer{Name: p.Name, Generator: m.copy}).Push(world.Layer{Name: p.Name})
	// A store of its own leaves the picture's chunks in theirs.
	m.store = world.NewStore(world.StoreOptions{})
	return &Piece{From: d, View: world.View{World: w, Store: m.store}, Layer: 1, Object: p, finish: m.finish}, nil
}

// A loneCopy stamps a placement a chunk at a time, so that a stroke pays only for the chunks that it reads.
type loneCopy struct {
	bounds world.Box
	stamp  func() (stamp.Stamp, error)
	whole  func() (world.Sculpt, error)
}

func newLoneCopy(at world.Placement) *loneCopy {
	if at.Prefab.Voxels.Empty() {
		return new(loneCopy)
	}
	return &loneCopy{
		bounds: stamp.Reach(at),
		stamp:  sync.OnceValues(func() (stamp.Stamp, error) { return stamp.New(at) }),
		whole:  sync.OnceValues(func() (world.Sculpt, error) { return stamp.Over(world.Sculpt{}, at) }),
	}
}

func (*loneCopy) Spec() world.GeneratorSpec           { return world.GeneratorSpec{Name: "model"} }
func (c *loneCopy) Bounds() (world.Box, bool)         { return c.bounds, true }
func (c *loneCopy) Untouched(key world.ChunkKey) bool { return !c.bounds.Overlaps(key.Box()) }

// Generate gives nothing for a model that cannot be stamped at its own size. The result of any edit then says why.
func (c *loneCopy) Generate(key world.ChunkKey) world.Patch {
	if c.Untouched(key) {
		return world.Patch{}
	}
	if key.Level > 0 {
		all, _ := c.whole()
		return all.Patch(key)
	}
	st, err := c.stamp()
	if err != nil {
		return world.Patch{}
	}
	return st.Patch(key.Box())
}

type model struct {
	from    *scene.Document
	object  scene.Placed
	copy    *loneCopy
	mapping mapping
	store   *world.Store
	copies  []scene.ID
	last    state
}

// A state is the last result, from which the next is worked out.
type state struct {
	edits    world.Sculpt
	finished map[world.Pos]*world.Chunk // of the world, wherever there have been edits
	voxels   world.Sculpt
	document *scene.Document
}

// maxGrowth is the most chunks that an edit may add voxels in. It spares the work of one that no model could hold.
const maxGrowth = 8 * stamp.MaxBricks / world.ChunkBricks

func (m *model) finish(ctx context.Context, edited *world.World) (*scene.Document, error) {
	next := m.last
	next.edits = edited.Layers[1].Sculpt
	changed, err := m.changedChunks(next.edits)
	if err != nil {
		return nil, err
	}
	finished := map[world.Pos]*world.Chunk{}
	for _, key := range changed {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		was, known := m.last.finished[key.Pos]
		if !known {
			was = m.store.Chunk(edited.WithLayers(edited.Layers[:1]), key)
		}
		finished[key.Pos] = m.store.Chunk(edited, key)
		next.voxels = m.carried(next.voxels, key, was, finished[key.Pos])
	}
	if next.document, err = m.documentWith(ctx, next.voxels, edited.Materials); err != nil {
		return nil, err
	}
	maps.Copy(next.finished, finished)
	m.last = next
	return next.document, nil
}

func (m *model) changedChunks(edits world.Sculpt) (keys []world.ChunkKey, err error) {
	if m.copy.stamp != nil {
		if _, err := m.copy.stamp(); err != nil {
			return nil, err
		}
	}
	grown := 0
	for chunk := range edits.ChangedSince(m.last.edits) {
		key := world.ChunkKey{Pos: chunk}
		if edits.Patch(key).Solid != nil {
			grown++
		} else if m.copy.Untouched(key) && m.last.finished[chunk] == nil {
			continue
		}
		keys = append(keys, key)
	}
	if grown > maxGrowth {
		return nil, fmt.Errorf("%q would be %w: a model holds about as much as a cube of 512 voxels", m.object.Name, stamp.ErrTooLarge)
	}
	return keys, nil
}

// carried returns the model's voxels with what changed in one chunk of the world.
func (m *model) carried(voxels world.Sculpt, key world.ChunkKey, was, is *world.Chunk) world.Sculpt {
	type dense = [world.BrickVoxels]world.MaterialID
	bricks := map[world.Pos]*dense{} // of the model, by their places in bricks
	var before, after dense
	var into *dense
	var intoAt world.Pos
	for i := range differing(was, is) {
		was.Brick(i).Unpack(&before)
		is.Brick(i).Unpack(&after)
		corner := key.Corner().Add(world.BrickCorner(i))
		for n := range int32(world.BrickVoxels) {
			if before[n] == after[n] {
				continue
			}
			p := m.mapping.toModel(corner.Add(world.Pos{n & 7, n >> 3 & 7, n >> 6}))
			if at := p.Shr(world.BrickShift); into == nil || at != intoAt {
				if into, intoAt = bricks[at], at; into == nil {
					into = new(dense)
					voxels.Patch(world.ChunkAt(p, 0)).Solid.Brick(world.BrickIndex(p)).Unpack(into)
					bricks[at] = into
				}
			}
			into[p.InBrick()] = after[n]
		}
	}
	chunks := map[world.Pos]*world.Builder{}
	for at, brick := range bricks {
		p := at.Shl(world.BrickShift)
		chunk := world.ChunkAt(p, 0)
		if chunks[chunk.Pos] == nil {
			edit := voxels.Patch(chunk).Solid.Edit()
			chunks[chunk.Pos] = &edit
		}
		chunks[chunk.Pos].Set(world.BrickIndex(p), world.NewBrick(brick))
	}
	for at, edit := range chunks {
		voxels = voxels.With(at, world.Patch{Solid: edit.Chunk()})
	}
	return voxels
}

// documentWith stamps from the last result, which differs least.
func (m *model) documentWith(ctx context.Context, voxels world.Sculpt, table world.Materials) (*scene.Document, error) {
	d := m.last.document
	if voxels == m.last.voxels {
		return d, nil
	}
	if alike(voxels, m.object.Prefab.Frame(m.object.ModelFrame).Voxels) {
		return m.from, nil
	}
	if m.copies == nil {
		m.copies = objects.Copies(d.Objects, m.object.Prefab)
	}
	s, edited := d.Objects, objects.WithVoxels(m.object.Prefab, m.object.ModelFrame, voxels)
	for _, id := range m.copies {
		o := *s.Get(id)
		o.Prefab = edited
		s = s.With(o)
	}
	return d.WithWorld(d.World.WithMaterials(table)).WithObjects(ctx, s, nil)
}

func alike(a, b world.Sculpt) bool {
	for chunk := range a.ChangedSince(b) {
		if key := (world.ChunkKey{Pos: chunk}); !a.Patch(key).Solid.Equal(b.Patch(key).Solid) {
			return false
		}
	}
	return true
}
