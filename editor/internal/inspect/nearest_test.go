package inspect_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"karst/editor/internal/rig"
	"karst/render"
	"karst/scene"
	"karst/tools/objects"
)

// The twin is a change of view and back, after which all the objects are looked at again.
func TestIconsFollowChangesAsIfFoundAfresh(t *testing.T) {
	r, all := rand.New(rand.NewPCG(1, 2)), make([]scene.Object, 400)
	for i := range all {
		all[i] = object(scene.Marker, fmt.Sprint("Marker ", i), float64(i%20*7-70), float64(i/20*7-70), 1)
	}
	b, marker := newBench(t, all...), func(k *scene.Kind) bool { return k == scene.Marker }
	b.Play("key V")
	underEach := func() (found []scene.ID) {
		for p := range b.Doc.Shown().Objects.Shown(scene.Marker) {
			at, _ := b.Stage.PixelOf(p.InWorld.At)
			if hit, ok := b.objects.At(at, marker); ok {
				found = append(found, hit.ID)
			}
		}
		return found
	}
	view := b.Stage.View
	for round := range 3 {
		for i := range 25 {
			d, id := b.Doc.Current(), all[round*25+i].ID // the nearest go first
			plan := objects.SetPose(d, id, scene.PoseAt([3]float64{140*r.Float64() - 70, 140*r.Float64() - 50, 1}))
			if i%5 == 0 {
				plan = objects.SetHidden(d, []scene.ID{id}, true)
			}
			b.Doc.Commit("Change", rig.Must(plan.Do(t.Context(), nil)))
			b.objects.OverIcon()
		}
		followed := underEach()
		b.Stage.View = render.XRay
		b.objects.OverIcon()
		b.Stage.View = view
		if afresh := underEach(); len(afresh) < 100 || fmt.Sprint(afresh) != fmt.Sprint(followed) {
			t.Fatalf("round %d: %d icons can be clicked, and afresh %d or others", round, len(followed), len(afresh))
		}
	}
}
