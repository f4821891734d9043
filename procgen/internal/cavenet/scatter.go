package cavenet

import (
	"slices"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
)

// A round is a turn at throwing fixtures. Every level gets its first ramp before anything else takes the room.
type round int

const (
	firstRamps round = iota
	theRest
)

var scatters = [...]memo.Table[Key, Fixture]{memo.NewTable[Key, Fixture](1 << 10), memo.NewTable[Key, Fixture](1 << 10)}

// scatter returns the fixtures that are thrown on one level of a catchment. They may reach the level above, so the
// even levels are thrown first, and the odd ones fit between them.
func (n *Net) scatter(k Key, turn round) *Fixture {
	if !n.hasLevel(k.Level) {
		return new(Fixture)
	}
	if f := scatters[turn].Find(n.owner, k.Place(), k); f != nil {
		return f
	}
	t := thrower{Net: n, Rand: n.Rand(k.Catchment, k.Level, 10+int(turn)), outline: n.outline(k.Catchment), level: k.Level}
	sources := []*Fixture{&n.landmarks(k.Catchment).Fixture, &n.pins().Fixture}
	under, over := Key{k.Catchment, k.Level - 1, Tier}, Key{k.Catchment, k.Level + 1, Tier}
	if k.Level&1 == 1 {
		sources = append(sources, n.scatter(under, turn), n.scatter(over, turn))
	}
	if turn == theRest {
		t.placed.Add(n.scatter(k, firstRamps))
		sources = append(sources, &t.placed, n.scatter(under, firstRamps), n.scatter(over, firstRamps))
	}
	for _, f := range sources {
		for _, d := range f.discs {
			if (d.level == k.Level || d.level == k.Level+1) && t.outline.holds(d.at, -Width/4) {
				t.taken = append(t.taken, d)
			}
		}
	}
	for _, gate := range append(n.gates(k), n.gates(over)...) {
		t.taken = append(t.taken, disc{at: gate.at, level: gate.level, radius: 90})
	}
	if turn == theRest {
		t.throwTheRest()
	} else if n.hasLevel(k.Level + 1) {
		t.throw(400, t.ramp)
	}
	return scatters[turn].Keep(n.owner, k.Place(), k, &t.placed)
}

func (t *thrower) throwTheRest() {
	if t.hasLevel(t.level + 1) {
		for range 2 {
			if t.Chance(t.WalkPercent / 2) {
				t.throw(12, t.ramp)
			} else {
				t.throw(12, t.pitch)
			}
		}
	}
	for range t.Range(2, 4) {
		t.throw(24, t.hall)
	}
	for range (t.MazePercent*6/10 + t.Range(0, 99)) / 100 {
		t.throw(24, t.maze)
	}
}

// A thrower places the fixtures of one level of a catchment.
type thrower struct {
	*Net
	*fixed.Rand
	outline outline
	level   int
	taken   []disc
	placed  Fixture
}

// throw builds a fixture at random places until one has room, or it has tried so many times.
func (t *thrower) throw(tries int, build func(f *Fixture, at fixed.Vec)) {
	astray := func(d disc) bool {
		return !t.outline.holds(d.at, d.radius+t.clearance) || !t.Ground.Open(d.level, d.at.X, d.at.Y)
	}
	for range tries {
		at := t.On(t.level, t.outline.dart(t.Rand))
		f := Fixture{discs: []disc{{at: at, level: t.level, radius: 40}}}
		if astray(f.discs[0]) || t.clashes(&f, t.taken, 1) > 0 {
			continue
		}
		if build(&f, at); t.clashes(&f, t.taken, 1) == 0 && !slices.ContainsFunc(f.discs, astray) {
			t.placed.Add(&f)
			t.taken = append(t.taken, f.discs...)
			return
		}
	}
}

// joint returns one of the four headings that the fractures run on.
func (n *Net) joint(r *fixed.Rand) int { return n.joints[r.Range(0, 1)] + 180*r.Range(0, 1) }

// rampSection is narrow, as a wide passage would cut a step into its own slope.
func (n *Net) rampSection(r *fixed.Rand) Section {
	if r.Chance(60) {
		return Section{Form: Canyon, Half: fixed.Clamp(n.Half*3/4, 15, 18), Height: r.Range(48, 62)}
	}
	return Section{Form: Tube, Half: fixed.Clamp(n.Half, 18, 21), Height: r.Range(42, 46)}
}

// ramp is the way by which water left the level above for this one.
func (t *thrower) ramp(f *Fixture, at fixed.Vec) {
	if t.Wells && t.Chance(45) {
		t.Well(f, t.level, at, t.Range(0, 359), t.Rand)
		return
	}
	s, heading, curl := t.rampSection(t.Rand), t.joint(t.Rand), t.Spread(130)
	strides, winding := stridesFor(t.Gap+10), Winding(heading, 38, t.Rand)
	line := Course(at, strides, func(i int) int { return winding(i) + curl*i/strides })
	top := t.On(t.level+1, line[strides])
	t.Dig(f, Slope(t.level, s, line, at.Z, top.Z), true)
	t.Lead(f, t.level, at, Winding(heading+180, 20, t.Rand), s, Main)
	t.Lead(f, t.level+1, top, Winding(heading+curl, 20, t.Rand), s, Main)
}

// Lengths of a well, in voxels.
const (
	WellRadius = 53
	rampRadius = 72 // from the well's axis to the middle of the ramp about it
)

// Well adds an open shaft to the level above, with a ramp that winds about it one and a half times from a bearing.
func (n *Net) Well(f *Fixture, level int, foot fixed.Vec, bearing int, r *fixed.Rand) {
	const legs, turn = 27, 20 // degrees to a leg
	line := make([]fixed.Vec, legs+1)
	for i := range line {
		line[i] = foot.Towards(bearing+i*turn, rampRadius)
	}
	bottom, top := n.On(level, line[0]), n.On(level+1, line[legs])
	n.Dig(f, Slope(level, Section{Form: Canyon, Half: 26, Height: 56}, line, bottom.Z, top.Z), true)
	n.Hollow(f, Room{At: foot, Kind: Well, Level: level, Lobes: []Lobe{{From: foot, To: foot, Radius: WellRadius, Height: top.Z - foot.Z + 90, Smooth: true}}}, true)
	s := Section{Form: Tube, Half: 20, Height: 44}
	n.Lead(f, level, bottom, Winding(bearing-80, 12, r), s, Main)
	n.Lead(f, level+1, top, Winding(bearing+legs*turn+80, 12, r), s, Main)
}

// pitch is a shaft down from the level above, which needs a rope.
func (t *thrower) pitch(f *Fixture, at fixed.Vec) {
	radius, heading, top := t.Range(22, 32), t.joint(t.Rand), t.On(t.level+1, at)
	t.Dig(f, Upright(t.level, at, top.Z, radius), false)
	f.ports = append(f.ports, port{at, t.level, Side})
	s, rim := t.Section(Canyon, t.Rand), top.Towards(heading, radius+26)
	s.Height = min(s.Height, 52)
	brink := t.Lay(t.level+1, s, Bow(top, rim, 0))
	brink.Walkable = false
	t.Dig(f, brink, true)
	t.Lead(f, t.level+1, rim, Winding(heading, 30, t.Rand), s, Side)
}

func (t *thrower) hall(f *Fixture, at fixed.Vec) {
	room := t.chamber(f, t.level, at, false, t.Rand)
	if t.Chance(t.VaultPercent) {
		inward := 90 * t.Range(0, 3)
		portal := at.Towards(inward, max(room.Lobes[0].Radius+34, t.clearance+30))
		t.AddVault(f, &room, at, Vault{t.On(t.level, portal), inward})
	}
	t.Hollow(f, room, false)
	// A side lobe's own way may run into the vault.
	if v := room.Vault; v != nil {
		f.Passages = slices.DeleteFunc(f.Passages, func(p Passage) bool {
			return within(p.Last(), v.Portal.Towards(v.Inward, 38), 60) && p.Last() != t.On(t.level, v.Portal.Towards(v.Inward, -forecourt))
		})
	}
	f.ports = append(f.ports, port{at, t.level, Side})
}

// forecourt is the voxels from a vault's portal to the middle of the cave before it.
const forecourt = 28

// AddVault opens a forecourt in a room, and a way to it from a point.
func (n *Net) AddVault(f *Fixture, room *Room, from fixed.Vec, v Vault) {
	court := n.On(room.Level, v.Portal.Towards(v.Inward, -forecourt))
	room.Vault = &v
	room.Lobes = append(room.Lobes, Lobe{From: court.Towards(v.Inward, -10), To: court.Towards(v.Inward, 4), Radius: 54, Height: 104, Smooth: true})
	n.Dig(f, n.Lay(room.Level, Section{Form: Hall, Half: 18, Height: 40}, Bow(from, court, 0)), false)
}

// chamber returns a room that has grown along a joint, and digs a way from its middle into each of its side lobes.
func (n *Net) chamber(f *Fixture, level int, at fixed.Vec, free bool, r *fixed.Rand) Room {
	radius, heading := r.Range(55, 100)*n.RoomPercent/100, n.joint(r)
	height := min(radius*r.Range(80, 125)/100, 2*n.Gap-90, n.Ground.Land(at.X, at.Y)-at.Z-60)
	if n.Levels > 0 && !free {
		const over = 48 // voxels that its floor, its roof's bulges and their skin may add
		height = min(height, n.Ceiling-over-at.Z)
	}
	height = max(height, 50)
	place := func(p fixed.Vec) fixed.Vec {
		if free {
			return p
		}
		return n.On(level, p)
	}
	half := radius * r.Range(15, 55) / 100
	main := Lobe{From: place(at.Towards(heading, -half)), To: place(at.Towards(heading, half)), Radius: radius, Height: height, Free: free}
	if !free && n.PoolDepth > 0 && r.Chance(60) {
		main.Pool, main.Shore = n.PoolDepth, radius*r.Range(45, 75)/100
	}
	room := Room{At: at, Level: level, Lobes: []Lobe{main}}
	for range r.Range(2, 3) {
		heading += r.Range(80, 140)
		apse := place(at.Towards(heading, radius*r.Range(70, 95)/100))
		room.Lobes = append(room.Lobes, Lobe{From: apse, To: apse, Radius: radius * r.Range(45, 65) / 100, Height: max(height*r.Range(55, 80)/100, 44), Free: free})
		if !free {
			n.Dig(f, n.Lay(level, Section{Form: Hall, Half: 17, Height: lowestWay}, Bow(at, apse, r.Range(14, 30))), false)
		}
	}
	return room
}

// maze is where floods opened every joint at once.
func (t *thrower) maze(f *Fixture, at fixed.Vec) {
	var lines [2][]int
	for axis := range lines {
		lines[axis] = []int{0}
		for i := range t.Range(2, 3) {
			lines[axis] = append(lines[axis], lines[axis][i]+t.Range(56, 96))
		}
	}
	columns := len(lines[0])
	var crossings []fixed.Vec
	for _, v := range lines[1] {
		for _, u := range lines[0] {
			crossings = append(crossings, at.Towards(t.joints[0], u+t.Spread(9)).Towards(t.joints[1], v+t.Spread(9)))
		}
	}
	for i := 1; i < len(crossings); i++ {
		var earlier []int
		if i%columns > 0 {
			earlier = append(earlier, i-1)
		}
		if i >= columns {
			earlier = append(earlier, i-columns)
		}
		// Each crossing is joined to one before it, and some to both.
		if !t.Chance(40) {
			earlier = earlier[t.Range(0, len(earlier)-1):][:1]
		}
		for _, j := range earlier {
			t.Dig(f, t.Lay(t.level, t.Section(Maze, t.Rand), Bow(crossings[j], crossings[i], t.Spread(16))), true)
		}
	}
	t.Lead(f, t.level, crossings[0], Winding(t.joints[0]+180, 25, t.Rand), t.Section(Maze, t.Rand), Side)
	t.Lead(f, t.level, crossings[len(crossings)-1], Winding(t.joints[1], 25, t.Rand), t.Section(Maze, t.Rand), Side)
}
