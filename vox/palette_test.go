package vox

import (
	"math"
	"math/rand/v2"
	"testing"

	"karst/world"
)

func inSlot(slot uint8, m world.Material) world.Material {
	m.Slot = slot
	return m
}

func TestPaletteIndicesComeBack(t *testing.T) {
	red, blue, spare := world.Plain("red", 255, 0, 0), world.Plain("blue", 0, 0, 255), world.Glowing("spare", 1, 2, 3, 4)
	w := swatches(inSlot(57, red), inSlot(57, blue), inSlot(200, red), stone)
	w = fill(w.WithMaterials(append(w.Materials, inSlot(1, spare))), box(0, 5, 0, 2, 6, 1), 2)
	p, back := trip(t, w, ExportOptions{})
	// Blue has more voxels, so red moves, and stays in the row from 57 to 64. Stone has no slot and avoids spare's.
	sameCells(t, cellsOf(back.World), cells{{0}: 58, {1}: 57, {2}: 200, {3}: 2, {0, 5}: 57, {1, 5}: 57})
	mentions(t, p.Losses, `"red" from 57 to 58`)
	if got := back.World.Materials[1]; got.Name != "spare" || got.Appearance() != spare.Appearance() {
		t.Errorf("the unused entry came back as %+v", got)
	}
}

func TestMaterialsBeyondTheFormatAreListedAndReadBack(t *testing.T) {
	lamp, ember, chrome := world.Glowing("lamp", 255, 200, 100, 40), world.Plain("ember", 255, 0, 0), world.Plain("chrome", 9, 9, 9)
	ember.Emission, chrome.Metal = 3, 1
	w := swatches(lamp, ember, chrome, glass)
	p, back := trip(t, w, ExportOptions{})
	sameCells(t, looksOf(back.World, world.Pos{}), looksOf(w, world.Pos{}))
	mentions(t, p.Losses, `above 32 as 32, though Karst reads it back exactly: "lamp".`, `: "ember" as emit, "chrome" as metal.`)

	file := must(encodeBytes(t.Context(), p))
	mentions(t, string(file), string(dict("_emit", "1", "_flux", "4")[4:]), string(dict("_emit", "0.75", "_flux", "1")[4:]))

	ember.Roughness, ember.Emission = float32(math.NaN()), float32(math.Inf(1))
	p, back = trip(t, swatches(ember), ExportOptions{})
	if mentions(t, p.Losses, "not numbers"); back.World.Materials[1].Emission != 32 || back.World.Materials[1].Roughness != 0 {
		t.Errorf("got %+v", back.World.Materials[1])
	}
}

func TestLookalikesShareAnIndexBeforeAnythingIsMerged(t *testing.T) {
	var materials []world.Material
	for i := range 255 {
		m := world.Plain("", uint8(i), 0, 0)
		materials = append(materials, m, inSlot(uint8(i+1), m))
	}
	w := swatches(materials...)
	p, back := trip(t, w, ExportOptions{})
	if sameCells(t, looksOf(back.World, world.Pos{}), looksOf(w, world.Pos{})); len(p.Losses) > 0 {
		t.Errorf("losses %q", p.Losses)
	}
}

func TestMergingKeepsFamiliesApartAndFollowsUse(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	materials := make([]world.Material, 1500)
	for i := range materials {
		m := []world.Material{stone, glass, world.Glowing("", 0, 0, 0, 2)}[i%3]
		m.Colour = [3]uint8{uint8(100 + r.IntN(64)), uint8(100 + r.IntN(64)), uint8(100 + r.IntN(64))}
		materials[i] = m
	}
	const common = 700
	p, back := trip(t, fill(swatches(materials...), box(0, 0, 1, 40, 40, 9), common+1), ExportOptions{})
	mentions(t, p.Losses, "merged into 255")
	got, total := looksOf(back.World, world.Pos{}), 0.0
	for i, m := range materials {
		now := got[swatchAt(i)]
		if now.Kind != m.Kind || now.Emission != m.Emission || now.Transparency != m.Transparency || i == common && now != m.Appearance() {
			t.Fatalf("%+v became %+v", m, now)
		}
		for c := range 3 {
			total += math.Abs(float64(now.Colour[c]) - float64(m.Colour[c]))
		}
	}
	// A plain grid of 85 cells over each family's cube of 64 would err by a quarter of a cell: 3.6.
	if mean := total / 3 / float64(len(materials)); mean > 3.6 {
		t.Errorf("a channel errs by %.2f on average", mean)
	}
}
