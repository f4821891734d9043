package scene

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/world"
)

// The twin is a map from each variant's name to its world.
func TestNoWorkIsLostBetweenVariants(t *testing.T) {
	r, d := rand.New(rand.NewPCG(1, 2)), New(world.New())
	twin, current := map[string]*world.World{MainVariant: d.World}, MainVariant
	for i := range 400 {
		all, name := d.AllVariants(), fmt.Sprint("Variant ", i)
		switch v := all[r.IntN(len(all))]; r.IntN(5) {
		case 0:
			d, twin[name], current = must(d.NewVariant(name, v.Document)), twin[v.Name], name
		case 1:
			d, current = d.SwitchVariant(v.ID), v.Name
		case 2:
			d, twin[name] = must(d.RenameVariant(v.ID, name)), twin[v.Name]
			if delete(twin, v.Name); current == v.Name {
				current = name
			}
		case 3:
			next, err := d.DeleteVariant(v.ID)
			if d = next; (err != nil) != (len(all) == 1) {
				t.Fatal(err, len(all))
			} else if err == nil {
				delete(twin, v.Name)
			}
			if twin[current] == nil {
				current = d.VariantName()
			}
		default:
			twin[current] = d.World.Push(world.Layer{})
			d = d.WithWorld(twin[current])
		}
		if all = d.AllVariants(); d.Variants.Check() != nil || d.VariantName() != current || d.World != twin[current] || len(all) != len(twin) ||
			slices.ContainsFunc(all, func(v Variant) bool { return v.Document.World != twin[v.Name] }) {
			t.Fatalf("after move %d the variants are %v, want %v at %s", i, all, twin, current)
		}
	}
}

func TestHistoryCountsTheVoxelsOfADeletedVariantAndNotOfOneSetAside(t *testing.T) {
	d := must(New(world.New()).NewVariant("Large", New(world.New())))
	w, layer := d.World.StrokeLayer()
	d = d.WithWorld(w.Apply(layer, world.Edit{Shape: world.Sphere{Radius: 60}, Material: 1}))
	voxels, switched := d.World.BytesBeyond(world.New()), d.SwitchVariant(0)
	if aside, deleted := d.BytesBeyond(switched), switched.BytesBeyond(must(switched.DeleteVariant(d.VariantID()))); aside > voxels/10 || deleted < voxels {
		t.Errorf("the voxels take %d bytes; switching costs %d and deleting %d", voxels, aside, deleted)
	}
	if !switched.SwitchVariant(d.VariantID()).Same(d) {
		t.Error("switching there and back is a change")
	}
}
