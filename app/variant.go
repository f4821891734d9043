package app

import (
	"cmp"
	"fmt"

	"karst/projects"
	"karst/scene"
	"karst/tools/merge"
	"karst/world"
)

type variantCommand struct {
	Project string `arg:"" help:"The .karst project."`
	Action  string `arg:"" optional:"" enum:"list,new,switch,rename,delete,bring" default:"list" help:"One of list, new, switch, rename, delete or bring. A new variant becomes the current one, and bring copies from the named one."`
	Name    string `arg:"" optional:"" help:"The variant's name."`
	NewName string `arg:"" optional:"" help:"What rename calls it."`
	From    string `placeholder:"VARIANT" help:"What a new variant begins as. By default the current one."`

	Region region   `placeholder:"X0,Y0,Z0:X1,Y1,Z1" xor:"brought" help:"Bring these voxels, and the objects that stand there; the far corner is excluded."`
	Object []string `placeholder:"NAME" sep:"none" xor:"brought" help:"Bring this object and all that is in it, by name or id. May be repeated."`
	Into   string   `placeholder:"VARIANT" help:"The one to bring them into. By default the current one."`
}

func (c *variantCommand) check() error {
	switch brings := c.Region != (region{}) || c.Object != nil; {
	case c.Action == "bring" && !brings:
		return usagef("bring needs --region or --object")
	case c.Action != "bring" && (brings || c.Into != ""):
		return usagef("--region, --object and --into are for bring")
	case c.Action == "list" && c.Name != "":
		return usagef("list takes no name")
	case c.Action != "list" && c.Name == "":
		return usagef("%s needs the name of a variant", c.Action)
	case c.Action == "rename" && c.NewName == "":
		return usagef("rename needs the variant's name, and then its new one")
	case c.Action != "rename" && c.NewName != "":
		return usagef("%s takes one name; put quotes round one that has spaces", c.Action)
	case c.Action != "new" && c.From != "":
		return usagef("--from is for a new variant")
	}
	return nil
}

func (c *variantCommand) Run(e *env) error {
	if err := c.check(); err != nil {
		return err
	}
	if c.Action != "list" {
		return e.changeDocument(c.Project, func(d *scene.Document) (string, *scene.Document, error) { return c.change(e, d) })
	}
	state, err := await(e.ctx, func() (projects.State, error) {
		state, report, err := projects.Read(c.Project, nil)
		e.warnAbout(c.Project, report.Notes)
		return state, err
	})
	if err != nil {
		return err
	}
	for _, v := range variantsOf(state.Document()) {
		e.printf("%s %s\n", map[bool]string{true: "*", false: " "}[v.Current], v.Name)
	}
	return nil
}

func (c *variantCommand) change(e *env, d *scene.Document) (label string, _ *scene.Document, err error) {
	if c.Action == "new" {
		from, err := d.FindVariant(cmp.Or(c.From, d.VariantName()))
		if err == nil {
			d, err = d.NewVariant(c.Name, from.Document)
		}
		return "New variant " + d.VariantName(), d, err
	}
	v, err := d.FindVariant(c.Name)
	switch {
	case err != nil:
		return "", d, err
	case c.Action == "switch":
		return "Switch to " + v.Name, d.SwitchVariant(v.ID), nil
	case c.Action == "bring":
		d, err = c.bring(e, d, v)
		return "Bring from " + v.Name, d, err
	case c.Action == "rename":
		d, err = d.RenameVariant(v.ID, c.NewName)
		return "Rename the variant " + v.Name, d, err
	}
	d, err = d.DeleteVariant(v.ID)
	return "Delete the variant " + v.Name, d, err
}

func (c *variantCommand) bring(e *env, d *scene.Document, from scene.Variant) (*scene.Document, error) {
	into, err := d.FindVariant(cmp.Or(c.Into, d.VariantName()))
	if err != nil {
		return d, err
	} else if into.ID == from.ID {
		return d, usagef("%q cannot be brought into itself; name another with --into", from.Name)
	}
	var ids []scene.ID
	for _, name := range c.Object {
		o, err := from.Document.Objects.Find(name)
		if err != nil {
			return d, fmt.Errorf("variant %q: %w", from.Name, err)
		}
		ids = append(ids, o.ID)
	}
	report, end := e.progress("bringing")
	defer end()
	return merge.Between(d, from.ID, into.ID, func(into, from *scene.Document) (*scene.Document, error) {
		if ids != nil {
			return merge.BringObjects(e.ctx, into, from, ids)
		}
		return merge.BringRegion(e.ctx, into, from, world.Box(c.Region), report)
	})
}

type variantInfo struct {
	Name    string `json:"name"`
	Current bool   `json:"current"`
}

func variantsOf(d *scene.Document) (all []variantInfo) {
	for _, v := range d.AllVariants() {
		all = append(all, variantInfo{v.Name, v.ID == d.VariantID()})
	}
	return all
}

// inVariant returns a document with the named variant current, or as it is for no name.
func inVariant(d *scene.Document, name string) (*scene.Document, error) {
	if name == "" {
		return d, nil
	}
	v, err := d.FindVariant(name)
	if err != nil {
		return d, err
	}
	return d.SwitchVariant(v.ID), nil
}
