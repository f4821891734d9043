package lang

import (
	"slices"

	"go.starlark.net/starlark"

	"karst/procgen/script/internal/plan"
	"karst/procgen/script/internal/sandbox"
	"karst/tools/brush"
	"karst/world"
)

// maxSteps is the most that may be drawn on one canvas.
const maxSteps = 200_000

// A canvas is what is being drawn on.
type canvas struct {
	plan.Builder
	beneath *world.World            // nil if there is nothing to see under it
	read    map[world.ChunkKey]bool // the chunks of beneath that have been charged for
}

func newCanvas(thread *starlark.Thread, beneath *world.World) *canvas {
	return &canvas{Builder: plan.Builder{Meter: sandbox.MeterOf(thread)}, beneath: beneath}
}

func (c *call) add(step plan.Step, err error) starlark.Value {
	if c.check(err); c.canvas.Len() == maxSteps {
		c.failf("the script was stopped after drawing %d times; draw fewer and larger shapes, or scatter a model", maxSteps)
	}
	c.charge(plan.Cost(step))
	c.canvas.Add(step)
	return starlark.None
}

// view reads all that has been drawn. Its top layer is an empty sculpt.
func (c *call) view() world.View {
	if c.store == nil {
		const budget = 64 << 20 // the canvas remembers chunks too
		c.store = world.NewStore(world.StoreOptions{BudgetBytes: budget})
	}
	c.canvas.Trim()
	w := c.canvas.beneath
	if w == nil {
		w = world.New()
	}
	return world.View{World: w.WithMaterials(c.Materials).Push(world.Layer{Generator: c.canvas.Layer()}).Push(world.Layer{}), Store: c.store}
}

// keep adds what a brush did to the top layer of a view.
func (c *call) keep(w *world.World) starlark.Value {
	return c.add(c.figure(w.Layers[len(w.Layers)-1].Sculpt, 1).At(world.Pos{}), c.canvas.Err())
}

var drawings = []*function{
	def(`fill(shape, coat)`,
		"Makes the shape solid.",
		func(c *call) starlark.Value { return c.add(plan.Fill(c.arg("shape").shape(), c.arg("coat").coat())) }),
	def(`carve(shape)`,
		"Turns the shape into air, in the layers beneath too.",
		func(c *call) starlark.Value { return c.add(plan.Carve(c.arg("shape").shape())) }),
	def(`paint(shape, coat, only=None, beneath=False)`,
		"Recolours the script's solid voxels, or `only` those of a material or a list of them. With `beneath` it paints lower layers too.",
		func(c *call) starlark.Value {
			only, beneath := c.arg("only").materials(), c.arg("beneath").flag()
			if beneath && only != nil {
				c.failf("only cannot be used with beneath, since the materials of other layers are not known")
			}
			return c.add(plan.Paint(c.arg("shape").shape(), c.arg("coat").coat(), only, beneath, c.canvas.Bounds()))
		}),
	def(`brush(op, points, radius, material=None, form="sphere", strength=None, hardness=None, roughness=None, only=None, seed=0)`,
		"Drags a brush through the points. Its settings are from 0 to 1, and `None` gives the brush's usual one.",
		stroke),
	def(`cave(op, points, radius, materials=None, strength=0.5, settings=None, only=None, seed=0)`,
		"Drags a mode of the Cave tool through points on or beside the rock. `materials` lists up to eight from dark to light, and with `None` it adds its own. For strata each is `(material, thickness, hard)`, from the bottom up. `settings` is a dict of the mode's settings, such as `{\"dip\": 20}`.",
		caveStroke),
	def(`flood(start, material, reach, level=None)`,
		"Fills the air, or recolours the material, that is joined to `start`. It stays within `reach` and under `level`.",
		func(c *call) starlark.Value {
			c.charge(strokeCost)
			target := brush.Target{View: c.view(), Layer: brush.TopLayer}
			if level := c.arg("level"); level.given() {
				target.Masks.Height = brush.Heights{On: true, Min: -world.Limit, Max: int32(level.coordinate().Floor()) - 1}
			}
			result, err := brush.Flood(c.ctx, target, brush.Plain(c.arg("material").material()), c.arg("start").voxel(), c.arg("reach").rounded(1, brush.MaxRadius), nil)
			c.check(err)
			return c.keep(result.World)
		}),
}

// The names are spelled out, so that renaming a brush in the editor breaks no script.
var (
	brushOpNames   = []string{"add", "erase", "paint", "smooth", "roughen", "flatten", "inflate", "erode"}
	brushOps       = []brush.Op{brush.Add, brush.Erase, brush.Paint, brush.Smooth, brush.Roughen, brush.Flatten, brush.Inflate, brush.Erode}
	brushFormNames = []string{"sphere", "box", "cylinder", "cone", "rock"}
	brushForms     = []brush.Form{brush.Sphere, brush.Box, brush.Cylinder, brush.Cone, brush.Rock}
)

func stroke(c *call) starlark.Value {
	b := brush.Default(brushOps[c.arg("op").oneOf(brushOpNames...)])
	b.Form, b.Radius, b.Seed = brushForms[c.arg("form").oneOf(brushFormNames...)], c.arg("radius").rounded(brush.MinRadius, brush.MaxRadius), uint32(c.seed(brushFork))
	for i, setting := range []*float64{&b.Strength, &b.Hardness, &b.Roughness} {
		if a := c.arg([]string{"strength", "hardness", "roughness"}[i]); a.given() {
			*setting = a.float(0, 1)
		}
	}
	if slices.Contains([]brush.Op{brush.Add, brush.Paint}, b.Op) {
		b.Coat = brush.Plain(c.arg("material").material())
	} else if c.arg("material").given() {
		c.failf("only add and paint take a material")
	}
	return c.drag(b)
}

// drag takes a brush through the call's points.
func (c *call) drag(b brush.Brush) starlark.Value {
	points := each(c.arg("points"), 1, argument.voxel)
	c.chargeStroke(b, points)
	s, err := brush.NewStroke(brush.Target{View: c.view(), Layer: brush.TopLayer, Masks: brush.Masks{Materials: c.arg("only").materials()}}, b)
	c.check(err)
	for _, p := range points {
		_, err := s.To(c.ctx, p, nil)
		c.check(err)
		c.check(c.canvas.Err())
		c.canvas.Trim()
	}
	return c.keep(s.World())
}
