package lang

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"karst/procgen/script/internal/field"
	"karst/procgen/script/internal/plan"
	"karst/procgen/script/internal/solid"
	"karst/scene"
	"karst/scene/stamp"
	"karst/vox/prefab"
	"karst/world"
)

// A model is voxels to stamp: a prefab, or what a function drew.
type model struct {
	opaque
	prefab *world.Prefab
	parts  []scene.Object // what an object that is a copy of it comes with
	poses  map[world.Placement]plan.Figure
}

func newModel(p *world.Prefab) *model {
	return &model{prefab: p, poses: map[world.Placement]plan.Figure{{Prefab: p, Scale: 1}: plan.NewFigure(p.Voxels)}}
}

func (m *model) String() string    { return fmt.Sprintf("<model %s>", m.prefab.Name) }
func (*model) Type() string        { return "model" }
func (*model) AttrNames() []string { return modelMembers.names() }

func (m *model) Attr(name string) (starlark.Value, error) { return modelMembers.attr(m, name) }

var modelMembers = members{
	def(`bounds`,
		"Is two corners around the model.",
		func(c *call) starlark.Value { return corners(c.self.(*model).prefab.Voxels.Bounds()) }),
}

func (a argument) model() *model {
	m, ok := a.value.(*model)
	if !ok {
		a.must("a model or a prefab")
	}
	return m
}

// posed returns the model as it is placed at the origin.
func (c *call) posed(m *model, pose world.Placement) plan.Figure {
	pose.Prefab = m.prefab
	figure, known := m.poses[pose]
	if !known && !m.prefab.Voxels.Empty() {
		voxels, err := stamp.Over(world.Sculpt{}, pose)
		c.check(err)
		byteCost := 1
		if pose.Scale != 1 || slices.ContainsFunc(pose.Turn[:], func(degrees float64) bool { return math.Mod(degrees, 90) != 0 }) {
			byteCost = 10 // each voxel is sampled
		}
		figure = c.figure(voxels, byteCost)
		m.poses[pose] = figure
	}
	return figure
}

var models = []*function{
	def(`prefab(name)`,
		"Returns a model from the path of a `.vox`, or a built-in prefab by its name. Its origin is the middle of its base, or of its top if it hangs.",
		func(c *call) starlark.Value { return c.loadPrefab(c.arg("name").text()) }),
	def(`model(draw)`,
		"Calls a function, and returns what it drew as a model. Nothing is drawn in the world.",
		drawModel),
	def(`place(model, at, turn=0, scale=1, mirror="", mode="merge")`,
		"Stamps a model. `turn` is about Z, or is `(x, y, z)`. `mirror` names axes, as in `\"xy\"`.",
		place),
	def(`scatter(models, spacing, height=0, within=None, chance=1, turn=True, seed=0)`,
		"Stands one of the models at a random place in each square of an endless grid, at `height`, if that place is `within` a shape. `height` and `chance` may be fields. `turn` gives random quarter turns. No two calls share their places.",
		scatter),
}

func (c *call) loadPrefab(name string) *model {
	key := name
	if path.Ext(name) != "" {
		var err error
		if key, err = c.keyOf(c.thread.CallFrame(1), name, ".vox"); err != nil {
			c.failf("%s: %w", name, err)
		}
	}
	if c.prefabs[key] == nil {
		m, table := c.readPrefab(name, key), c.Materials
		// Each keeps an id of its own, however like another it looks: a stored layer knows its materials by their order.
		for id := 1; id < len(m.Materials); id++ {
			var err error
			table, _, err = table.Intern(m.Materials[id])
			c.check(err)
		}
		d, adopted, err := m.Adopt(scene.New(world.New().WithMaterials(table)))
		c.check(err)
		c.figure(adopted.Voxels, 1)
		adopted.Name = name
		c.Materials, c.prefabs[key] = d.World.Materials, newModel(adopted)
		c.prefabs[key].parts = m.Parts
	}
	return c.prefabs[key]
}

func (c *call) readPrefab(name, key string) *prefab.Model {
	if path.Ext(name) == "" {
		var names []string
		for _, m := range prefab.Builtins() {
			if names = append(names, strings.TrimPrefix(m.Source, prefab.BuiltinPrefix)); m.Source == prefab.BuiltinPrefix+name {
				return m
			}
		}
		c.arg("name").must("a path that ends in .vox, or one of " + quoted(names))
	}
	file, err := c.Read(key)
	var m *prefab.Model
	if err == nil {
		m, err = prefab.Decode(c.ctx, file.Data, file.Source)
	}
	if err != nil {
		c.failf("%s: %w", name, err)
	}
	return m
}

func drawModel(c *call) starlark.Value {
	draw, ok := c.arg("draw").value.(starlark.Callable)
	if !ok {
		c.arg("draw").must("a function, as in model(lambda: tree(30))")
	}
	outer, own := c.canvas, newCanvas(c.thread, nil)
	c.canvas = own
	_, err := starlark.Call(c.thread, draw, nil, nil)
	c.canvas = outer
	c.check(err)
	if size := own.Bounds().Size(); !own.HasEndlessStep() && max(size[0], size[1], size[2]) > stamp.MaxEdge {
		c.failf("it is %v voxels, and the most along any side is %d", size, stamp.MaxEdge)
	}
	var voxels world.Sculpt
	c.check(own.Each(plan.Pass{Meter: own.Meter, MaxBytes: maxFigureBytes, Visit: func(key world.ChunkKey, p world.Patch) {
		voxels = voxels.With(key.Pos, world.Patch{Solid: p.Solid})
	}}))
	return newModel(&world.Prefab{Name: draw.Name(), Voxels: voxels})
}

func place(c *call) starlark.Value {
	pose := world.Placement{
		Scale: c.arg("scale").float(stamp.MinScale, stamp.MaxScale),
		Mode:  []world.PlaceMode{world.Merge, world.Replace, world.Carve}[c.arg("mode").oneOf("merge", "replace", "carve")],
	}
	pose.Turn, pose.Mirror = c.arg("turn").turn(), c.arg("mirror").mirrors()
	return c.add(c.posed(c.arg("model").model(), pose).At(c.arg("at").voxel()), nil)
}

// turn reads degrees about Z, or about X, Y and Z.
func (a argument) turn() [3]float64 {
	degrees := func(a argument) float64 { return a.coordinate().Float() }
	if a.listed() {
		return triple(a, degrees)
	}
	return [3]float64{2: degrees(a)}
}

func (a argument) mirrors() (axes [3]bool) {
	for _, letter := range a.text() {
		axes[argument{a.call, "each letter of " + a.label, starlark.String(letter)}.axis()] = true
	}
	return axes
}

func scatter(c *call) starlark.Value {
	s := plan.Scatter{
		Spacing: c.arg("spacing").rounded(1, maxSize), Seed: c.seed(scatterFork),
		Height: c.arg("height").field(), Chance: c.arg("chance").field(), Within: solid.Implicit(field.Const(-field.One)),
	}
	if c.arg("within").given() {
		s.Within = c.arg("within").shape()
	}
	turns := []float64{0}
	if c.arg("turn").flag() {
		turns = []float64{0, 90, 180, 270}
	}
	for _, m := range oneOrMore(c.arg("models"), argument.model) {
		for _, turn := range turns {
			s.Figures = append(s.Figures, c.posed(m, world.Placement{Scale: 1, Turn: [3]float64{2: turn}}))
		}
	}
	// Two scatters with one seed and spacing would otherwise stand on the same spots.
	s.Seed = s.Seed.Fork(c.scatters)
	c.scatters++
	return c.add(s.Step())
}
