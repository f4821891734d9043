package brush

import (
	"slices"
	"sync"

	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

// speckVoxels is the size of the largest loose piece that counts as a speck. All
// of one that starts in a tile, and the air around it, lie in the tile's halo.
const speckVoxels = stencil.MaxHalo

// speckSweeps is how many sweeps dropSpecks makes.
const speckSweeps = 2

// dropSpecks erases the specks that reach into region; if onlyNew, just those
// that were all air when the gesture began.
func (r *run) dropSpecks(region world.Shape, onlyNew bool) {
	r.dropSpecksBut(region, func(p world.Pos) bool { return onlyNew && r.start.At(p) != world.Air })
}

// dropSpecksBut leaves those that have a voxel to keep.
func (r *run) dropSpecksBut(region world.Shape, keeps func(world.Pos) bool) {
	var specks shape.Set
	var mu sync.Mutex
	r.sweep(region, nil, func(t *tile) {
		if !t.now.Hood(t.corner, 0).HasSurface() {
			return
		}
		hood := t.now.Hood(t.corner, stencil.MaxHalo)
		// A voxel with all its 18 neighbours is no speck, nor is any that is joined to it.
		solid, anchored := hood.Occupancy(), hood.Occupancy().Invert().Spread(true).Invert()
		defer solid.Free()
		defer anchored.Free()
		for range 4 {
			anchored.Spread(false).And(solid)
		}
		piece := make([]world.Pos, 0, speckVoxels+len(faces))
		for corner := range t.corners {
			doubtful := *hood.Brick(corner).Solid()
			if doubtful.Empty() || doubtful.Full() {
				continue
			}
			safe := anchored.Mask(corner)
			doubtful.AndNot(&safe)
			keep(&doubtful, t.region, corner)
			for p := range doubtful.Positions {
				piece = pieceAt(hood, append(piece[:0], corner.Add(p)))
				if len(piece) > speckVoxels || slices.ContainsFunc(piece, keeps) {
					continue
				}
				mu.Lock()
				for _, q := range piece {
					specks.Brick(q).Set(q)
				}
				mu.Unlock()
			}
		}
	})
	r.erase(&specks)
}

// pieceAt grows a piece through faces until it is whole, or too big to be a speck.
func pieceAt(hood *stencil.Hood, piece []world.Pos) []world.Pos {
	for i := 0; i < len(piece) && len(piece) <= speckVoxels; i++ {
		for _, face := range faces {
			if q := piece[i].Add(face); hood.Solid(q) && !slices.Contains(piece, q) {
				piece = append(piece, q)
			}
		}
	}
	return piece
}
