package prefab

import (
	"encoding/json"
	"testing"

	"karst/world"
)

func TestANoteCarriesEachImageOnce(t *testing.T) {
	own, wall := world.NewTexture(world.OwnImages), world.NewImage("wall.png", "\x89PNG\x00\xff")
	own.Maps, own.Size, own.GreenDown = world.Maps{wall, {}, wall}, 3, true
	table := world.Materials{{}, {Slot: 1, Texture: own}, {Slot: 2, Texture: world.NewTexture(world.Sand)}, {Slot: 3, Texture: own}, {Slot: 4}}
	text, err := json.Marshal(noteOf(&Model{Materials: table}, table))
	var back note
	if err != nil || json.Unmarshal(text, &back) != nil || len(back.Images) != 1 {
		t.Fatalf("%v: %s", err, text)
	}
	for _, m := range table[1:] {
		if got := back.restore(world.Material{Slot: m.Slot}).Texture; got != m.Texture {
			t.Errorf("%+v comes back as %+v", m.Texture, got)
		}
	}
}
