package record

import (
	"slices"
	"strings"

	"karst/render/budget"
	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// The most that one layer of version 1 may have.
const (
	maxPlacements = 1 << 20
	maxTunnels    = 1 << 16
)

// A loaderV1 reads the records in which version 1 differs, and gathers what [loaderV1.migrate] makes objects and settings of.
type loaderV1 struct {
	*loader
	carry      func(path string) *string
	lamps      *tableReader[world.Lamp]
	placements *tableReader[world.Placement]
	tunnels    *tableReader[world.Tunnel]
	steps      []stepV1
}

type stepV1 struct {
	id    int64
	note  string
	lamps []world.Lamp
	held  []*heldV1 // bottom first
}

// heldV1 is what a layer was stamped or carved from.
type heldV1 struct {
	track      uint64
	placements []world.Placement
	tunnels    []world.Tunnel
}

func newLoaderV1(l *loader, carry func(path string) *string) *loaderV1 {
	old := &loaderV1{
		loader: l, carry: carry,
		lamps:   newTableReader(kindLamps, world.MaxLamps, decodeLamp, equal),
		tunnels: newTableReader(kindTunnels, maxTunnels, decodeTunnel, sameTunnel),
	}
	old.placements = newTableReader(kindPlacements, maxPlacements, old.placement, equal)
	return old
}

// note reads the end of a step.
func (l *loaderV1) note(r *reader) string {
	if len(r.body) == 0 {
		return ""
	}
	return r.text()
}

func (l *loaderV1) add(id int64, note string, s *stack, layers []trackedLayer) {
	step := stepV1{id: id, note: note, lamps: s.lamps}
	for _, layer := range layers {
		if layer.held != nil {
			step.held = append(step.held, layer.held)
		}
	}
	l.steps = append(l.steps, step)
}

// stack reads the end of a stack.
func (l *loaderV1) stack(r *reader, s *stack) {
	var lit bool
	if len(r.body) > 0 {
		r.flags(&lit)
	}
	s.layers = new(branch[trackedLayer])
	for len(r.refs) > 1 || len(r.refs) == 1 && !lit {
		if below := l.layers.branch(l.loader, r, r.ref(), 0); below != nil {
			s.layers.branches, s.layers.count = append(s.layers.branches, below), s.layers.count+below.count
		}
	}
	if lit {
		s.lamps = l.lamps.read(l.loader, r, 0)
	}
	if s.layers.count > maxLayers {
		r.fail()
	}
}

// layer reads the end of a layer. One that is of several sorts at once, which no editor made, is the first of them.
func (l *loaderV1) layer(r *reader, layer *trackedLayer) {
	var generated, placed, tunnelled bool
	r.flags(&layer.Hidden, &generated, &placed, &tunnelled, &layer.Locked, &layer.Solo, &layer.SoloToggled)
	held := &heldV1{track: layer.track}
	if generated {
		layer.Generator = decode(l.loader, r, r.ref(), kindGenerator, l.generator)
	}
	if placed {
		held.placements = l.placements.read(l.loader, r, layer.track)
	}
	if tunnelled {
		held.tunnels = l.tunnels.read(l.loader, r, layer.track)
	}
	switch {
	case generated:
	case len(held.placements) > 0:
		layer.Holds, layer.held = scene.Prefab.Name, held
	case len(held.tunnels) > 0:
		layer.Holds, layer.held = scene.Tunnel.Name, held
	}
	l.Baked = l.Baked || generated && (placed || tunnelled) || placed && tunnelled
}

func (l *loaderV1) placement(r *reader) (p world.Placement) {
	var hasPrefab bool
	r.flags(&hasPrefab, &p.Mirror[0], &p.Mirror[1], &p.Mirror[2], &p.ClearInside)
	p.Mode, p.At, p.Turn, p.Scale = world.PlaceMode(r.byte()), r.pos(), r.vector(), r.double()
	if hasPrefab {
		p.Prefab = l.prefab(r)
	}
	return p
}

func decodeTunnel(r *reader) world.Tunnel {
	t := world.Tunnel{Profile: world.Profile(r.byte()), Roughness: r.double(), Seed: r.signed()}
	for n := r.count(); n > 0 && !r.failed; n-- {
		t.Points = append(t.Points, decodePoint(r))
	}
	return t
}

func sameTunnel(a, b world.Tunnel) bool {
	return a.Profile == b.Profile && a.Roughness == b.Roughness && a.Seed == b.Seed && slices.Equal(a.Points, b.Points)
}

func decodeLamp(r *reader) (l world.Lamp) {
	l.Name = r.text()
	r.flags(&l.Off)
	l.At, l.Aim, l.Colour = r.vector(), r.vector(), [3]uint8(r.bytes(3))
	l.Power, l.Radius, l.Cone, l.Blend = r.single(), r.single(), r.single(), r.single()
	if l.Check() != nil {
		r.fail()
	}
	return l
}

// settingsV1 is what version 1 kept for the current step alone. Its look has the fog volumes.
type settingsV1 struct {
	look     look.Look
	looks    map[string]look.Look
	budget   budget.Budget
	playtest scene.Playtest
	cameras  []world.Camera
	spawns   []world.Pos // at most one
}

func (l *loaderV1) settings(r *reader) *settingsV1 {
	s := new(settingsV1)
	if len(r.refs) > 0 {
		s.budget = decode(l.loader, r, r.ref(), kindBudget, l.budget)
	}
	s.look = l.look(r)
	for n := r.count(); n > 0 && !r.failed; n-- {
		if s.looks == nil {
			s.looks = map[string]look.Look{}
		}
		name := r.text()
		s.looks[name] = l.look(r)
	}
	for n := r.count(); n > 0 && !r.failed; n-- {
		s.cameras = append(s.cameras, r.camera())
	}
	if len(r.body) > 0 {
		spawn, hasSpawn := r.pos(), false
		if r.flags(&hasSpawn); hasSpawn {
			s.spawns = []world.Pos{spawn}
		}
		s.playtest = decodePlaytest(r)
	}
	for i := 0; i < len(s.cameras) && len(r.body) > 0; i++ {
		s.cameras[i].Look = r.text()
	}
	return s
}

func (l *loaderV1) look(r *reader) look.Look {
	result := look.Default()
	for n := r.count(); n > 0 && !r.failed; n-- {
		key, value := r.text(), r.text()
		if result.Set(key, value) != nil {
			l.skip(key)
		}
	}
	return result.WithFiles(l.file)
}

// file finds and reads a look's file, whose path was made relative where it could be.
func (l *loaderV1) file(f property.File) property.File {
	within := !strings.HasPrefix(f.Path, "/") && !strings.Contains(f.Path, ":/") && !strings.Contains(f.Path, `:\`)
	path := l.locate(Link{Path: f.Path, Within: within})
	return property.File{Path: path, Contents: l.carry(path)}
}
