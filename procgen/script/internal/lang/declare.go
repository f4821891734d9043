package lang

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"karst/procgen"
	"karst/scene/property"
	"karst/world"
)

// maxDeclared is the most parameters, options of one, presets or cameras.
const maxDeclared = 100

// maxParam is the greatest whole number that a slider holds exactly.
const maxParam = 1 << 24

var declarations = []*function{
	def(`about(title, help="")`,
		"Names the layer and describes it.",
		func(c *call) starlark.Value {
			c.Info.Title, c.Info.Help = c.arg("title").text(), c.arg("help").text()
			return starlark.None
		}),
	def(`param(key, default, low, high, unit="", help="", title="")`,
		"Declares a slider of whole numbers, and returns its value. Use a percentage where you need a fraction.",
		func(c *call) starlark.Value {
			low := c.arg("low").whole(-maxParam, maxParam)
			high := c.arg("high").whole(low+1, maxParam)
			return starlark.MakeInt(c.declare(property.Property{
				Unit: c.arg("unit").text(), Min: float64(low), Max: float64(high), Whole: true, Default: property.Number(float64(c.arg("default").whole(low, high))),
			}))
		}),
	def(`choice(key, default, options, help="", title="")`,
		"Declares a choice among strings, and returns the chosen one.",
		func(c *call) starlark.Value {
			options := each(c.arg("options"), 2, argument.text)
			c.roomFor("options", len(options)-1)
			return starlark.String(options[c.declare(procgen.Choice(property.Property{Choices: options}, c.arg("default").oneOf(options...)))])
		}),
	def(`toggle(key, default, help="", title="")`,
		"Declares a switch, and returns `True` or `False`.",
		func(c *call) starlark.Value {
			p := procgen.Choice(property.Property{Choices: []string{"Off", "On"}}, property.Switch(c.arg("default").flag()).Int())
			return starlark.Bool(c.declare(p) == 1)
		}),
	def(`preset(name, values)`,
		"Names a dict of parameter values. Parameters that it leaves out have their defaults.",
		func(c *call) starlark.Value {
			values, ok := c.arg("values").value.(*starlark.Dict)
			if !ok {
				c.arg("values").must("a dict")
			}
			c.roomFor("presets", len(c.presets))
			c.presets = append(c.presets, declaredPreset{c.arg("name").text(), values.Items(), c.thread.CallFrame(1).Pos})
			return starlark.None
		}),
	def(`camera(name, eye, target, fov=45)`,
		"Adds a camera to the project, or moves the one that has this name.",
		func(c *call) starlark.Value {
			coordinate := func(a argument) float64 { return a.coordinate().Float() }
			view := world.Camera{Name: c.arg("name").text(), Eye: triple(c.arg("eye"), coordinate), Target: triple(c.arg("target"), coordinate), FOV: c.arg("fov").float(5, 120)}
			if view.Eye == view.Target {
				c.failf("the eye and the target must be apart")
			}
			c.roomFor("cameras", len(c.ByName))
			c.addCamera(view)
			return starlark.None
		}),
}

func (c *call) roomFor(things string, have int) {
	if have >= maxDeclared {
		c.failf("there may be %d %s at most", maxDeclared, things)
	}
}

var keyPattern = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

// declare adds a parameter, and returns its value in this run.
func (c *call) declare(p property.Property) int {
	if p.Key = c.arg("key").text(); !keyPattern.MatchString(p.Key) {
		c.arg("key").must("a letter and then letters, digits and _")
	}
	if _, taken := c.Result.Params[p.Key]; taken {
		c.failf("there is a parameter called %q already", p.Key)
	}
	c.roomFor("parameters", len(c.Info.Params))
	p.Title = cmp.Or(c.arg("title").text(), strings.ToUpper(p.Key[:1])+strings.ReplaceAll(p.Key[1:], "_", " "))
	p.Help = c.arg("help").text()
	value, given := c.Request.Params[p.Key]
	if !given || math.IsNaN(value) {
		value = p.Default.Number()
	}
	value = math.Round(min(max(value, p.Min), p.Max))
	c.Info.Params, c.Result.Params[p.Key] = append(c.Info.Params, p), value
	return int(value)
}

// A declaredPreset waits for the end of the script, when every parameter is known.
type declaredPreset struct {
	name   string
	values []starlark.Tuple
	at     syntax.Position
}

func (r *run) resolvePresets() error {
	for _, declared := range r.presets {
		preset := procgen.Preset{Name: declared.name, Params: map[string]float64{}}
		resolve := &function{name: fmt.Sprintf("preset %q", declared.name), body: func(c *call) starlark.Value {
			for _, pair := range declared.values {
				key := argument{c, "each key", pair[0]}.text()
				preset.Params[key] = argument{c, key, pair[1]}.paramValue(key)
			}
			return starlark.None
		}}
		if _, err := (&call{run: r, function: resolve}).finish(); err != nil {
			return syntax.Error{Pos: declared.at, Msg: err.Error()}
		}
		r.Info.Presets = append(r.Info.Presets, preset)
	}
	return nil
}

func (a argument) paramValue(key string) float64 {
	i := slices.IndexFunc(a.Info.Params, func(p property.Property) bool { return p.Key == key })
	if i < 0 {
		a.failf("there is no parameter called %q", key)
	}
	p := a.Info.Params[i]
	if p.Choices == nil {
		return float64(a.whole(int(p.Min), int(p.Max)))
	}
	if on, ok := a.value.(starlark.Bool); ok {
		a.value = map[starlark.Bool]starlark.String{false: "Off", true: "On"}[on]
	}
	return float64(a.oneOf(p.Choices...))
}
