package blocks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"karst/internal/textfile"
	"karst/internal/tomlfile"
	"karst/internal/words"
	"karst/world"
)

// A Table is a user's choice of blocks for materials. The nil Table chooses none.
type Table struct {
	entries []*entry
	byKey   map[key]*entry
}

type key struct {
	substance bool
	text      string
}

type entry struct {
	given  string
	line   int
	blocks []candidate
}

// maxChoices is the most blocks in one line.
const maxChoices = 256

// ReadTable reads a table's file. An error names the file and the line.
func ReadTable(path string) (*Table, error) {
	data, err := tomlfile.Read(path)
	if err != nil {
		return nil, err
	}
	t, err := ParseTable(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// ParseTable reads a table, which docs/minecraft.md describes.
func ParseTable(data []byte) (*Table, error) {
	nodes, err := tomlfile.Nodes(data)
	if err != nil {
		return nil, err
	}
	t := &Table{byKey: map[key]*entry{}}
	for _, n := range nodes {
		if err := t.add(n); err != nil {
			return nil, fmt.Errorf("line %d: %w", n.Line, err)
		}
	}
	return t, nil
}

func (t *Table) add(n tomlfile.Node) error {
	part := fold(n.Path[0])
	switch known := part == "materials" || part == "substances"; {
	case n.Table && known && len(n.Path) == 1:
		return nil
	case n.Table:
		return fmt.Errorf("there is no part called %.40q; the parts are [materials] and [substances]", n.Key)
	case len(n.Path) > 2 || len(n.Path) == 2 && !known:
		return fmt.Errorf("%.40q has a point in it, so put it in quotes", n.Key)
	}
	e := &entry{given: n.Path[len(n.Path)-1], line: n.Line}
	k := key{len(n.Path) == 2 && part == "substances", fold(e.given)}
	if k.substance && !slices.Contains(world.SubstanceNames[1:], strings.ReplaceAll(k.text, " ", "_")) {
		return fmt.Errorf("%.40q is no substance; they are %s", e.given, strings.Join(world.SubstanceNames[1:], ", "))
	}
	if first := t.byKey[k]; first != nil {
		return fmt.Errorf("%.40q is already set on line %d", e.given, first.line)
	}
	if len(n.Items) == 0 || len(n.Items) > maxChoices {
		return fmt.Errorf("%.40q needs a block, or a list of up to %d", e.given, maxChoices)
	}
	for _, item := range n.Items {
		s, err := Typed(item)
		if err != nil {
			return err
		}
		if numeric.MatchString(Short(s.ID())) {
			return fmt.Errorf("%.40q is a number, and since Minecraft 1.13 a block has only a name, as in \"stone\"", item)
		}
		e.blocks = append(e.blocks, candidateOf(s, 0))
	}
	t.entries, t.byKey[k] = append(t.entries, e), e
	return nil
}

var numeric = regexp.MustCompile(`^[\d:.]+$`)

// fold returns a key as it is compared: a name, a colour or a state, in any case and with spaces for underscores.
func fold(text string) string {
	text = textfile.Decode([]byte(text)) // a name loses what a file's text does
	if s, err := Parse(strings.ToLower(padding.ReplaceAllString(text, "$1"))); err == nil && strings.ContainsAny(text, ":[") {
		text = Short(s.String())
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(text), "_", " ")), " ")
}

func colourKey(m world.Material) string { return fmt.Sprintf("#%x", m.Colour) }

// find returns the line for a material, or nil. A substance and "*" are only for those that have no block of their own.
func (t *Table) find(m world.Material) *entry {
	if t == nil {
		return nil
	}
	keys := []key{{text: m.Block}, {text: m.Name}, {text: IDOf(m.Block)}, {text: colourKey(m)}}
	if m.Block == "" {
		keys = append(keys, key{true, m.MadeOf().String()}, key{text: "*"})
	}
	for _, k := range keys {
		if e := t.byKey[key{k.substance, fold(k.text)}]; e != nil && k.text != "" {
			return e
		}
	}
	return nil
}

// Choose returns the block that the table gives a material, or "" if it gives none. Of a list it takes the most alike.
func (t *Table) Choose(m world.Material) string {
	if e := t.find(m); e != nil {
		return nearest(m, e.blocks, 0)
	}
	return ""
}

// Doubts returns a sentence on the lines that apply to none of some materials, which are likely to be misspelt.
func (t *Table) Doubts(used []world.Material) []string {
	if t == nil {
		return nil
	}
	applies := map[*entry]bool{}
	for _, m := range used {
		applies[t.find(m)] = true
	}
	var idle []string
	for _, e := range t.entries {
		if !applies[e] && e.given != "*" {
			idle = append(idle, fmt.Sprintf("%.40q on line %d", e.given, e.line))
		}
	}
	if idle == nil {
		return nil
	}
	return []string{"These lines of the table of blocks apply to no material here: " + words.FirstFew(idle) + "."}
}

// A Choice is the block that a material becomes.
type Choice struct {
	ID       world.MaterialID
	Material world.Material
	Block    string
	Voxels   int64
}

// Text returns a table that makes the same choices. Materials that no key tells apart have one line, with a list.
func Text(choices []Choice) string {
	keyOf := func(m world.Material) string {
		if s, err := Parse(m.Block); err == nil && s.Title() == m.Name { // it came from a schematic, where many states have one name
			return Short(m.Block)
		}
		return m.Name
	}
	names := map[string]int{}
	for _, c := range choices {
		names[fold(keyOf(c.Material))]++
	}
	var keys []string
	blocks := map[string][]string{}
	for _, c := range choices {
		k := keyOf(c.Material)
		if fold(k) == "" || k == "*" || names[fold(k)] > 1 && k == c.Material.Name {
			k = colourKey(c.Material)
		}
		if blocks[fold(k)] == nil {
			keys = append(keys, k)
		}
		if quoted := tomlfile.Quote(Short(c.Block)); !slices.Contains(blocks[fold(k)], quoted) {
			blocks[fold(k)] = append(blocks[fold(k)], quoted)
		}
	}
	var text strings.Builder
	text.WriteString("# A material's name, block or colour, and the block that it becomes. \"air\" leaves it out.\n[materials]\n")
	for _, k := range keys {
		value := strings.Join(blocks[fold(k)], ", ")
		if len(blocks[fold(k)]) > 1 {
			value = "[" + value + "]"
		}
		fmt.Fprintf(&text, "%s = %s\n", tomlfile.Quote(k), value)
	}
	return text.String()
}
