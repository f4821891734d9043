package cavern

import (
	"karst/internal/memo"
	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/fixed"
	"karst/world"
)

// dug is what a generator has whose caves follow a network.
type dug struct {
	Net   *cavenet.Net
	Land  *Land // nil in endless rock
	hall  *greatHall
	views func() []View
}

// Land is what caves under land depend on, besides their network.
type Land struct {
	DripstonePercent, GlowWormPercent int
	// Chunk makes the land with no caves.
	Chunk func(world.ChunkKey) *world.Chunk
	// Views returns the places that are to be kept clear for a camera.
	Views func() []View

	Rock                        world.MaterialID // what the land is made of
	Beds                        [silt]world.MaterialID
	Silt, Gravel, Moss, WetRock world.MaterialID
	Streak, Ochre               world.MaterialID
	Rubble, Flowstone, Calcite  world.MaterialID
	Vine, Fern, GlowWorm        world.MaterialID
	Water, FallingWater, Rapids world.MaterialID
	Streams                     [StreamHeadings]world.MaterialID
}

// These take the places of ores, as caves under land have none. All but the first stain walls as a vein does, the earlier over the later.
const (
	glowWorm = jade + dim
	wallMoss = jade + glowing
	wetRock  = amethyst + glowing
	ochre    = azure + glowing
	streak   = amber + glowing
)

// NewUnderLand returns a generator that carves a network out of land, with [Generator.Carve].
func NewUnderLand(net *cavenet.Net, l Land) *Generator {
	c := Config{Seed: net.Seed, RoughPercent: 100, LedgePercent: 80, DripstonePercent: l.DripstonePercent}
	copy(c.Materials[:], l.Beds[:])
	copy(c.Materials[silt:], []world.MaterialID{l.Silt, l.Gravel, l.Moss, l.Rubble, l.Flowstone, l.Calcite})
	c.Materials[glowWorm], c.Materials[water], c.Materials[wetRock], c.Materials[wallMoss] = l.GlowWorm, l.Water, l.WetRock, l.Moss
	c.Materials[ochre], c.Materials[streak] = l.Ochre, l.Streak
	g := New(c)
	copy(g.ids[vine:], append([]world.MaterialID{l.Vine, l.Fern, l.FallingWater, l.Rapids}, l.Streams[:]...))
	g.follow(&dug{Net: net, Land: &l, views: l.Views}, 22)
	return g
}

// follow has a generator dig a network. Water has worn its rock's small bumps down to so many hundredths.
func (g *Generator) follow(d *dug, grainPercent int) {
	g.dug, g.strata.scallops = d, scallops()
	for i, bump := range &g.strata.grain {
		g.strata.grain[i] = int8(int(bump) * grainPercent / 100)
	}
}

func (g *Generator) outdoors() bool { return g.dug != nil && g.Land != nil }

// underLand reports whether a place that a line has met has the land behind it to hold an ornament.
func (g *Generator) underLand(p, direction fixed.Vec) bool {
	switch {
	case !g.outdoors():
		return true
	case direction == down:
		return g.Net.Ground.Land(p.X, p.Y) > p.Z+2
	}
	p = p.Add(direction.Times(4))
	return g.Net.Ground.Land(p.X, p.Y) > p.Z+root+4
}

// A part is the sites of one part of a network.
type part struct {
	sites []*site
	boxes []fixed.Box // of the sites, close together
	box   fixed.Box
}

// parts has a table for each sort, as their places are alike.
var parts = [...]memo.Table[cavenet.Key, part]{
	cavenet.Tier: memo.NewTable[cavenet.Key, part](1 << 10), cavenet.Landmarks: memo.NewTable[cavenet.Key, part](1 << 10), cavenet.Pins: memo.NewTable[cavenet.Key, part](1 << 10),
}

func (g *Generator) eachDugSite(box *fixed.Box, visit func(*site)) {
	g.Net.Near(box, func(k cavenet.Key) {
		place := k.Place()
		if k.Sort == cavenet.Landmarks {
			place = k.U&31 | k.V&31<<5
		}
		p := parts[k.Sort].Find(g.owner, place, k)
		if p == nil {
			p = parts[k.Sort].Keep(g.owner, place, k, g.dig(g.Net.Part(k)))
		}
		if !p.box.Overlaps(box) {
			return
		}
		for i := range p.boxes {
			if p.boxes[i].Overlaps(box) {
				visit(p.sites[i])
			}
		}
	})
}

// dig makes a site of each room, and of every few legs of a passage.
func (g *Generator) dig(l *cavenet.Layout) *part {
	const mostLegs = 7
	p := new(part)
	for i := range l.Rooms {
		p.sites = append(p.sites, g.digRoom(&l.Rooms[i]))
	}
	for _, whole := range l.Passages {
		if whole.Form == cavenet.Shaft {
			p.sites = append(p.sites, g.digShaft(whole))
			continue
		}
		legs, sill := len(whole.Points)-1, min(whole.Points[0].At.Z, whole.Last().Z)
		for i, pieces := 0, (legs+mostLegs-1)/mostLegs; i < pieces; i++ {
			piece := whole
			piece.Points = whole.Points[i*legs/pieces : (i+1)*legs/pieces+1]
			p.sites = append(p.sites, g.digPassage(piece, sill))
		}
	}
	for i, s := range p.sites {
		if s.enclose(); i == 0 {
			p.box = s.box
		}
		p.boxes, p.box = append(p.boxes, s.box), p.box.Union(s.box)
	}
	return p
}

// worn is the gain of a wall that a stream has scoured, on which scallops show more than ledges.
const worn = 5

// closeIn has a hollow's walls curve in under its waist, as far as leaves its floor whole.
func (h *hollow) closeIn() {
	h.sink = h.swell + h.dish
	h.tuck = min(h.crown<<fixed.Shift/(h.waist*3/2+2*h.dish+h.swell/2+1), fixed.One)
}

func (g *Generator) digPassage(p cavenet.Passage, sill int) *site {
	first := p.Points[0].At
	s := &site{index: first.Add(p.Points[1].At), passage: p, table: g.Net.Ground.Table(p.Level, first.X, first.Y), hollows: make([]hollow, 0, len(p.Points)-1)}
	for i, b := range p.Points[1:] {
		a := p.Points[i]
		half, height := (a.Half+b.Half)/2, (a.Height+b.Height)/2
		h := hollow{radius: half, way: true, bed: bed{level: p.Level, laid: !p.Free, lit: p.Outdoors}}
		if h.laid {
			h.swell = 8
		}
		switch {
		case height <= cavenet.CrawlHeight:
			h.waist, h.crown, h.rough, h.low = height/2, height-height/2, 1, true
		case p.Form == cavenet.Keyhole:
			tube := g.tubeOver(&h, half, height)
			tube.sweep(a.At.Raised(height-tube.waist-tube.crown), b.At.Raised(height-tube.waist-tube.crown))
			s.hollows = append(s.hollows, tube)
		case p.Form == cavenet.Canyon || p.Form == cavenet.Maze:
			h.waist, h.crown = 10, min(half*2, height-26)
			h.straight, h.ledges = height-h.waist-h.crown, worn
			h.rough = fixed.Clamp(half-cavenet.Narrowest+1, 1, 5)
			if p.Form == cavenet.Canyon {
				h.sway = min(height/6, 13)
			}
		default:
			h.waist, h.crown, h.ledges = height*2/5, height-height*2/5, 2
			h.rough = fixed.Clamp(min(half-15, height-31), 1, half/4)
		}
		h.rough = min(h.rough*g.RoughPercent/100, h.rough+1)
		if p.Water > 0 {
			h.channel(p.Water, min(h.radius-1, h.radius*3/5+5))
			if p.Flows {
				h.current = b.At.Sub(a.At)
			}
		}
		h.closeIn()
		h.sweep(a.At, b.At)
		if p.Free {
			h.sill = sill
			// Where the sill lifts the floor, it lifts the roof too.
			h.box.Max.Z = max(h.box.Max.Z, sill+h.box.Max.Z-max(a.At.Z, b.At.Z))
		}
		s.hollows = append(s.hollows, h)
	}
	g.reachTables(s)
	return s
}

// tubeOver makes a hollow the slot of a keyhole, and returns the tube that lies over it.
func (g *Generator) tubeOver(slot *hollow, half, height int) hollow {
	round := fixed.Clamp(half*3/2, 26, max(height-24, 26))
	slot.radius, slot.waist, slot.crown, slot.rough, slot.ledges = cavenet.Narrowest, 10, 14, 1, worn
	slot.straight = max(height-round/3-slot.waist-slot.crown, 10)
	tube := hollow{radius: half, waist: round / 2, crown: round - round/2, rough: 4 * g.RoughPercent / 100, tuck: fixed.One, ledges: 2}
	return tube
}

// reachTables has the boxes of the hollows that hold water reach all the heights at which it may lie.
func (g *Generator) reachTables(s *site) {
	for i := range s.hollows {
		if h := &s.hollows[i]; h.dish > 0 {
			h.box.Min.Z = min(h.box.Min.Z, g.Net.Ground.Table(h.level, h.from.X, h.from.Y)-h.dish-12)
		}
	}
}

// digShaft makes one hollow of a whole shaft. Its walls are fluted by the water that runs down them.
func (g *Generator) digShaft(p cavenet.Passage) *site {
	foot, top := p.Points[0], p.Points[len(p.Points)-1]
	h := hollow{radius: foot.Half, waist: 12, crown: foot.Half * 3 / 2, rough: min(foot.Half/5, 8) * g.RoughPercent / 100, sway: foot.Half / 5, ledges: 13, tuck: fixed.One}
	h.straight, h.shaft = max(top.At.Z+top.Height-foot.At.Z-h.waist-h.crown, 0), top.At.Z-foot.At.Z
	if land := g.Net.Ground.Land(foot.At.X, foot.At.Y); top.At.Z >= land {
		h.straight, h.lit = h.straight+foot.Half+50, true // it must clear the highest side of a sinkhole
	}
	h.sweep(foot.At, foot.At)
	return &site{index: top.At, passage: p, hollows: []hollow{h}, table: g.Net.Ground.Table(p.Level, foot.At.X, foot.At.Y)}
}

func (g *Generator) digRoom(r *cavenet.Room) *site {
	main := r.Lobes[0]
	s := &site{index: r.At.Raised(1), room: r, chamber: chamber{r.At, main.Radius, main.Height}, table: g.Net.Ground.Table(r.Level, r.At.X, r.At.Y)}
	for _, l := range r.Lobes {
		h := hollow{radius: l.Radius, waist: min(l.Height/4, 40), ledges: fullGain, rough: min(min(l.Radius, l.Height)*2/5, 24)}
		h.crown = min(l.Height-h.waist, l.Radius*7/4)
		h.straight, h.bed = l.Height-h.waist-h.crown, bed{level: r.Level, laid: !l.Free, lit: g.outdoors() && r.Kind != cavenet.Chamber}
		if l.Smooth {
			h.rough = 7
		}
		if r.Kind == cavenet.Rift {
			h.ledges, h.lit = worn, l.From != l.To
		}
		if h.rough = h.rough * g.RoughPercent / 100; h.laid {
			h.swell = 24
		}
		if l.Pool > 0 {
			h.channel(l.Pool, l.Shore)
		}
		h.closeIn()
		if h.sweep(l.From, l.To); l.Free {
			h.sill = min(l.From.Z, l.To.Z)
		}
		s.hollows = append(s.hollows, h)
	}
	if v := r.Vault; v != nil {
		portal := v.Portal.Raised(-1)
		s.portal, s.inward = &portal, v.Inward
	}
	if fall := r.Fall; fall != nil {
		inlet := hollow{radius: fall.Half + 11, waist: 10, crown: 22, rough: 2, ledges: 4, tuck: fixed.One}
		inlet.sweep(fall.Source, fall.Source.Towards(fall.Heading, fixed.Apart(fall.Source, r.At)-main.Radius/3))
		s.hollows = append(s.hollows, inlet)
	}
	g.reachTables(s)
	return s
}
