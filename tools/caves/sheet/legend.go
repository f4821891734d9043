package sheet

import (
	"fmt"
	"slices"

	"karst/internal/ticks"
	"karst/tools/caves"
)

// shaft is a pit with ticks that lead down into it.
func (s *Sheet) shaft(at point) {
	const radius, ticks = 4.2, 8
	s.fill(ink, disc(at, radius+0.8))
	s.fill(paper, disc(at, radius))
	var lines [][]point
	for n := range ticks {
		lines = append(lines, []point{at.Add(heading(n, ticks).Mul(radius)), at.Add(heading(n, ticks).Mul(0.45 * radius))})
	}
	s.stroke(ink, 0.7, lines...)
}

func (s *Sheet) entrance(at point) {
	arrow := func(size float64) []point {
		return []point{at.Add(point{0, size}), at.Add(point{-0.9 * size, -0.6 * size}), at.Add(point{0.9 * size, -0.6 * size})}
	}
	s.fill(paper, arrow(9.5))
	s.fill(green, arrow(7))
}

func (s *Sheet) marker(at point) {
	s.fill(paper, disc(at, 5))
	s.fill(red, disc(at, 3.6))
}

// north points up the page, which is the world's +Y.
func (s *Sheet) north(at point) {
	tip, notch := at.Add(point{0, -26}), at.Add(point{0, 14})
	left, right := at.Add(point{-10, 24}), at.Add(point{10, 24})
	s.fill(paper, []point{tip, right, notch, left})
	s.fill(ink, []point{tip, notch, left})
	s.stroke(ink, 1, []point{tip, right, notch, left, tip})
	s.write(ink, tip.Sub(point{0, 7}), style{size: 18, bold: true, align: 0.5}, "N")
	s.labels = append(s.labels, box{at.Sub(point{14, 50}), at.Add(point{14, 26})})
}

// A column is written from the top down.
type column struct {
	*draughtsman
	at point
}

func (c *column) heading(words string) {
	c.write(ink, c.at.Sub(point{0, 10}), style{size: 15, bold: true}, words)
	c.stroke(ink, 0.8, []point{c.at, c.at.Add(point{sideWidth, 0})})
	c.at[1] += 24
}

// side draws the scale, the figures, the tints and the legend.
func (m *draughtsman) side(corner point, figures caves.Measures) {
	c := column{m, corner}
	for _, part := range []func(){c.scaleBar, func() { c.figures(figures) }, c.depths, c.legend} {
		part()
		c.at[1] += 42
	}
	m.write(faint, point{corner[0], m.size[1] - margin - 20}, style{size: 11}, "Grid and depths in metres. Drawn by Karst.")
}

func (c *column) scaleBar() {
	const parts = 5
	c.heading("SCALE")
	metre := c.scale / c.survey.VoxelMetres
	length := ticks.Step((sideWidth - 24) / metre)
	bar := box{c.at.Sub(point{0, 6}), c.at.Add(point{length * metre, 2})}
	for n := 0.0; n < parts; n += 2 {
		c.fill(ink, box{bar.min.Add(point{n / parts * length * metre, 0}), point{bar.min[0] + (n+1)/parts*length*metre, bar.max[1]}}.corners())
	}
	c.frame(ink, 0.8, bar)
	c.at[1] += 19
	c.write(ink, c.at, style{size: 12, align: 0.5}, "0")
	c.write(ink, point{bar.max[0], c.at[1]}, style{size: 12, align: 0.5}, signed(length)+" m")
	c.at[1] += 14
}

func (c *column) figures(m caves.Measures) {
	c.heading("THE CAVE")
	for _, row := range [][2]string{
		{"Length", metres(m.Length)}, {"Depth", metres(m.Depth)}, {"Entrances", fmt.Sprint(m.Entrances)}, {"Shafts", fmt.Sprint(m.Shafts)},
		{"Loops", fmt.Sprint(m.Loops)}, {"Stations", fmt.Sprint(len(c.survey.Stations))},
	} {
		c.write(faint, c.at, style{size: 14}, row[0])
		c.write(ink, c.at.Add(point{sideWidth, 0}), style{size: 14, align: 1}, row[1])
		c.at[1] += 22
	}
}

func (c *column) depths() {
	const wide, tall = 34, 176.0
	c.heading("DEPTH")
	top, depth := c.at.Sub(point{0, 8}), float64(c.high-c.low)*c.survey.VoxelMetres
	for band := range bands {
		c.fill(c.tint(bands-1-band), box{top.Add(point{0, tall * float64(band) / bands}), top.Add(point{wide, tall})}.corners())
	}
	c.frame(ink, 0.8, box{top, top.Add(point{wide, tall})})
	c.write(ink, top.Add(point{wide + 12, 4}), style{size: 12}, "0 m, the highest station")
	for step, n := ticks.Step(max(depth, 1e-9)/3), 1.0; n*step <= depth; n++ {
		at := top.Add(point{wide, tall * n * step / depth})
		c.stroke(ink, 0.8, []point{at, at.Add(point{6, 0})})
		c.write(ink, at.Add(point{12, 4}), style{size: 12}, signed(-n*step)+" m")
	}
	c.at[1] += tall + 14
}

// legend explains the symbols that the sheet has.
func (c *column) legend() {
	c.heading("LEGEND")
	passage := func(at point, inside func(from, to point)) {
		from, to := at.Sub(point{17, 0}), at.Add(point{17, 0})
		c.fill(ink, band(from, to, 6, 6))
		c.fill(c.tint(bands*2/3), band(from, to, 6-wallWidth, 6-wallWidth))
		inside(from, to)
	}
	has := func(test func(caves.Station) bool) bool { return slices.ContainsFunc(c.survey.Stations, test) }
	for _, row := range []struct {
		shown bool
		words string
		draw  func(at point)
	}{
		{true, "Passage and its walls", func(at point) { passage(at, func(_, _ point) {}) }},
		{has(func(s caves.Station) bool { return s.Water > 0 }), "Stream or pool", func(at point) {
			passage(at, func(from, to point) { c.fill(water, band(from, to, 2, 2)) })
		}},
		{has(func(s caves.Station) bool { return s.Tunnel != 0 }), "Dug tunnel", func(at point) {
			passage(at, func(from, _ point) {
				for x := 1.0; x < 32; x += 9 {
					c.stroke(ink, 0.6, []point{from.Add(point{x, 0}), from.Add(point{x + 4.5, 0})})
				}
			})
		}},
		{len(c.survey.Shafts()) > 0, "Shaft; P12 drops 12 m", c.shaft},
		{len(c.survey.Entrances()) > 0, "Entrance", c.entrance},
		{len(c.places) > 0, "Named place", c.marker},
		{len(c.ground) > 1, "Land over the cave", func(at point) {
			c.stroke(green, 1.2, []point{at.Add(point{-17, 3}), at.Add(point{-5, -3}), at.Add(point{6, 2}), at.Add(point{17, -2})})
		}},
	} {
		if row.shown {
			row.draw(c.at.Add(point{17, -4}))
			c.write(ink, c.at.Add(point{46, 0}), style{size: 14}, row.words)
			c.at[1] += 26
		}
	}
}
