package app

import (
	"cmp"

	"karst/projects"
	"karst/scene"
)

type variantCommand struct {
	Project string `arg:"" help:"The .karst project."`
	Action  string `arg:"" optional:"" enum:"list,new,switch,rename,delete" default:"list" help:"One of list, new, switch, rename or delete. A new variant becomes the current one."`
	Name    string `arg:"" optional:"" help:"The variant's name."`
	NewName string `arg:"" optional:"" help:"What rename calls it."`
	From    string `placeholder:"VARIANT" help:"What a new variant begins as. By default the current one."`
}

func (c *variantCommand) check() error {
	switch {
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
		return e.changeDocument(c.Project, c.change)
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

func (c *variantCommand) change(d *scene.Document) (label string, _ *scene.Document, err error) {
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
	case c.Action == "rename":
		d, err = d.RenameVariant(v.ID, c.NewName)
		return "Rename the variant " + v.Name, d, err
	}
	d, err = d.DeleteVariant(v.ID)
	return "Delete the variant " + v.Name, d, err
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
