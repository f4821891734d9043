package prefab

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// A note is what a prefab has that a .vox cannot say. It is JSON in a chunk of its own, which other programs skip.
type note struct {
	Corner    world.Pos     `json:"corner"` // the lowest of its voxels' box, from its anchor
	Size      world.Pos     `json:"size"`   // of that box
	Materials []notedColour `json:"materials"`
	Images    []notedImage  `json:"images,omitempty"`
	Parts     []notedPart   `json:"parts,omitempty"`
	Nest      *notedNest    `json:"nest,omitempty"`
}

// A notedColour is a material as its project had it, and the palette index that stands for it. That is 0 if several were merged.
type notedColour struct {
	Index        uint8          `json:"index"`
	Name         string         `json:"name"`
	Colour       [3]uint8       `json:"colour"`
	Kind         uint8          `json:"kind"`
	Roughness    float32        `json:"roughness"`
	Metal        float32        `json:"metal,omitempty"`
	Emission     float32        `json:"emission,omitempty"`
	Transparency float32        `json:"transparency,omitempty"`
	IOR          float32        `json:"ior"`
	Traits       uint8          `json:"traits,omitempty"`
	Substance    uint8          `json:"substance,omitempty"`
	Slot         uint8          `json:"slot,omitempty"`
	Flux         uint8          `json:"flux,omitempty"`
	Foreign      string         `json:"foreign,omitempty"`
	Block        string         `json:"block,omitempty"`
	Interior     world.Interior `json:"interior,omitzero"`
	Texture      notedTexture   `json:"texture,omitzero"`
	Sway         world.Sway     `json:"sway,omitempty"`
	Sound        world.Sound    `json:"sound,omitzero"`
}

type notedPart struct {
	ID     string            `json:"id"`
	Kind   string            `json:"kind"`
	Name   string            `json:"name"`
	At     [3]float64        `json:"at"`
	Turn   [3]float64        `json:"turn"`
	Scale  float64           `json:"scale"`
	Mirror [3]bool           `json:"mirror"`
	Hidden bool              `json:"hidden,omitempty"`
	Values map[string]string `json:"values,omitempty"` // as they are typed
	Texts  map[string]string `json:"texts,omitempty"`  // free keys that are text, whatever they look like
	Points [][4]float64      `json:"points,omitempty"`
}

const (
	noteChunk    = "KRST"
	fileHead     = 20 // bytes of the magic, the version and the head of MAIN
	chunkHead    = 12 // bytes of an id and two sizes
	maxNoteBytes = 64 << 20
	maxParts     = 1024
)

// noteOf returns that of a model whose materials are written as those of a table, by the same ids.
func noteOf(m *Model, written world.Materials) note {
	n := note{Corner: m.Bounds.Min, Size: m.Bounds.Size()}
	for id, c := range m.Materials[1:] {
		n.Materials = append(n.Materials, notedColour{written[id+1].Slot, c.Name, c.Colour, uint8(c.Kind), c.Roughness, c.Metal, c.Emission, c.Transparency, c.IOR, uint8(c.Traits), uint8(c.Substance), c.Slot, c.Flux, c.Foreign, c.Block, c.Interior, n.noteTexture(c.Texture), c.Sway, c.Sound})
	}
	for _, o := range m.Parts {
		n.Parts = append(n.Parts, notedPartOf(o))
	}
	return n
}

func notedPartOf(o scene.Object) notedPart {
	part := notedPart{
		ID: o.ID.String(), Kind: o.Kind.Name, Name: o.Name, At: o.Pose.At, Turn: o.Pose.Turn, Scale: o.Pose.Scale, Mirror: o.Pose.Mirror,
		Hidden: o.Hidden, Values: map[string]string{}, Texts: map[string]string{},
	}
	for _, p := range o.Properties() {
		if p.Type == property.TextType && !o.Kind.Declares(p.Key) {
			part.Texts[p.Key] = o.Get(p.Key).String()
		} else {
			part.Values[p.Key] = p.Format(o.Get(p.Key))
		}
	}
	for _, p := range o.Points {
		part.Points = append(part.Points, [4]float64{p.At[0], p.At[1], p.At[2], p.Radius})
	}
	return part
}

// appendTo returns a whole .vox with the note as the last child of MAIN.
func (n note) appendTo(file []byte) ([]byte, error) {
	text, err := json.Marshal(n)
	if err != nil {
		return nil, err
	}
	if len(text) > maxNoteBytes {
		return nil, fmt.Errorf("its objects and the images of its textures take over %d MB", maxNoteBytes>>20)
	}
	file = binary.LittleEndian.AppendUint32(append(file, noteChunk...), uint32(len(text)))
	file = append(binary.LittleEndian.AppendUint32(file, 0), text...)
	binary.LittleEndian.PutUint32(file[fileHead-4:], uint32(len(file)-fileHead))
	return file, nil
}

// readNote returns that of a .vox that has been found sound, or nil if it has none.
func readNote(file io.ReaderAt, size int64) (*note, error) {
	var head [chunkHead]byte
	for at := int64(fileHead); at+chunkHead <= size; {
		if _, err := file.ReadAt(head[:], at); err != nil {
			return nil, err
		}
		own := int64(binary.LittleEndian.Uint32(head[4:]))
		if string(head[:4]) == noteChunk {
			n := new(note)
			return n, json.NewDecoder(io.NewSectionReader(file, at+chunkHead, min(own, maxNoteBytes))).Decode(n)
		}
		at += chunkHead + own + int64(binary.LittleEndian.Uint32(head[8:]))
	}
	return nil, nil
}

// restore returns a material of the file as it was in its project, unless it has been given another colour since.
func (n *note) restore(m world.Material) world.Material {
	i := slices.IndexFunc(n.Materials, func(c notedColour) bool {
		return c.Colour == m.Colour && (c.Index == m.Slot || c.Index == 0 && (m.Block == "" || c.Block == m.Block))
	})
	if i < 0 {
		return m
	}
	c, share := n.Materials[i], func(v float32) float32 { return min(max(v, 0), 1) }
	m.Name, m.Kind, m.Traits, m.Slot = c.Name, min(world.MaterialKind(c.Kind), world.Plastic), world.Traits(c.Traits)&(1<<len(world.TraitNames)-1), c.Slot
	m.Roughness, m.Metal, m.Emission, m.Transparency, m.IOR = share(c.Roughness), share(c.Metal), max(c.Emission, 0), share(c.Transparency), max(c.IOR, 0)
	m.Flux, m.Foreign, m.Substance = c.Flux, c.Foreign, min(world.Substance(c.Substance), world.Unphysical)
	m.Block, m.Interior, m.Sound = c.Block, c.Interior.Clamped(), c.Sound.Clamped()
	m.Texture, m.Sway = n.texture(c.Texture), min(c.Sway, world.AsCloth)
	return m
}

func (n *note) parts() (parts []scene.Object, err error) {
	if len(n.Parts) > maxParts {
		return nil, fmt.Errorf("it has %d objects, and the limit is %d", len(n.Parts), maxParts)
	}
	seen := map[scene.ID]bool{0: true}
	for _, p := range n.Parts {
		o, err := p.object(nil)
		if err == nil && seen[o.ID] {
			err = fmt.Errorf("%s has no id of its own", o.Label())
		}
		if err != nil {
			return nil, err
		}
		seen[o.ID], parts = true, append(parts, o)
	}
	return parts, nil
}

func (p notedPart) object(model *world.Prefab) (o scene.Object, err error) {
	k, err := scene.KindNamed(p.Kind)
	if err != nil {
		return o, err
	}
	const mostKeys = 2048 // more than an object may have; each costs all those before it
	if len(p.Values)+len(p.Texts) > mostKeys {
		return o, fmt.Errorf("%.60q has too many keys", p.Name)
	}
	o = k.New(p.At)
	o.ID, _ = scene.ParseID(p.ID)
	o.Prefab = model
	o.Name, o.Pose, o.Hidden, o.Points = p.Name, scene.Pose{At: p.At, Turn: p.Turn, Scale: p.Scale, Mirror: p.Mirror}, p.Hidden, nil
	if class, has := p.Texts[scene.ClassKey]; has {
		o.Values = o.Values.With(scene.ClassKey, property.Text(class)) // with which a prefab takes the other keys
	}
	for key, text := range p.Values {
		if err := o.Set(key, text); err != nil {
			return o, fmt.Errorf("%s: %w", o.Label(), err)
		}
	}
	for key, text := range p.Texts {
		o.Values = o.Values.With(key, property.Text(text))
	}
	for _, point := range p.Points {
		o.Points = append(o.Points, world.TunnelPoint{At: [3]float64(point[:3]), Radius: point[3]})
	}
	return o, scene.Placed{Object: &o, InWorld: o.Pose}.CheckUnstamped()
}
