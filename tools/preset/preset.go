// Package preset keeps a tool's settings under a name. Each preset is a TOML file of its own, so that one can be
// typed, shared or damaged without touching the rest. It knows a tool only by its name and its properties.
package preset

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"karst/internal/tomlfile"
	"karst/scene/property"
	"karst/world"
)

// A Preset is one file, as it was when it was read.
type Preset struct {
	Name string
	Path string // empty for one that comes with Karst
	Tool string // the id of the tool's action, without "tool."
	Err  error  // why it cannot be used, as far as that shows without the tool

	settings, materials []tomlfile.Node
}

// ListForm is the [property.Property.Form] of a text whose lines are the items of a list.
const ListForm = "a list of names"

// The keys that are no tool's.
const (
	toolKey      = "tool"
	materialsKey = "materials"
)

var underscores = strings.NewReplacer(" ", "_", "-", "_")

// plain forgives the case of a key or a name, its spaces or hyphens, and the way that its accents are encoded.
func plain(key string) string {
	return underscores.Replace(strings.ToLower(strings.TrimSpace(norm.NFKC.String(key))))
}

func parse(name, path string, data []byte) Preset {
	p := Preset{Name: name, Path: path}
	nodes, err := tomlfile.Nodes(data)
	seen := map[string]int{}
	for _, n := range nodes {
		n.Key = plain(n.Key)
		switch {
		case plain(n.Path[0]) == materialsKey && (len(n.Path) > 2 || n.Table && len(n.Path) == 2):
			p.materials = append(p.materials, n)
		case n.Table:
		case seen[n.Key] > 0:
			err = fmt.Errorf("line %d: %s is already set on line %d", n.Line, n.Key, seen[n.Key])
		case n.Key == toolKey:
			p.Tool = strings.TrimPrefix(plain(n.Value), "tool.")
		default:
			p.settings = append(p.settings, n)
		}
		if !n.Table {
			seen[n.Key] = n.Line
		}
	}
	if err == nil && p.Tool == "" {
		err = errors.New(`it does not name its tool; begin it with a line such as tool = "erase", above any [heading]`)
	}
	p.Err = p.explain(err)
	return p
}

func (p Preset) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case p.Path == "":
		return fmt.Errorf("the preset “%s” cannot be used: %w", p.Name, err)
	}
	return fmt.Errorf("%s cannot be used: %w", p.Path, err)
}

// Values returns a value for each of a tool's properties, which is the default if the preset has none. Materials are
// those of a table, which comes back with any that it lacked. An error names the file and the line.
func (p Preset) Values(of property.List, table world.Materials) (_ property.Values, _ world.Materials, err error) {
	if p.Err != nil {
		return property.Values{}, nil, p.Err
	}
	described, err := p.describedMaterials()
	values := of.Defaults()
	for _, n := range p.settings {
		if err != nil {
			break
		}
		var setting property.Property
		var v property.Value
		switch setting, err = of.Find(n.Key); {
		case err != nil:
		case setting.Material:
			var id world.MaterialID
			table, id, err = described.adopt(strings.TrimSpace(n.Value), table)
			v = property.Number(float64(id))
		default:
			v, err = valueOf(setting, n)
		}
		if values = values.With(setting.Key, v); err != nil {
			err = fmt.Errorf("line %d: %w", n.Line, err)
		}
	}
	return values, table, p.explain(err)
}

// valueOf also takes what the Tool panel shows: a share as a percentage, and a choice with spaces for its hyphens.
func valueOf(p property.Property, n tomlfile.Node) (property.Value, error) {
	text := strings.TrimSpace(n.Value)
	percent, isPercent := strings.CutSuffix(text, "%")
	switch number, err := strconv.ParseFloat(strings.TrimSpace(percent), 64); {
	case p.Form == ListForm:
		text = strings.Join(n.Items, "\n")
	case p.Share && isPercent && err == nil:
		return property.Number(number / 100), p.Check(property.Number(number / 100))
	case p.Share && err == nil && number > 1 && number <= 100:
		return p.Default, fmt.Errorf(`%s is a share from 0 to 1; write %g or "%g%%"`, p.Key, number/100, number)
	}
	if i := slices.IndexFunc(p.Choices, func(choice string) bool { return plain(choice) == plain(text) }); i >= 0 {
		text = p.Choices[i]
	}
	return p.Parse(text)
}

// Unsaved is a preset that has no file yet.
type Unsaved struct {
	tool   string
	of     property.List
	text   []byte
	images map[string]world.Image // by their paths within the folder
}

// New describes some values of a tool's properties, whose materials are those of a table.
func New(tool string, of property.List, values property.Values, table world.Materials) Unsaved {
	d := Unsaved{tool: tool, of: of, text: fmt.Appendf(nil, "%s = %s\n", toolKey, tomlfile.Quote(tool)), images: map[string]world.Image{}}
	var used []world.MaterialID
	var labels []string
	for _, p := range of {
		v, has := values.Lookup(p.Key)
		text := tomlfile.Quote(p.Format(v))
		switch id := world.MaterialID(v.Int()); {
		case !has || p.Material && (id == world.Air || int(id) >= len(table)):
			continue
		case p.Material:
			if !slices.Contains(used, id) {
				used, labels = append(used, id), append(labels, labelOf(table[id], labels))
			}
			text = tomlfile.Quote(labels[slices.Index(used, id)])
		case p.Form == ListForm:
			var items []string
			for item := range strings.Lines(v.String()) {
				items = append(items, tomlfile.Quote(strings.TrimSuffix(item, "\n")))
			}
			text = "[" + strings.Join(items, ", ") + "]"
		case p.Type == property.VectorType:
			text = "[" + strings.ReplaceAll(v.String(), ",", ", ") + "]"
		case p.Type == property.NumberType || p.Type == property.SwitchType:
			text = v.String()
		}
		d.text = fmt.Appendf(d.text, "%s = %s\n", p.Key, text)
	}
	for i, id := range used {
		d.describe(labels[i], table[id])
	}
	return d
}

func (p Preset) beside(path string) string {
	if filepath.IsAbs(path) || path == "" {
		return path
	}
	return filepath.Join(filepath.Dir(p.Path), filepath.FromSlash(path))
}
