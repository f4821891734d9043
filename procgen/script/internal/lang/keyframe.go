package lang

import (
	"strings"

	"go.starlark.net/starlark"

	"karst/scene"
	"karst/scene/property"
	"karst/tools/animate"
)

const maxKeyframes = 10_000

// A Keyframe is keys for the look, or for an object of the script's or else of the project's.
type Keyframe struct {
	Name string
	animate.Keying
}

func keyframe(c *call) starlark.Value {
	if c.canvas != c.layer {
		c.failf("a model holds only voxels; make the key outside it")
	}
	if len(c.Keyframes) >= maxKeyframes {
		c.failf("there may be %d keyframes at most", maxKeyframes)
	}
	c.charge(objectCost)
	k := Keyframe{strings.TrimSpace(c.arg("name").text()), animate.Keying{Frame: c.arg("frame").whole(0, scene.MaxFrames-1)}}
	k.Ease = new(scene.Ease(c.arg("ease").oneOf(scene.EaseNames...)))
	if at := c.arg("at"); at.given() {
		k.At = new(at.place())
	}
	if turn := c.arg("turn"); turn.given() {
		k.Turn = new(turn.turn())
	}
	if scale := c.arg("scale"); scale.given() {
		k.Scale = new(scale.float(0, maxSize))
	}
	if target := c.arg("target"); target.given() {
		k.Target = new(target.place())
	}
	var own *scene.Object
	for o := range c.Objects.Named(k.Name) {
		own = o
	}
	find := scene.LookProperty
	if own != nil {
		find = own.Property
	}
	k.Values = c.keyedValues(find)
	if k.Pose = len(k.Values) == 0; k.Name == scene.LookName && own == nil {
		_, err := k.OnLook(scene.New(nil).Settings)
		c.check(err)
	} else if own != nil { // one of the project's is checked when it is met
		_, err := k.OnObject(c.Objects, *own)
		c.check(err)
	}
	c.Keyframes = append(c.Keyframes, k)
	return starlark.None
}

func (c *call) keyedValues(find func(key string) (property.Property, error)) (values []animate.Given) {
	given, ok := c.arg("properties").value.(*starlark.Dict)
	if !ok {
		c.arg("properties").must("a dict")
	}
	c.charge(given.Len() * objectCost)
	for _, pair := range given.Items() {
		key := argument{c, "each key", pair[0]}.text()
		value := argument{c, key, pair[1]}
		if p, err := find(key); err == nil && p.Type == property.ColourType {
			values = append(values, animate.Given{Property: key, Text: property.Colour(value.colour()).String()})
		} else {
			values = append(values, animate.Given{Property: key, Text: value.spelt()})
		}
	}
	return values
}
