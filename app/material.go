package app

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"karst/scene"
	"karst/world"
)

type materialCommand struct {
	Project  string   `arg:"" help:"The .karst project."`
	Material string   `arg:"" help:"Its name or its number, as karst info lists them."`
	Settings []string `arg:"" optional:"" sep:"none" help:"Each as KEY=VALUE, such as texture=brick or texture.colour_map=wall.png. With none, the settings are printed."`
}

func (c *materialCommand) Run(e *env) error {
	if len(c.Settings) == 0 {
		return c.print(e)
	}
	return e.changeDocument(c.Project, func(d *scene.Document) (string, *scene.Document, error) {
		id, err := c.find(d)
		if err != nil {
			return "", nil, err
		}
		m, err := c.change(d.World.Materials[id])
		if err != nil || m == d.World.Materials[id] {
			return "", d, err
		}
		table := d.World.Materials.With(id, m)
		return "Change " + cmp.Or(m.Name, "a material"), d.WithWorld(d.World.WithMaterials(table)), table.CheckTextures()
	})
}

func (c *materialCommand) find(d *scene.Document) (world.MaterialID, error) {
	id, err := scene.FindMaterial(d.World.Materials, c.Material)
	if err == nil && id == world.Air {
		err = usagef("material 0 is air, which has no settings")
	}
	return id, err
}

func (c *materialCommand) print(e *env) error {
	store := e.passStore()
	defer store.Close()
	file, err := worldArgument{World: c.Project}.loadFile(e, store)
	if err != nil {
		return err
	}
	d := file.State.Document()
	id, err := c.find(d)
	if err == nil {
		e.printf("%s\n", strings.Join(scene.MaterialTexts(d.World.Materials[id]), "\n"))
	}
	return err
}

// change sets the pattern, then the maps, and then the rest, as each may reset what follows it.
func (c *materialCommand) change(m world.Material) (world.Material, error) {
	rank := func(pair string) int {
		key, _, _ := strings.Cut(pair, "=")
		if key = strings.TrimSpace(key); key == "texture" || key == "inside" {
			return 0
		}
		if strings.HasSuffix(key, "_map") {
			return 1
		}
		return 2
	}
	pairs := slices.Clone(c.Settings)
	slices.SortStableFunc(pairs, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	err := setEach(pairs, func(key, value string) (err error) {
		if strings.HasSuffix(key, "_map") && value != "" {
			value, err = filepath.Abs(value)
		}
		return cmp.Or(err, scene.SetMaterial(&m, key, value))
	})
	return m, err
}
