package world

import "slices"

// xRayReach is how far an X-ray sees into rock, in voxels. Like buriedReach, it bounds what is generated.
const xRayReach = 900

// mostCrossings is how many things an X-ray passes on its way to rock, and how many hills on its way to a cave. shaders/see.glsl has the same two.
const mostCrossings, mostHills = 200, 6

// skyKey is far above any land, and so coarse that a generator has nothing to work out.
var skyKey = ChunkKey{Level: 12, Pos: Pos{0, 0, 512}}

// Outdoors reports whether a world is endless land under an open sky.
func (w *World) Outdoors() bool {
	for _, l := range slices.Backward(w.Layers) {
		if l.Hidden || l.Generator == nil || l.Generator.Untouched(skyKey) {
			continue
		}
		p := l.Generator.Generate(skyKey)
		if p.Solid != nil {
			return false
		}
		if p.Carved != nil {
			break
		}
	}
	return w.Endless()
}

// RoofsCaves reports whether the air under a material is a cave. That under leaves never is. Outdoors only natural
// rock and soil count, and neither trees, water nor buildings.
func (m Material) RoofsCaves(outdoors bool) bool {
	return m.Traits&Leaves == 0 && (!outdoors || m.Smooth())
}

// UnderRock reports whether natural rock lies over a voxel, within an X-ray's reach.
func (v View) UnderRock(p Pos) bool {
	w := newWalk(Ray{Cell: p, Frac: [3]float32{0.5, 0.5, 0.5}, Dir: [3]float32{2: 1}})
	_, found := v.toRock(&w, xRayReach, true)
	return found
}

// thinnestRock is in voxels. Outdoors a thinner layer is no bedrock, but moss on a log or the edge of a boulder.
const thinnestRock = 9

func (v View) isBedrock(h Hit, outdoors bool) bool {
	roofs := func(id MaterialID) bool { return id != Air && v.World.Materials.At(id).RoofsCaves(outdoors) }
	goesOn := func(way int32) bool {
		for depth := int32(3); depth <= thinnestRock; depth += 3 {
			if !roofs(v.At(h.Cell.Add(Pos{2: way * depth}))) {
				return false
			}
		}
		return true
	}
	return roofs(h.Material) && (!outdoors || goesOn(-1) || goesOn(1))
}

func (v View) toRock(w *walk, reach float32, outdoors bool) (Hit, bool) {
	for range mostCrossings {
		hit, found := v.advance(w, reach, true)
		if !found || v.isBedrock(hit, outdoors) {
			return hit, found
		}
		for chunk := ChunkAt(w.voxel(), 0); w.distance() <= reach; chunk = ChunkAt(w.voxel(), 0) {
			c := v.Chunk(chunk)
			for ChunkAt(w.voxel(), 0) == chunk && c.At(w.voxel()) == hit.Material {
				w.leave(Cube(w.voxel(), 1))
			}
			if ChunkAt(w.voxel(), 0) == chunk {
				break
			}
		}
	}
	return Hit{}, false
}

// leastOverhang is how far in from the open air a cave begins, in voxels. Less is a ledge or an undercut bank.
const leastOverhang = 5

func (v View) inCave(p Pos) bool {
	for _, aside := range [...]Pos{{leastOverhang}, {-leastOverhang}, {1: leastOverhang}, {1: -leastOverhang}} {
		if !v.UnderRock(p.Add(aside)) {
			return false
		}
	}
	return true
}

// xRay returns the first air beyond rock. Outdoors it goes on through the open air behind a hill.
func (v View) xRay(w *walk, reach float32) (Hit, bool) {
	outdoors := v.World.Outdoors()
	for range mostHills {
		hit, found := v.toRock(w, reach, outdoors)
		if found {
			hit, found = v.advance(w, hit.Distance+xRayReach, false)
		}
		if !found || !outdoors || v.inCave(hit.Cell) {
			return hit, found
		}
	}
	return Hit{}, false
}
