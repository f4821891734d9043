package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"karst/scene"
	"karst/tools/animate"
)

// poseName stands for an object's pose among the keys of its properties.
const poseName = "pose"

type keyCommand struct {
	Project    string      `arg:"" help:"The .karst project to change."`
	Object     string      `arg:"" help:"Its name or id. The name look is the project's look."`
	Properties []string    `arg:"" optional:"" sep:"none" help:"Each as KEY=VALUE, or as KEY for the value that it has at that frame. The key pose is the object's pose."`
	Frame      *int        `placeholder:"N" help:"The frame of the keys, from 0. Without it, --delete and --ease act on every key."`
	At         *point      `placeholder:"X,Y,Z" help:"Key the pose, with the object there in the world."`
	Turn       *turnFlag   `placeholder:"DEGREES" xor:"facing" help:"Key the pose, with this turn in the world: about Z, or as X,Y,Z."`
	Target     *point      `placeholder:"X,Y,Z" xor:"facing" help:"Key the pose, facing this point."`
	Scale      *float64    `placeholder:"FACTOR" help:"Key the pose, with this scale in the world."`
	Ease       *scene.Ease `placeholder:"NAME" help:"How the keys lead to the next: linear, smooth or hold. By default as the key before does, or else linear."`
	Delete     bool        `xor:"verb" help:"Delete keys: those of the properties that are named, or else all of the object's."`
	MoveTo     *int        `xor:"verb" placeholder:"N" help:"Move those keys from --frame to this frame."`
	Route      bool        `xor:"verb" help:"Give a keyed camera the further keys that keep it out of rock."`
	Length     *int        `placeholder:"N" help:"Set the frames of the whole animation. 0 is up to its last key."`
	FPS        *float64    `placeholder:"N" help:"Set the frames that the animation plays in a second."`
}

// Help is the longer text of key --help.
func (*keyCommand) Help() string {
	return "For example: karst key cave.karst look sky.hour=18 --frame 120. karst info lists the keys."
}

func (c *keyCommand) Run(e *env) error {
	k := animate.Keying{Frame: *cmp.Or(c.Frame, new(0)), At: (*[3]float64)(c.At), Turn: (*[3]float64)(c.Turn), Target: (*[3]float64)(c.Target), Scale: c.Scale, Ease: c.Ease}
	gives := k.KeysPose()
	for _, pair := range c.Properties {
		key, text, valued := strings.Cut(pair, "=")
		key, text = strings.TrimSpace(key), strings.TrimSpace(text)
		if gives = gives || valued; valued && text == "" {
			return usagef("%s lacks its value", key)
		} else if key == poseName && !valued {
			k.Pose = true
		} else {
			k.Values = append(k.Values, animate.Given{Property: key, Text: text})
		}
	}
	if err := c.check(gives); err != nil {
		return err
	}
	return e.changeDocument(c.Project, func(d *scene.Document) (string, *scene.Document, error) {
		id, name := scene.ID(0), "the look"
		if c.Object != scene.LookName {
			o, err := d.Objects.Find(c.Object)
			if err != nil {
				return "", nil, err
			}
			id, name = o.ID, o.Name
		}
		d, err := c.change(e, d, id, k)
		if err != nil {
			return "", nil, fmt.Errorf("%s: %w", name, err)
		}
		d = d.WithSettings(func(s *scene.Settings) {
			s.Animation.Length, s.Animation.Rate = *cmp.Or(c.Length, &s.Animation.Length), *cmp.Or(c.FPS, &s.Animation.Rate)
		})
		if err := d.Animation.Check(); err != nil {
			return "", nil, usageError{err}
		}
		return "Keys of " + name, d, nil
	})
}

// check takes whether any value or part of a pose is given.
func (c *keyCommand) check(gives bool) error {
	acts := c.Delete || c.MoveTo != nil || c.Route
	switch {
	case acts && (gives || c.Ease != nil):
		return usagef("--delete, --move-to and --route take no values, no pose and no --ease")
	case c.Route && (c.Frame != nil || c.Properties != nil):
		return usagef("--route acts on all the keys of a camera's pose, so it takes no --frame and no properties")
	case c.Frame == nil && (gives || c.MoveTo != nil || !acts && c.Ease == nil && (c.Properties != nil || c.Length == nil && c.FPS == nil)):
		return usagef("--frame must say where the keys are, as in: karst key cave.karst look sky.hour=18 --frame 120")
	}
	return nil
}

func (c *keyCommand) change(e *env, d *scene.Document, id scene.ID, k animate.Keying) (*scene.Document, error) {
	switch {
	case c.Route && id == 0:
		return nil, usagef("only a camera can be routed")
	case c.Route:
		store := e.newStore()
		defer store.Close()
		d, notices, err := animate.Route(e.ctx, d, store, id)
		e.warn(notices...)
		return d, err
	case c.Frame != nil && !c.Delete && c.MoveTo == nil:
		k.Pose = k.Pose || k.Values == nil
		return k.Apply(e.ctx, d, id)
	case !c.Delete && c.MoveTo == nil && c.Ease == nil:
		return d, nil
	}
	first, last := k.Frame, *cmp.Or(c.Frame, new(scene.MaxFrames))
	lanes, err := c.lanes(d, id, k, first, last)
	switch {
	case err != nil:
		return nil, err
	case c.Delete:
		return animate.DeleteKeys(e.ctx, d, lanes, first, last)
	case c.MoveTo != nil:
		return animate.MoveKeys(e.ctx, d, lanes, first, *c.MoveTo)
	}
	return animate.SetEase(e.ctx, d, lanes, first, last, *c.Ease)
}

// lanes returns those that are named or else all, which must have keys from one frame to another.
func (c *keyCommand) lanes(d *scene.Document, id scene.ID, k animate.Keying, first, last int) (lanes []animate.Lane, _ error) {
	where := ""
	if c.Frame != nil {
		where = fmt.Sprint(" at frame ", first)
	}
	if k.Pose {
		lanes = append(lanes, animate.Lane{Object: id})
	}
	for _, given := range k.Values {
		lanes = append(lanes, animate.Lane{Object: id, Property: given.Property})
	}
	for _, l := range lanes {
		if !l.Has(d, first, last) {
			return nil, fmt.Errorf("%s has no key%s; karst info lists the keys", cmp.Or(l.Property, "the pose"), where)
		}
	}
	if lanes == nil {
		lanes = slices.DeleteFunc(animate.LanesOf(d, id), func(l animate.Lane) bool { return !l.Has(d, first, last) })
	}
	if len(lanes) == 0 {
		return nil, fmt.Errorf("it has no key%s", where)
	}
	return lanes, nil
}
