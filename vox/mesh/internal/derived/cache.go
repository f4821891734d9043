// Package derived makes from an export's voxels what is meshed: the same with
// unseen air filled in, and coarser copies. Each holds a bounded number of chunks.
package derived

import (
	"sync"

	"karst/world"
)

// Chunks gives the chunk at each place. It is safe for concurrent use.
type Chunks func(at world.Pos) *world.Chunk

// remembered is enough for a few workers' tiles and the chunks about them.
const remembered = 256

// remember returns a function that gives the latest answers of another without asking again.
func remember[T any](ask func(world.Pos) T) func(world.Pos) T {
	var mu sync.Mutex
	var order [remembered]world.Pos
	answers, next := map[world.Pos]func() T{}, 0
	return func(at world.Pos) T {
		mu.Lock()
		answer, ok := answers[at]
		if !ok {
			if len(answers) == remembered {
				delete(answers, order[next])
			}
			answer = sync.OnceValue(func() T { return ask(at) })
			answers[at], order[next], next = answer, at, (next+1)%remembered
		}
		mu.Unlock()
		return answer()
	}
}

// Remembered returns the same chunks, with the latest kept.
func (c Chunks) Remembered() Chunks { return remember(c) }

// Halved returns the next coarser level, in which a cell is solid if any of its eight is.
func (c Chunks) Halved() Chunks {
	return remember(func(at world.Pos) *world.Chunk {
		var fine world.Sculpt
		for child := range world.Cube(world.Pos{}, 2).Positions {
			fine = fine.With(child, world.Patch{Solid: c(at.Shl(1).Add(child))})
		}
		return fine.Patch(world.ChunkKey{Level: 1}).Solid
	})
}
