package sheet

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"

	"karst/internal/ticks"
	"karst/procgen"
	"karst/tools/caves"
)

// A view is the plan or the profile, in its frame on the page.
type view struct {
	*draughtsman
	which   int
	area    box
	middle  [3]float64 // of the world, in the middle of the frame
	stretch float64    // how many times larger than the scale it is drawn up the page
}

// wallWidth is in units.
const wallWidth = 0.9

// span returns what some voxels to the right and up come to on the page.
func (v view) span(voxels point) point { return point{voxels[0], -voxels[1] * v.stretch}.Mul(v.scale) }

// flat returns the two coordinates of a point that the view shows.
func (v view) flat(p [3]float64) point { return point{p[axesOf[v.which][0]], p[axesOf[v.which][1]]} }

func (v view) place(p [3]float64) point {
	return v.area.min.Add(v.area.max).Mul(0.5).Add(v.span(v.flat(p).Sub(v.flat(v.middle))))
}

// wall returns the point that lies some voxels from a station in a direction, and then some units more.
func (v view) wall(i int, way point, voxels, grown float64) point {
	return v.station(i).Add(v.span(way.Mul(voxels))).Add(point{way[0], -way[1]}.Mul(grown))
}

func (v view) station(i int) point { return v.place(v.survey.Stations[i].Point()) }

func (v view) draw() {
	title := [...]string{plan: "PLAN", profile: "PROFILE, looking north"}[v.which]
	if v.stretch > 1 {
		title += fmt.Sprintf(", with heights × %g", v.stretch)
	}
	v.write(ink, v.area.min.Sub(point{0, 10}), style{size: 15, bold: true}, title)
	v.grid()
	if v.which == profile {
		v.land()
	}
	v.passages()
	v.frame(ink, 0.8, v.area)
	if v.which == plan {
		v.north(point{v.area.max[0] - 34, v.area.min[1] + 62})
	}
	v.symbols()
}

// grid rules the view in round metres: of the world on the plan, and of depth on the profile.
func (v view) grid() {
	origin, small := v.place([3]float64{2: float64(v.high) + 0.5}), style{size: 10}
	var lines [][]point
	for axis := range 2 {
		metre := math.Abs(v.span(point{1, 1})[axis]) / v.survey.VoxelMetres // units
		step := ticks.Step(150 / metre)
		if v.which == profile && axis == 1 {
			step = ticks.Step(70 / metre)
		}
		for n := math.Ceil((v.area.min[axis] - origin[axis]) / metre / step); origin[axis]+n*step*metre < v.area.max[axis]; n++ {
			from, to := v.area.min, v.area.max
			from[axis], to[axis] = origin[axis]+n*step*metre, origin[axis]+n*step*metre
			lines = append(lines, []point{from, to})
			if axis == 0 {
				small.align = 0.5
				v.write(faint, to.Add(point{0, 14}), small, signed(n*step))
			} else {
				small.align = 1
				v.write(faint, from.Add(point{-5, 3.5}), small, signed(-n*step))
			}
		}
	}
	v.stroke(ruled, 0.7, lines...)
}

func signed(n float64) string {
	if n < 0 {
		return fmt.Sprintf("−%.6g", -n)
	}
	return fmt.Sprintf("%.6g", math.Abs(n))
}

func (v view) land() {
	if len(v.ground) < 2 {
		return
	}
	var line []point
	for _, p := range v.ground {
		line = append(line, v.place([3]float64{p[0], 0, p[1]}))
	}
	v.fill(earth, append(slices.Clone(line), point{line[len(line)-1][0], v.area.max[1]}, point{line[0][0], v.area.max[1]}))
	v.stroke(green, 1.2, line)
}

// room returns the shape of the passage about a station, grown by some units.
func (v view) room(i int, grown float64) (shape []point) {
	for n, length := range v.stars[i][v.which] {
		shape = append(shape, v.wall(i, heading(n, splays), length, grown))
	}
	return shape
}

// corridor returns the shape of the passage between two stations, grown by some units.
func (v view) corridor(i, j int, grown float64) []point {
	aside := square(v.flat(v.survey.Stations[i].Point()), v.flat(v.survey.Stations[j].Point()))
	wall := func(at int, side float64) point {
		// The narrower end decides, since a shot from a junction goes down the other passage.
		way := aside.Mul(side)
		length := min(v.stars[at][v.which].towards(way), 1.3*v.stars[i+j-at][v.which].towards(way))
		return v.wall(at, way, length, grown)
	}
	return []point{wall(i, 1), wall(j, 1), wall(j, -1), wall(i, -1)}
}

// layerOf returns when a station is drawn. What is nearer the eye comes later, so that it has its walls across what is behind.
func (v view) layerOf(s caves.Station) int {
	if v.which == plan {
		return v.bandOf(s)
	}
	const slice = 150 // voxels from north to south that are drawn together
	return int(-s.At[1]/slice)*bands + v.bandOf(s)
}

// passages draws each layer's walls as its shapes a little grown, and then its air over them.
func (v view) passages() {
	stations, next := v.survey.Stations, v.survey.Neighbours()
	layers := map[int][]int{}
	for i, s := range stations {
		layers[v.layerOf(s)] = append(layers[v.layerOf(s)], i)
	}
	shapes := func(of []int, grown float64) (all [][]point) {
		for _, i := range of {
			all = append(all, v.room(i, grown))
			for _, j := range next[i] {
				if a, b := v.layerOf(stations[i]), v.layerOf(stations[j]); a > b || a == b && i < j {
					all = append(all, v.corridor(i, j, grown))
				}
			}
		}
		return all
	}
	const air = 0.25 // units, so that the narrowest passage shows its tint
	for _, layer := range slices.Sorted(maps.Keys(layers)) {
		own := layers[layer]
		v.fill(ink, shapes(own, air+wallWidth)...)
		// Where the passage goes on in an earlier layer, that is opened again.
		behind := v.leadingTo(own, next, func(i int) bool { return v.layerOf(stations[i]) < layer })
		for band := range bands {
			v.fill(v.tint(band), shapes(slices.DeleteFunc(slices.Clone(behind), func(i int) bool { return v.bandOf(stations[i]) != band }), air)...)
		}
		v.fill(v.tint(v.bandOf(stations[own[0]])), shapes(own, air)...)
		v.streams(slices.Concat(behind, own), next)
	}
}

// leadingTo returns the stations that pass a test, and are so near some others along the passage that their shapes meet.
func (v view) leadingTo(own []int, next [][]int, passes func(int) bool) (found []int) {
	type step struct{ at, from int }
	var open []step
	for _, i := range own {
		open = append(open, step{i, i})
	}
	seen := map[int]bool{}
	for ; len(open) > 0; open = open[1:] {
		at, from := open[0].at, open[0].from
		for _, j := range next[at] {
			if seen[j] || !passes(j) {
				continue
			}
			seen[j], found = true, append(found, j)
			reach := (slices.Max(v.stars[from][v.which][:])+slices.Max(v.stars[j][v.which][:]))*v.scale + 2*wallWidth
			// Down a shaft the plan does not move, and the passage at its foot is another level.
			if v.survey.Length(caves.Branch{from, j})*v.scale < reach {
				open = append(open, step{j, from})
			}
		}
	}
	return found
}

// streams draws the water at some stations: down the middle on the plan, and on the floor on the profile.
func (v view) streams(at []int, next [][]int) {
	stations := v.survey.Stations
	course := func(i int) (point, float64) {
		s, p := stations[i], stations[i].Point()
		if v.which == plan {
			return v.place(p), max(min(0.45*float64(s.HalfWidth), 4+2*float64(s.Water))*v.scale, 0.6)
		}
		if s.Form != procgen.Shaft {
			p[2] += float64(s.Water)/2 - float64(s.Down)
		}
		return v.place(p), max(float64(s.Water)/2*v.scale*v.stretch, 0.6)
	}
	var shapes [][]point
	for _, i := range at {
		if stations[i].Water == 0 {
			continue
		}
		from, wide := course(i)
		shapes = append(shapes, disc(from, wide))
		for _, j := range next[i] {
			if to, other := course(j); stations[j].Water > 0 && (i < j || v.layerOf(stations[i]) != v.layerOf(stations[j])) {
				shapes = append(shapes, band(from, to, wide, other))
			}
		}
	}
	v.fill(water, shapes...)
}

// symbols marks the dug tunnels, shafts, entrances and places, and then names as many as there is room for.
func (v view) symbols() {
	type name struct {
		words  string
		at     point
		colour color.NRGBA
		style
	}
	var names []name
	var dug [][]point
	for _, leg := range v.survey.Legs {
		if from, to := v.station(leg[0]), v.station(leg[1]); v.survey.Stations[leg[0]].Tunnel != 0 && v.survey.Stations[leg[1]].Tunnel != 0 {
			dug = append(dug, []point{from, from.Add(to).Mul(0.5)})
		}
	}
	v.stroke(ink, 0.6, dug...)
	var pitches []name
	for _, shaft := range v.survey.Shafts() {
		head, foot := v.survey.Stations[shaft[0]], v.survey.Stations[shaft[len(shaft)-1]]
		at := v.station(shaft[len(shaft)/2])
		if v.which == plan {
			at = v.station(shaft[0])
			v.shaft(at)
		}
		if drop := float64(int(head.At[2]-foot.At[2])+min(foot.Down, 2*foot.HalfWidth)) * v.survey.VoxelMetres; drop >= 1 {
			pitches = append(pitches, name{fmt.Sprintf("P%.0f", drop), at, ink, style{size: 9}})
		}
	}
	for _, p := range v.places {
		if at := v.place(p.at); v.area.grown(-5).holds(box{at, at}) {
			v.marker(at)
			names = append(names, name{p.name, at, red, style{size: 13, bold: true}})
		}
	}
	for n, i := range v.survey.Entrances() {
		v.entrance(v.station(i))
		names = append(names, name{fmt.Sprint("Entrance ", n+1), v.station(i), green, style{size: 12, bold: true}})
	}
	for _, each := range names {
		v.labels = append(v.labels, box{each.at, each.at}.grown(6))
	}
	for _, each := range names {
		v.label(each.colour, each.at, each.style, each.words, 5)
	}
	for _, each := range pitches {
		v.label(each.colour, each.at, each.style, each.words, 1)
	}
}

// label writes beside a point, in the first place that covers no other label. It tries so many distances, and leads a line to the far ones.
func (v view) label(c color.NRGBA, at point, st style, words string, distances int) {
	const longest = 320 // units
	words = oneLine(words, st, longest)
	half := point{st.width(words)/2 + 2, 0.62 * st.size}
	for ring := range distances {
		for _, n := range [...]int{7, 1, 5, 3, 0, 4, 6, 2} {
			way, away := heading(n, 8), 9+18*float64(ring)
			middle := at.Add(way.Mul(away)).Add(point{math.Round(way[0]) * half[0], math.Round(way[1]) * half[1]})
			plate := box{middle.Sub(half), middle.Add(half)}
			if !v.area.holds(plate) || slices.ContainsFunc(v.labels, plate.overlaps) {
				continue
			}
			if v.labels, st.align = append(v.labels, plate), 0.5; ring > 0 {
				v.stroke(c, 0.6, []point{at, at.Add(way.Mul(away))})
			}
			v.fill(plated, plate.corners())
			v.write(c, middle.Add(point{0, 0.35 * st.size}), st, words)
			return
		}
	}
}
