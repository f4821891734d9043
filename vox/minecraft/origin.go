package minecraft

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/Tnze/go-mc/nbt"

	"karst/internal/words"
	"karst/scene"
	"karst/scene/property"
	"karst/vox/minecraft/blocks"
	"karst/vox/minecraft/internal/schematic"
	"karst/vox/minecraft/internal/tags"
	"karst/world"
)

// An origin is what a document keeps of a schematic beside its blocks, as JSON in its settings' Foreign. Places are Karst's.
type origin struct {
	// Opened says that the document is the schematic, and that it did not join another. Only then do the next three hold.
	Opened bool      `json:"opened,omitempty"`
	Box    world.Box `json:"box"`    // with the air round its blocks
	Anchor world.Pos `json:"anchor"` // where the player stood
	Origin world.Pos `json:"origin"` // the same, in the game's world

	BlockEntities []blockEntity  `json:"block_entities,omitempty"`
	Entities      map[string]int `json:"entities,omitempty"` // of which only the count is kept
	Biomes        bool           `json:"biomes,omitempty"`
}

type blockEntity struct {
	At    world.Pos `json:"at"`
	Block string    `json:"block"` // that it belongs to, without properties
	ID    string    `json:"id"`
	NBT   []byte    `json:"nbt"` // the payload of a compound
}

const originPrefix = "minecraft.origin."

func originKey(n int) string { return fmt.Sprint(originPrefix, n) }

// keep takes a region's block entities. One with no block, as the game sometimes leaves, is nothing.
func (o *origin) keep(r schematic.Region, f frame, s world.Sculpt, p *palette) {
	for _, e := range r.BlockEntities {
		if !r.Box.Contains(e.At) {
			continue
		}
		at := f.toKarst(e.At)
		if id := voxelAt(s, at); id != world.Air {
			block := p.states[id].ID()
			maps.DeleteFunc(e.Data, func(key string, _ nbt.RawMessage) bool { return key == "x" || key == "y" || key == "z" || key == "id" })
			o.BlockEntities = append(o.BlockEntities, blockEntity{at, block, cmp.Or(e.ID, blocks.EntityID(block)), tags.Raw(e.Data).Data})
		}
	}
}

// fields returns what the entity holds. A project may be damaged too, so that goes through the limits again.
func (e blockEntity) fields() (tags.Fields, error) {
	// As the one member of a list, it has no array that is taken for one of blocks.
	head := []byte{nbt.TagCompound, 0, 0, nbt.TagList, 0, 1, 'L', nbt.TagCompound, 0, 0, 0, 1}
	file, err := tags.Read(context.Background(), bytes.NewReader(slices.Concat(head, e.NBT, []byte{nbt.TagEnd})))
	if err != nil {
		return nil, err
	}
	root, err := tags.Unmarshal[struct{ L [1]nbt.RawMessage }](file)
	return tags.FieldsOf(root.L[0]), err
}

func (o origin) addTo(foreign property.Values) property.Values {
	n := 0
	for key := range foreign.All() {
		if strings.HasPrefix(key, originPrefix) {
			n++
		}
	}
	text, _ := json.Marshal(o) // its types cannot fail
	return foreign.With(originKey(n), property.Text(string(text)))
}

// arrive adds the record to a document that the schematic has been imported into.
func (o origin) arrive(d *scene.Document, at world.Pos) *scene.Document {
	moved := origin{BlockEntities: slices.Clone(o.BlockEntities), Entities: o.Entities, Biomes: o.Biomes}
	for i := range moved.BlockEntities {
		moved.BlockEntities[i].At = moved.BlockEntities[i].At.Add(at)
	}
	if moved.BlockEntities == nil && moved.neverKept() == nil {
		return d
	}
	return d.WithSettings(func(s *scene.Settings) { s.Foreign = moved.addTo(s.Foreign) })
}

// originOf joins the records of all the schematics in a document, in the order of their arrival.
func originOf(d *scene.Document) (all origin) {
	all.Entities = map[string]int{}
	for n := 0; ; n++ {
		var o origin
		if json.Unmarshal([]byte(d.Foreign.Get(originKey(n)).String()), &o) != nil {
			return all
		}
		if o.Opened {
			all.Opened, all.Box, all.Anchor, all.Origin = true, o.Box, o.Anchor, o.Origin
		}
		all.BlockEntities, all.Biomes = append(all.BlockEntities, o.BlockEntities...), all.Biomes || o.Biomes
		for id, count := range o.Entities {
			all.Entities[id] += count
		}
	}
}

func counted(types map[string]int) string {
	var items []string
	for _, id := range slices.Sorted(maps.Keys(types)) {
		items = append(items, fmt.Sprintf("%.40s (%d)", cmp.Or(blocks.Short(id), "unnamed"), types[id]))
	}
	return words.FirstFew(items)
}

// neverKept names what Karst has no place for.
func (o origin) neverKept() (losses []string) {
	if len(o.Entities) > 0 {
		losses = append(losses, "The schematic's entities are left out: "+counted(o.Entities)+".")
	}
	if o.Biomes {
		losses = append(losses, "The schematic's biomes are left out.")
	}
	return losses
}

// Losses names what a document keeps of schematics that only a project or a .schem can hold.
func Losses(d *scene.Document) []string {
	types := map[string]int{}
	for _, e := range originOf(d).BlockEntities {
		types[e.ID]++
	}
	if len(types) == 0 {
		return nil
	}
	return []string{"What Minecraft's block entities hold is left out: " + counted(types) + "."}
}
