package prefab

import (
	"slices"
	"testing"

	"karst/scene"
	"karst/scene/stamp"
	"karst/tools"
	"karst/tools/objects"
	"karst/tools/reach"
	"karst/world"
)

var rock = world.Plain("rock", 9, 9, 9)

func TestCavePrefabsHaveTheirAnchorsAndSubstances(t *testing.T) {
	hanging := []string{"stalactites", "curtain", "hanging-rope", "rope-ladder"}
	for substance, names := range map[world.Substance][]string{
		world.OfRock:      {"stalagmite", "stalactites", "column", "curtain", "flowstone-boss", "boulder", "fallen-block", "fallen-slab", "stones"},
		world.OfWood:      {"long-plank", "boardwalk", "plank-stack", "ladder"},
		world.OfGrass:     {"hanging-rope", "rope-coil", "rope-ladder"},
		world.OfWeakMetal: {"iron-ladder"},
	} {
		for _, name := range names {
			m := builtinNamed(name)
			view, hangs, base, most := world.NewView(m.World()), slices.Contains(hanging, name), m.Bounds, int64(0)
			if tools.Hangs(&world.Prefab{Voxels: m.Voxels}) != hangs || !hangs && m.Bounds.Min[2] != 0 || hangs && m.Bounds.Max[2] != 1 || !m.Bounds.Grow(1).Contains(world.Pos{}) {
				t.Errorf("%s is at %v", name, m.Bounds)
			}
			for id, count := range summary(t, m.World()).Counts {
				if m.Materials[id].MadeOf() == substance {
					most += count
				}
			}
			// All of it is joined by faces to the layer at its anchor, as a game that breaks voxels needs.
			base.Min[2], base.Max[2] = 0, 1
			held := map[world.Pos]bool{}
			for queue := slices.Collect(base.Positions); len(queue) > 0; queue = queue[1:] {
				if p := queue[0]; !held[p] && view.At(p) != world.Air {
					held[p] = true
					for _, face := range world.Faces {
						queue = append(queue, p.Add(face))
					}
				}
			}
			if int64(len(held)) != m.Count || 2*most < m.Count {
				t.Errorf("of the %d voxels of %s, %d hold and %d are %v", m.Count, name, len(held), most, substance)
			}
		}
	}
}

// pit is a floor at Z = 0, and for Y from 20 on a ledge of some height, under a roof 24 above that.
func pit(height int32) *scene.Document {
	w := filled(world.Box{Min: world.Pos{-30, -30, -4}, Max: world.Pos{30, 50, height + 28}}, rock)
	w = w.Apply(0, world.Edit{Shape: world.Union{
		world.Box{Min: world.Pos{-26, -26, 0}, Max: world.Pos{26, 20, height + 24}}, world.Box{Min: world.Pos{-26, 20, height}, Max: world.Pos{26, 46, height + 24}}}})
	return scene.New(w)
}

func TestLaddersAndRopesAreClimbed(t *testing.T) {
	climbs := func(d *scene.Document, height int32) bool {
		level := must(reach.LevelOf(t.Context(), d, world.NewView(d.World).Store))
		return must(level.Route(t.Context(), reach.Question{From: reach.AtFeet(world.Pos{}), To: reach.AtFeet(world.Pos{0, 36, height})})).Reachable
	}
	furnished := func(d *scene.Document, m *Model, o scene.Object) *scene.Document {
		return must(objects.Add(d, o).Furnishing(m.Parts, o.ID).Do(t.Context(), nil))
	}
	if climbs(pit(32), 32) {
		t.Fatal("the ledge needs no ladder")
	}
	for name, clicked := range map[string]int32{"ladder": 17, "iron-ladder": 5, "rope-ladder": 31, "hanging-rope": 31} {
		m := builtinNamed(name)
		d, model, _ := m.Adopt(pit(32))
		p, hit := world.Placement{Prefab: model, Turn: [3]float64{2: 77}}, world.Hit{Cell: world.Pos{0, 20, clicked}, Normal: world.Pos{1: -1}}
		if hit.Cell[2] = min(clicked, 27); m.Backed {
			p, _ = tools.AgainstWall(world.NewView(d.World), p, hit)
		} else {
			p = tools.SnapToSurface(world.Placement{Prefab: model}, hit, true)
		}
		p.At[2] += clicked - hit.Cell[2]
		if box := stamp.Bounds(p); box.Max[1] != 20 || box.Min[2] > 0 || !tools.Hangs(model) && box.Min[2] != 0 || !climbs(furnished(d, m, scene.NewPrefab(p)), 32) {
			t.Errorf("%s is at %v, or cannot be climbed there", name, box)
		}
	}
	m := builtinNamed("ladder")
	d, model, _ := m.Adopt(pit(100))
	row := scene.Array.New([3]float64{0, 19, 0})
	row.Prefab, row.Points = model, []world.TunnelPoint{{}, {At: [3]float64{2: 72}}}
	check(t, row.Set("spacing", "36"))
	if !climbs(furnished(d, m, row), 100) {
		t.Error("an array of three ladders does not reach a ledge that is three high")
	}
}

func TestScatterHangsWhatHangsAndBacksLaddersOnWalls(t *testing.T) {
	for name, c := range map[string]struct {
		point, normal world.Pos
		fits          func(world.Box) bool
	}{
		"stalactites": {world.Pos{2: 84}, world.Pos{2: -1}, func(b world.Box) bool { return b.Max[2] == 84 && b.Size()[2] > 20 }},
		"ladder":      {world.Pos{0, 20, 20}, world.Pos{1: -1}, func(b world.Box) bool { return b.Max[1] == 20 && b.Min[2] == 0 && b.Size()[2] == 36 }},
	} {
		m := builtinNamed(name)
		d, model, _ := m.Adopt(pit(60))
		s, store := tools.Scatter{Prefabs: []*world.Prefab{model}, Radius: 12, Spacing: 8, Align: true, Turn: [2]float64{0, 360}}, world.NewView(d.World).Store
		if m.Backed {
			s.Backed = s.Prefabs
		}
		all := must(s.Dab(d, store, c.point, c.normal))
		if len(all) < 2 || slices.ContainsFunc(all, func(p world.Placement) bool { return !c.fits(stamp.Bounds(p)) }) || len(must(s.Dab(d, store, world.Pos{0, -8, -1}, world.Pos{2: 1}))) > 0 {
			t.Errorf("%s went to %+v, or onto the floor", name, all)
		}
	}
}
