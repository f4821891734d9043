package surface

import (
	"math/bits"

	"karst/world"
)

const planeSide = world.ChunkSize

// planes holds a block's flat faces until they are merged.
type planes struct {
	rows      [6][planeSide][planeSide]uint64 // by side, depth and v, with a bit for each u
	used      [6]uint64                       // a bit for each depth that has a face
	materials [planeSide * planeSide * planeSide]world.MaterialID
}

var planeStrides = [3]int{1, planeSide, planeSide * planeSide}

func (p *planes) add(cell world.Pos, s side, id world.MaterialID) {
	w, u, v := s.axes()
	p.rows[s][cell[w]][cell[v]] |= 1 << cell[u]
	p.used[s] |= 1 << cell[w]
	p.materials[cell[0]+cell[1]*planeSide+cell[2]*planeSide*planeSide] = id
}

// merge empties the planes into rectangles of one material, each as wide and then as tall as it can be.
func (p *planes) merge(emit func(cell world.Pos, s side, width, height int32, id world.MaterialID)) {
	for s := range side(6) {
		w, u, v := s.axes()
		for ; p.used[s] != 0; p.used[s] &= p.used[s] - 1 {
			depth := bits.TrailingZeros64(p.used[s])
			rows := &p.rows[s][depth]
			// run counts the faces of one material from a place, up to most.
			run := func(x, y, most int, id world.MaterialID) (n int) {
				most = min(most, bits.TrailingZeros64(^(rows[y] >> x)))
				for i := depth*planeStrides[w] + x*planeStrides[u] + y*planeStrides[v]; n < most && p.materials[i] == id; i += planeStrides[u] {
					n++
				}
				return n
			}
			for y := range rows {
				for rows[y] != 0 {
					x := bits.TrailingZeros64(rows[y])
					id := p.materials[depth*planeStrides[w]+x*planeStrides[u]+y*planeStrides[v]]
					width, height := run(x, y, planeSide, id), 0
					for span := (uint64(1)<<width - 1) << x; y+height < planeSide && run(x, y+height, width, id) == width; height++ {
						rows[y+height] &^= span
					}
					var cell world.Pos
					cell[w], cell[u], cell[v] = int32(depth), int32(x), int32(y)
					emit(cell, s, int32(width), int32(height), id)
				}
			}
		}
	}
}
