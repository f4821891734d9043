package mesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/words"
	"karst/scene"
	"karst/vox/mesh/internal/level"
	"karst/vox/mesh/internal/props"
)

// sumUp counts what the first file holds, and lists what is lost.
func (p *planner) sumUp(visible *skin) {
	main := p.Parts[0]
	p.Metres, p.ExportPlan.Materials = p.extent(visible), len(main.level.Materials)
	for _, n := range main.level.Nodes {
		if n.Light != nil && !n.Light.Sun {
			p.Lights++
		}
		if n.Extras[idKey] != nil {
			p.Objects++
		}
	}
	if len(p.copies) > 0 {
		p.Losses = p.chosen.RockLosses("triangles")
	} else {
		p.Losses = p.chosen.LayerLosses("triangles")
	}
	p.losePockets()
	if p.finest.loose {
		p.lose("To keep to %s triangles, blocky materials are simplified too.", words.Grouped(int64(p.Detail.Triangles)))
	}
	if main.Triangles == 0 {
		p.lose("There are no faces to export, so the file has no triangles.")
	}
	if visible.coat.Refractions(visible.used()) {
		p.lose("Clear materials share one index of refraction for glass and one for water.")
	}
	switch {
	case p.hasObjects():
		p.loseObjects(main.level)
	case p.Document != nil && (len(p.Document.Lamps()) > 0 || p.unseen.Spawn != nil):
		p.lose("An OBJ has no lights and no spawn point; a GLB has both.")
	}
}

func (p *planner) extent(visible *skin) (metres [3]float64) {
	lo, hi := mgl64.Vec3{math.Inf(1), math.Inf(1), math.Inf(1)}, mgl64.Vec3{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	include := func(from, to mgl64.Vec3) {
		for axis := range metres {
			lo[axis], hi[axis] = min(lo[axis], from[axis]), max(hi[axis], to[axis])
			metres[axis] = (hi[axis] - lo[axis]) * p.metres()
		}
	}
	for _, tile := range visible.tiles {
		for _, part := range tile.parts {
			include(tile.inWorld(part.Min), tile.inWorld(part.Max))
		}
	}
	for _, c := range p.copies {
		if box := c.Bounds(); !box.Empty() {
			include(box.Min.Point(), box.Max.Point())
		}
	}
	return metres
}

func (p *planner) loseObjects(l *level.Level) {
	if left := len(p.Document.Lamps()) - p.Lights; left > 0 {
		p.lose("Lights that are off or outside the region are left out: %d.", left)
	}
	if spawn, found := p.Document.Spawn(); found && !p.reaches(spawn) {
		p.lose("The spawn point is outside the region, and is left out.")
	}
	var outside, cut []string
	for o := range p.Document.Objects.All() {
		placed, name := p.Document.Objects.Place(o), fmt.Sprintf("%s %.40q", o.Kind.Name, o.Name)
		if placed.Shown && o.IsEntity() && !p.reaches(placed) {
			outside = append(outside, name)
		}
		if slices.ContainsFunc(p.props.Of[o.ID], func(c *props.Copy) bool { return c != nil && c.Cut() }) {
			cut = append(cut, name)
		}
	}
	if outside != nil {
		p.lose("These are outside the region, and are left out: %s.", words.FirstFew(outside))
	}
	if cut != nil {
		p.lose("These are cut or painted over, so they become a part of the rock: %s.", words.FirstFew(cut))
	}
	if p.Flatten && !p.Still && slices.ContainsFunc(slices.Collect(p.Document.Objects.WithModels()), (*scene.Object).Animated) {
		p.lose("Prefabs that move are flattened as they stand at frame %d.", p.Document.Objects.Frame())
	}
	if slices.ContainsFunc(slices.Collect(p.Document.Objects.Animated()), func(o *scene.Object) bool { return len(o.Tracks) > 0 }) {
		p.lose("Keyed properties are written as they are at frame %d, without their keys.", p.Document.Objects.Frame())
	}
	if p.Bake == NoBake {
		return
	}
	if slices.ContainsFunc(l.Nodes, func(n level.Node) bool { return len(n.Keys) > 1 }) {
		p.lose("The light is that of frame %d, and does not follow what moves.", p.Document.Objects.Frame())
	}
	if len(p.models) < len(p.copies) {
		p.lose("Each copy of a prefab has its own light, and so its own mesh.")
	}
}
