package limestone

import (
	"slices"

	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/cavern"
	"karst/procgen/internal/fixed"
)

// home returns the first spring's caves. Its passages' points run downstream.
func (g *Generator) home() (bed, hall, canyon []cavenet.Point, pit *cavenet.Room) {
	l := g.Net.Part(cavenet.Key{Sort: cavenet.Landmarks})
	high := slices.IndexFunc(l.Passages, func(p cavenet.Passage) bool { return p.Form == cavenet.Canyon })
	return l.Passages[0].Points, l.Passages[1].Points, l.Passages[high].Points, &l.Rooms[1]
}

// caveViews returns the views that dripstone and blocks must not hide.
func (g *Generator) caveViews() []cavern.View {
	_, hall, canyon, pit := g.home()
	mouth, fall := hall[len(hall)-1].At, pit.At.Raised(70)
	if pit.Fall != nil {
		fall = pit.Fall.Source.Towards(pit.Fall.Heading, 50)
		fall.Z = (4*fall.Z + 5*pit.At.Z) / 9
	}
	height := g.Net.Part(cavenet.Key{Sort: cavenet.Landmarks}).Rooms[0].Lobes[0].Height
	return []cavern.View{
		{Name: "Entrance", Eye: hall[2].At.Raised(15), Target: mouth.Raised(height * 3 / 10)},
		{Name: "Canyon", Eye: canyon[1].At.Raised(18), Target: canyon[8].At.Raised(42)},
		{Name: "Waterfall", Eye: canyon[0].At.Add(pit.At.Sub(canyon[0].At).Times(fixed.One / 5)).Raised(26), Target: fall},
	}
}

// Views returns places in the air. The first looks out of the first spring's porch.
func (g *Generator) Views() []cavern.View {
	bed, _, _, pit := g.home()
	mouth, river := bed[0].At, bed[len(bed)-1].At
	views := g.caveViews()
	// The hall is the largest of the first catchment that has a pool and so glow-worms, seen from the end of one of its own ways.
	largest := 0
	hall := cavern.View{Name: "Hall", Eye: pit.At.Raised(14), Target: views[2].Eye}
	for level := range g.Net.Levels {
		for _, room := range g.Net.Part(cavenet.Key{Level: level}).Rooms {
			main := room.Lobes[0]
			if size := main.Radius * main.Height * (1 + main.Pool); size > largest {
				largest, hall.Eye, hall.Target = size, room.Lobes[1].From.Raised(24), room.At.Raised(main.Height/3)
			}
		}
	}
	along := g.ground.Frame.Degrees
	overRiver := g.ground.Frame.World(-170, g.ground.River(0, -170)).Raised(34)
	aloft := river.Towards(along-90, 260).Towards(along, 420).Raised(g.ground.Height + 520)
	return append(views, hall,
		cavern.View{Name: "Gorge", Eye: overRiver, Target: mouth.Raised(96)},
		cavern.View{Name: "Plateau", Eye: aloft, Target: mouth.Towards(along+90, 330).Raised(g.ground.Height * 2 / 3)})
}
