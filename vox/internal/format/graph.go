package format

import "karst/world"

// An Instance is one showing of a model: one path from the root to a shape.
type Instance struct {
	Model     Model
	Transform Transform
	Box       world.Box // the cells the model covers
	Layer     int32     // the innermost layer on its path, a hidden one before any other
	Hidden    bool      // by a node on its path; the layer may hide it too
	Copy      bool      // an earlier instance shows the same model
}

// Instances returns those with voxels, depth first. It first works out what they
// would cost, in one visit to each node, and refuses a scene over the limits.
func (f *File) Instances() ([]Instance, error) {
	w := walker{File: f, costs: make([]cost, len(f.nodes)), layers: map[int32]bool{}}
	w.used, w.shown = make([]bool, len(f.Models)), make([]bool, len(f.Models))
	start := Instance{Transform: Identity, Layer: NoLayer}
	if len(f.nodes) == 0 {
		if len(f.Models) == 0 {
			return nil, nil
		}
		err := w.show(int32(f.frame), start)
		return w.found, err
	}
	root := f.byID[0]
	total, err := w.measure(root, 0)
	if err != nil {
		return nil, err
	}
	if copied := total.voxels - w.originals.voxels; copied > maxCopiedVoxels {
		return nil, OverLimit("linked copies add %d voxels, and the limit is %d", copied, maxCopiedVoxels)
	}
	if copied := total.bricks - w.originals.bricks; copied > maxCopiedBricks {
		return nil, OverLimit("linked copies reach up to %d blocks of 8x8x8, and the limit is %d", copied, maxCopiedBricks)
	}
	if w.reached < len(f.nodes) {
		f.Warn("Nodes that are not part of the scene were ignored.")
	}
	w.found = make([]Instance, 0, total.instances)
	if err := w.walk(f.nodes[root], start); err != nil {
		return nil, err
	}
	return w.found, checkScatter(w.found)
}

// Reach returns the most of the world's chunks that a model in a box can have voxels in.
func Reach(box world.Box, voxels int64) int64 {
	chunks := box.Coarsen(world.ChunkShift).Size()
	return min(voxels, int64(chunks[0]*chunks[1]*chunks[2]))
}

// checkScatter refuses a few voxels spread so thinly that the world around them would fill memory.
func checkScatter(instances []Instance) error {
	var reach int64
	copied := map[[4]int32]struct{}{}
	for _, in := range instances {
		if !in.Copy {
			if reach += Reach(in.Box, in.Model.Count); reach > MaxReach {
				return OverLimit("the models are scattered over more than %d blocks of 64x64x64", MaxReach)
			}
			continue
		}
		for at := range in.Box.Coarsen(world.ChunkShift).Positions {
			copied[[4]int32{at[0], at[1], at[2], in.Layer}] = struct{}{}
		}
		if len(copied) > maxCopiedChunks {
			return OverLimit("linked copies are scattered over more than %d blocks of 64x64x64", maxCopiedChunks)
		}
	}
	return nil
}

// A cost is what lies at and below a node, with every path counted.
type cost struct {
	voxels, bricks    int64
	visits, instances int32
	depth             int16 // in transforms
	entered, known    bool
}

func modelCost(m Model) cost {
	bricks := int64(1)
	for _, edge := range m.Size {
		bricks *= int64(edge+2*world.BrickSize-2) / world.BrickSize // at the worst alignment
	}
	return cost{voxels: m.Count, bricks: min(bricks, m.Count), instances: 1}
}

func (c *cost) add(o cost) {
	c.voxels, c.bricks = c.voxels+o.voxels, c.bricks+o.bricks
	c.visits, c.instances = c.visits+o.visits, c.instances+o.instances
	c.depth = max(c.depth, o.depth)
}

type walker struct {
	*File
	costs     []cost
	used      []bool // by model, while measuring
	shown     []bool // by model, while walking
	originals cost   // of one use of each
	reached   int
	layers    map[int32]bool
	found     []Instance
}

var errTooDeep = OverLimit("the scene graph nests more than %d deep", maxDepth)

func (w *walker) measure(place int32, above int16) (cost, error) {
	n, c := w.nodes[place], &w.costs[place]
	switch {
	case above+c.depth > maxDepth:
		return cost{}, errTooDeep
	case c.known:
		return *c, nil
	case c.entered:
		return cost{}, Corrupt(n.offset, "the scene graph has a cycle at node %d", n.id)
	}
	c.entered, c.visits = true, 1
	w.reached++
	if n.model >= 0 {
		own := modelCost(w.Models[n.model])
		c.add(own)
		if !w.used[n.model] {
			w.used[n.model] = true
			w.originals.add(own)
		}
	}
	var step int16
	if n.kind == transformKind {
		step = 1
	}
	for _, child := range n.children {
		below, err := w.measure(child, above+step)
		if err != nil {
			return cost{}, err
		}
		// Checking at every step keeps the sums far from overflow.
		if c.add(below); c.instances > MaxInstances {
			return cost{}, OverLimit("the scene has more than %d objects, linked copies included", MaxInstances)
		}
		if c.visits > maxVisits {
			return cost{}, OverLimit("the scene graph has more than %d nodes, linked copies included", maxVisits)
		}
	}
	c.depth, c.known = c.depth+step, true
	return *c, nil
}

func (w *walker) walk(n *node, in Instance) error {
	in.Hidden = in.Hidden || n.hidden
	if n.kind == transformKind {
		in.Transform = in.Transform.After(n.local)
		in.Layer = w.Layers.Within(in.Layer, n.layer)
	}
	if n.model >= 0 {
		return w.show(n.model, in)
	}
	for _, child := range n.children {
		if err := w.walk(w.nodes[child], in); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) show(model int32, in Instance) error {
	m := w.Models[model]
	if m.Count == 0 {
		return nil
	}
	box, inside := in.Transform.Box(m.Size)
	if !inside {
		return OverLimit("an object lies more than %d voxels from the origin", world.Limit)
	}
	if w.layers[in.Layer] = true; len(w.layers) > maxLayers {
		return OverLimit("the scene uses more than %d layers", maxLayers)
	}
	in.Model, in.Box, in.Copy = m, box, w.shown[model]
	w.shown[model] = true
	w.found = append(w.found, in)
	return nil
}
