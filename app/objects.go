package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"karst/internal/author"
	"karst/scene"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/tools/objects"
)

// bodyName stands for the playtest's body where an object's name would, unless an object has that name.
const bodyName = "body"

type addCommand struct {
	Project string   `arg:"" help:"The .karst project to change."`
	Kind    string   `arg:"" help:"One of ${kinds}; or the name of a class, such as key or door."`
	Set     []string `placeholder:"KEY=VALUE" sep:"none" help:"Set a property. A marker, a volume, a path or a prefab with a class takes any key, and @NAME is a link. May be repeated."`
	objectFlags
}

func (c *addCommand) Run(e *env) error {
	var o scene.Object
	err := e.changeDocument(c.Project, func(d *scene.Document) (_ string, _ *scene.Document, err error) {
		if o, err = c.fresh(d.Classes); err != nil {
			return "", nil, err
		}
		if o.Kind == scene.Note {
			o.Values = o.Values.With("author", property.Text(author.Name(e.ctx)))
		}
		if len(c.Point) > 0 {
			o.Pose.At = c.Point[0].At
		}
		d, err = c.add(e, d, &o)
		return "Add " + o.Name, d, err
	})
	if err == nil {
		e.printf("%v\n", o.ID)
	}
	return err
}

// fresh returns a new object of the kind or, if there is no such kind, of the class.
func (c *addCommand) fresh(set *classes.Set) (o scene.Object, _ error) {
	k, err := scene.KindNamed(c.Kind)
	switch class := set.Named(c.Kind); {
	case err != nil && class == nil:
		return o, usagef("%v, and karst classes lists the classes", err)
	case err != nil && c.Prefab == "":
		return scene.NewEntity(class, [3]float64{}), nil
	case err != nil:
		k, c.Set = scene.Prefab, append([]string{scene.ClassKey + "=" + class.Name}, c.Set...)
	case k.PlacesModel() && c.Prefab == "":
		return o, usagef("the %s needs --prefab, with the name of a model or a .vox file", k.Name)
	}
	return k.New([3]float64{}), nil
}

func (c *addCommand) add(e *env, d *scene.Document, o *scene.Object) (_ *scene.Document, err error) {
	d, parts, err := c.givePrefab(e, d, o)
	if err != nil {
		return nil, err
	}
	if o.Kind == scene.Prefab {
		o.Name = o.Prefab.Name
	}
	if o.Name = d.Objects.FreeName(o.Name); c.Name != nil {
		o.Name, err = unusedName(d, *c.Name, o.ID)
	}
	if err == nil {
		o.Parent, err = c.parent(d)
	}
	if err == nil {
		err = c.shape(e, d, o, c.Set)
	}
	if err != nil {
		return nil, err
	}
	if o.Kind.Turns && o.Kind.Aim == nil && !o.Kind.HasPoints() && c.Turn == nil && c.Target == nil && o.Parent == 0 {
		o.Pose = o.Pose.Upright(d.Globe())
	}
	o.Hidden, o.Locked = c.Hidden != nil && *c.Hidden, c.Locked != nil && *c.Locked
	return e.do(objects.Add(d, *o).Furnishing(parts, o.ID))
}

// unusedName returns a name that will find only the object with an id.
func unusedName(d *scene.Document, name string, id scene.ID) (string, error) {
	switch name = strings.TrimSpace(name); name {
	case "":
		return "", usagef("an object's name cannot be empty")
	case scene.LookName:
		return "", usagef("the name %q stands for the project's look; choose another", scene.LookName)
	}
	for other := range d.Objects.Named(name) {
		if other.ID != id {
			return "", fmt.Errorf("the name %q is taken by a %s; choose another, or change that one with karst set", name, other.Kind.Name)
		}
	}
	if other, isID := scene.ParseID(name); isID && other != id && d.Objects.Get(other) != nil {
		return "", fmt.Errorf("%s is the id of another object; choose another name", name)
	}
	return name, nil
}

type setCommand struct {
	Project    string   `arg:"" help:"The .karst project to change."`
	Object     string   `arg:"" help:"Its name or id. The name look is the project's look, and body is the playtest's body."`
	Properties []string `arg:"" optional:"" sep:"none" help:"Each as KEY=VALUE. An empty value takes an added key away, or gives a class's field its default."`
	NoParent   bool     `xor:"parent" help:"Take it out of its parent. It stays where it is."`
	objectFlags
}

func (c *setCommand) Run(e *env) error {
	flagged := c.NoParent || c.Name != nil || c.Parent != "" || c.Hidden != nil || c.Locked != nil || c.shapes()
	switch {
	case c.Object == scene.LookName && flagged:
		return usagef("the look takes only KEY=VALUE, as in exposure.ev=1")
	case !flagged && len(c.Properties) == 0:
		return usagef("there is nothing to set; give KEY=VALUE or a flag, such as --at")
	}
	return e.changeDocument(c.Project, func(d *scene.Document) (string, *scene.Document, error) {
		if c.Object == scene.LookName {
			d, err := setLook(d, c.Properties)
			return "Change the look", d, err
		}
		if c.Object == bodyName && len(slices.Collect(d.Objects.Named(bodyName))) == 0 {
			if flagged {
				return "", nil, usagef("the body takes only KEY=VALUE, as in jump=12")
			}
			body := d.Body()
			err := setBody(&body, c.Properties)
			return "Change the body", d.WithSettings(func(s *scene.Settings) { s.Playtest.Body = body }), err
		}
		o, err := d.Objects.Find(c.Object)
		if err != nil {
			return "", nil, err
		}
		d, err = c.change(e, d, o.ID)
		return "Change " + o.Name, d, err
	})
}

// change unlocks first and locks last, so that either can go with other changes.
func (c *setCommand) change(e *env, d *scene.Document, id scene.ID) (_ *scene.Document, err error) {
	ids := []scene.ID{id}
	step := func(wanted bool, plan func() (objects.Plan, error)) {
		if wanted && err == nil {
			var p objects.Plan
			if p, err = plan(); err == nil {
				d, err = e.do(p)
			}
		}
	}
	step(c.Locked != nil && !*c.Locked, func() (objects.Plan, error) { return objects.SetLocked(d, ids, false), nil })
	step(c.Name != nil, func() (objects.Plan, error) {
		name, err := unusedName(d, *c.Name, id)
		return objects.Rename(d, id, name), err
	})
	step(c.Parent != "" || c.NoParent, func() (objects.Plan, error) {
		parent, err := c.parent(d)
		return objects.Reparent(d, ids, parent), err
	})
	step(c.shapes() || len(c.Properties) > 0, func() (objects.Plan, error) { return c.reshape(e, d, id) })
	step(c.Hidden != nil, func() (objects.Plan, error) { return objects.SetHidden(d, ids, *c.Hidden), nil })
	step(c.Locked != nil && *c.Locked, func() (objects.Plan, error) { return objects.SetLocked(d, ids, true), nil })
	return d, err
}

func (c *setCommand) reshape(e *env, d *scene.Document, id scene.ID) (objects.Plan, error) {
	was, _ := d.Objects.Lookup(id)
	o := *was.Object
	d, parts, err := c.givePrefab(e, d, &o)
	if err != nil {
		return objects.Plan{}, err
	}
	plan := objects.Edit(d, []scene.ID{id}, func(edited *scene.Object) error {
		o.Pose = was.InWorld
		err := c.shape(e, d, &o, c.Properties)
		if o.Pose == was.InWorld {
			o.Pose = was.Pose // to the last bit
		} else {
			o.Pose = o.Pose.Under(d.Objects.PoseOf(o.Parent))
		}
		*edited = o
		return err
	})
	if c.Prefab != "" {
		plan = plan.Furnishing(parts, id)
	}
	return plan, nil
}

type removeCommand struct {
	Project string `arg:"" help:"The .karst project to change."`
	Object  string `arg:"" help:"Its name or id. All that is in it goes too."`
}

func (c *removeCommand) Run(e *env) error {
	if c.Object == scene.LookName {
		return usagef("the project's look cannot be removed; change it with karst set")
	}
	return e.changeDocument(c.Project, func(d *scene.Document) (string, *scene.Document, error) {
		o, err := d.Objects.Find(c.Object)
		if err != nil {
			return "", nil, err
		}
		d, err = e.do(objects.Remove(d, o.ID))
		return "Remove " + o.Name, d, err
	})
}

func (e *env) do(p objects.Plan) (*scene.Document, error) {
	report, end := e.progress("stamping")
	defer end()
	d, err := p.Do(e.ctx, report)
	if errors.Is(err, objects.ErrLocked) {
		err = fmt.Errorf("%w, with karst set and --locked=false", err)
	}
	return d, err
}
