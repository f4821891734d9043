package assets

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	"karst/vox/minecraft/blocks"
)

// A blockstate says which models a block has in each of its states.
type blockstate struct {
	Variants  map[string]choice
	Multipart []struct {
		When  condition
		Apply choice
	}
}

// A choice is a model, or the first of several from which the game picks at random.
type choice string

func (c *choice) UnmarshalJSON(data []byte) error {
	var several []struct{ Model string }
	if data[0] != '[' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	err := json.Unmarshal(data, &several)
	if len(several) > 0 {
		*c = choice(several[0].Model)
	}
	return err
}

// A condition is properties with the values that they may have, or "OR" or "AND" with a list of conditions.
type condition map[string]json.RawMessage

const maxNesting = 4 // of conditions; the game's own have two

func (c condition) holds(s blocks.State, depth int) bool {
	for key, raw := range c {
		if key != "OR" && key != "AND" {
			if !allows(s, key, strings.Trim(string(raw), `"`)) {
				return false
			}
			continue
		}
		var parts []condition
		if depth == maxNesting || json.Unmarshal(raw, &parts) != nil {
			return false
		}
		// One part that holds decides an OR, and one that does not an AND.
		if decided := slices.ContainsFunc(parts, func(part condition) bool { return part.holds(s, depth+1) == (key == "OR") }); decided != (key == "OR") {
			return false
		}
	}
	return true
}

// allows is true of a property that the state leaves out.
func allows(s blocks.State, key, values string) bool {
	own, given := s.Properties[key]
	values, not := strings.CutPrefix(values, "!")
	return !given || slices.Contains(strings.Split(values, "|"), own) != not
}

// modelsOf returns the names of a state's models. A pack with no blockstate for it may still have the model of its name.
func (a *Assets) modelsOf(s blocks.State) (names []string) {
	file := fileOf(s.ID(), "blockstates", ".json")
	b := cached(a.states, file, func() *blockstate { return loadJSON[blockstate](a, file) })
	if b == nil {
		return []string{s.Namespace + ":block/" + s.Name}
	}
	for _, variant := range slices.Sorted(maps.Keys(b.Variants)) {
		if !slices.ContainsFunc(strings.Split(variant, ","), func(pair string) bool {
			key, value, _ := strings.Cut(pair, "=")
			return !allows(s, key, value)
		}) {
			return []string{string(b.Variants[variant])}
		}
	}
	const most = 32 // parts are all much alike
	for _, part := range b.Multipart {
		if len(names) < most && part.When.holds(s, 0) {
			names = append(names, string(part.Apply))
		}
	}
	return names
}

type model struct {
	Parent   string
	Textures map[string]sprite
	Elements []element

	orphan bool // a parent is in no pack, as when one is used without the game
}

// A sprite is a texture's location or, after a #, another's key. Later releases may wrap it in an object.
type sprite string

func (s *sprite) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return json.Unmarshal(data, &struct{ Sprite *string }{(*string)(s)})
	}
	return json.Unmarshal(data, (*string)(s))
}

// An element is a box, in sixteenths of a block.
type element struct {
	From, To [3]float64
	Light    float32 `json:"light_emission"`
	Faces    map[string]struct {
		Texture   string
		UV        *[4]float64
		TintIndex *int
	}
}

// model returns one with all that it inherits, or nil.
func (a *Assets) model(name string, depth int) *model {
	file := fileOf(name, "models", ".json")
	if depth > maxParents {
		a.faults[file] = "its parents go round in a circle, or are too many"
		return nil
	}
	return cached(a.models, file, func() *model {
		m := loadJSON[model](a, file)
		if m == nil || m.Parent == "" {
			return m
		}
		parent := a.model(m.Parent, depth+1)
		if parent == nil {
			m.orphan = true
			return m
		}
		if m.orphan = parent.orphan; m.Elements == nil {
			m.Elements = parent.Elements
		}
		own := m.Textures
		m.Textures = map[string]sprite{}
		maps.Copy(m.Textures, parent.Textures)
		maps.Copy(m.Textures, own)
		a.spentText += 16 * int64(len(parent.Textures)) // as if it had said them itself
		return m
	})
}

// locate follows a key to a texture, or to "".
func (m *model) locate(key string) string {
	for range maxParents {
		next := string(m.Textures[strings.TrimPrefix(key, "#")])
		if !strings.HasPrefix(next, "#") {
			return next
		}
		key = next
	}
	return ""
}

// A face is a part of a texture that shows on a block.
type face struct {
	texture     string
	uv          [4]float64
	area        float64 // a whole side is 1
	top, tinted bool
	light       float32
}

func wholeFace(texture string) face {
	return face{texture: texture, uv: [4]float64{0, 0, 16, 16}, area: 1}
}

// sides has the axes across and up each face that is seen. The underside seldom is.
var sides = []struct {
	name       string
	across, up int
}{{"up", 0, 2}, {"north", 0, 1}, {"south", 0, 1}, {"west", 2, 1}, {"east", 2, 1}}

func (m *model) faces() (faces []face) {
	const most = 256 // elements; more add nothing to a mean
	for _, e := range m.Elements[:min(len(m.Elements), most)] {
		for _, side := range sides {
			given, has := e.Faces[side.name]
			if !has {
				continue
			}
			f := face{texture: m.locate(given.Texture), top: side.name == "up", tinted: given.TintIndex != nil && *given.TintIndex >= 0, light: e.Light}
			f.uv = [4]float64{e.From[side.across], 16 - e.To[side.up], e.To[side.across], 16 - e.From[side.up]}
			if f.area = min(math.Abs((f.uv[2]-f.uv[0])*(f.uv[3]-f.uv[1]))/(16*16), 9); given.UV != nil {
				f.uv = *given.UV
			}
			if f.area > 0 {
				faces = append(faces, f)
			}
		}
	}
	if m.orphan && m.Elements == nil {
		for _, key := range slices.Sorted(maps.Keys(m.Textures)) {
			if f := wholeFace(m.locate(key)); key != "particle" && key != "bottom" && len(faces) < most {
				f.top = key == "top" || key == "up"
				faces = append(faces, f)
			}
		}
	}
	return faces
}
