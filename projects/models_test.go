package projects

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"karst/scene"
	"karst/world"
)

// withModel leaves out the stamped voxels, which would hide the cost of the model.
func withModel(d *scene.Document, change func(*world.Prefab)) *scene.Document {
	o := *slices.Collect(d.Objects.OfKind(scene.Prefab))[0]
	model := *o.Prefab
	change(&model)
	o.Prefab = &model
	return unstamped(d, o)
}

func TestAStrokeOnAModelCostsWhatItChanged(t *testing.T) {
	const strokes = 10
	stored := func(path string) int { return ask[int](path, "SELECT sum(length(data)) FROM records") }
	cost := func(chunks, frames int32) (journal, file int) {
		s := NewState(withModel(withPrefabs(scene.New(world.New()), "wall", ""), func(p *world.Prefab) {
			p.ID = 9
			for i := range chunks {
				p.Voxels = p.Voxels.Apply(world.Edit{Shape: world.Cube(world.Pos{i%20 + 1, i / 20, 0}.Shl(6), 1+i%7), Material: 1})
			}
			for i := range int32(2000) {
				p.Voxels = p.Voxels.Apply(world.Edit{Shape: world.Cube(world.Pos{i * i % 61, i * i * i % 59, i % 53}, 1), Material: 1})
			}
			for i := range frames {
				p.Later = append(p.Later, &world.Prefab{From: 1 + int(i), Voxels: p.Voxels})
			}
		}))
		p := written(t, s)
		before := stored(p.path)
		session, s := p.open(t)
		first := 0
		for i := range int32(strokes + 1) {
			s = s.WithStep("Stroke", withModel(s.Document(), func(p *world.Prefab) {
				p.Voxels = p.Voxels.Apply(world.Edit{Shape: world.Cube(world.Pos{i, 62, 62}, 1), Material: 1})
			}))
			if journal = stored(p.journalled(t, session, s)); i == 0 {
				first = journal
			}
		}
		p.survives(t, session, s)
		ok(t, session.Save(s).Wait())
		p.holds(t, s)
		return (journal - first) / strokes, (stored(p.path) - before) / (strokes + 1)
	}
	for _, size := range [][2]int32{{0, 0}, {40, 10}, {400, 100}} {
		journal, file := cost(size[0], size[1])
		if t.Logf("%d chunks and %d frames: %d bytes a stroke in the journal, and %d in the file", size[0], size[1], journal, file); max(journal, file) > 500 {
			t.Error("that is too much")
		}
	}
}

func TestAnAnimationThatCouldNotBeReadBackIsRefused(t *testing.T) {
	d := withPrefabs(scene.New(world.New()), "tree", "")
	keyed := func(keys ...scene.Key) *scene.Document {
		o := scene.Marker.New([3]float64{})
		o.Keys = keys
		return unstamped(d, o)
	}
	still := scene.PoseAt([3]float64{})
	for i, bad := range []*scene.Document{
		keyed(scene.Key{Frame: 2, Pose: still}, scene.Key{Frame: 2, Pose: still}),
		keyed(scene.Key{Frame: scene.MaxFrames, Pose: still}),
		keyed(scene.Key{Pose: scene.PoseAt([3]float64{math.NaN()})}),
		withModel(d, func(p *world.Prefab) { p.Later = []*world.Prefab{{}} }),
		d.WithSettings(func(s *scene.Settings) { s.Animation.Rate = -1 }),
	} {
		if err := Write(t.Context(), newPlace(t).path, started(world.New()).WithStep(fmt.Sprint(i), bad), nil); err == nil {
			t.Errorf("case %d was written", i)
		}
	}
}
