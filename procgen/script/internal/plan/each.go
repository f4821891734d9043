package plan

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"karst/procgen/internal/fixed"
	"karst/procgen/script/internal/sandbox"
	"karst/world"
)

// ErrEndless is returned for work that would have to visit every chunk of an endless shape.
var ErrEndless = errors.New("it has no end; cut it down, as in shape & box(...)")

// ErrTooLarge is wrapped by the error for a plan that is too large to go through.
var ErrTooLarge = errors.New("it is too large")

// What any chunk costs to find and to hold: units of a meter, and bytes.
const chunkCost, chunkBytes = 60, 128

// A Pass is a walk over every level-0 chunk that a plan touches.
type Pass struct {
	Meter    *sandbox.Meter
	MaxBytes int // that the patches may take together; 0 if they are not kept
	// Read, if there is one, does and charges for what else a chunk needs. It may be called twice for one.
	Read  func(world.ChunkKey)
	Visit func(world.ChunkKey, world.Patch)
}

// PatchBytes returns the memory that a patch takes in a sculpt.
func PatchBytes(p world.Patch) int {
	if p.Empty() {
		return 0
	}
	return chunkBytes + p.Solid.Bytes() + p.Carved.Bytes() + p.Painted.Bytes()
}

// Each makes a pass. A plan that is too large for it is refused from a sample, before the first visit.
func (p *Plan) Each(pass Pass) error {
	if p.HasEndlessStep() {
		return ErrEndless
	}
	if err := p.estimate(pass); err != nil {
		return err
	}
	// Keys knows how to skip what is untouched; no chunk is asked of the view.
	layer := world.New().Push(world.Layer{Generator: &snapshot{Builder: &Builder{Plan: *p}}})
	bytes := 0
	for key := range (world.View{World: layer}).Keys(p.bounds, 0) {
		patch, err := p.make(pass, key)
		if err != nil {
			return err
		}
		// The estimate is the judge; this is for what its sample missed.
		if bytes += PatchBytes(patch); pass.MaxBytes > 0 && bytes > 2*pass.MaxBytes {
			return pass.tooHeavy()
		}
		if !patch.Empty() {
			pass.Visit(key, patch)
		}
	}
	return nil
}

func (pass Pass) tooHeavy() error {
	return fmt.Errorf("%w: its voxels would take over %d MiB", ErrTooLarge, pass.MaxBytes>>20)
}

func (p *Plan) make(pass Pass, key world.ChunkKey) (world.Patch, error) {
	patch, cost, ok := p.resume(key, 0, world.Patch{}, maxWork)
	if !ok {
		return patch, ErrTooSlow
	}
	if pass.Read != nil && !patch.Empty() {
		pass.Read(key)
	}
	return patch, pass.Meter.Charge(chunkCost + cost)
}

// estimate goes down the octree with a sample of the chunks at each level, and makes those that it is left with.
func (p *Plan) estimate(pass Pass) error {
	const (
		few    = 2048 // chunks, which are not worth a sample
		sample = 128
	)
	size := p.bounds.Coarsen(world.ChunkShift).Size()
	if float64(size[0])*float64(size[1])*float64(size[2]) <= few {
		return nil
	}
	top := max(bits.Len32(uint32(max(size[0], size[1], size[2])))-2, 14) // a level at which the plan is a few chunks long, at most
	var keys []world.ChunkKey
	for at := range p.bounds.Coarsen(world.ChunkShift + top).Positions {
		keys = append(keys, world.ChunkKey{Level: top, Pos: at})
	}
	stands := 1 // for how many chunks each of keys does
	for level := top; level > 0; level-- {
		var children []world.ChunkKey
		for _, key := range keys {
			for i := range 8 {
				if child := key.Child(i); !p.Untouched(child) {
					children = append(children, child)
				}
			}
		}
		if keys = children; len(keys) > sample {
			slices.SortFunc(keys, func(a, b world.ChunkKey) int {
				return cmp.Or(cmp.Compare(lot(a), lot(b)), slices.Compare(a.Pos[:], b.Pos[:]))
			})
			keys, stands = keys[:sample], (stands*len(keys)+sample/2)/sample
		}
	}
	if stands*len(keys) <= few {
		return nil
	}
	before, left, bytes := pass.Meter.Used(), pass.Meter.Left(), 0
	for _, key := range keys {
		patch, err := p.make(pass, key)
		if err != nil {
			return err
		}
		if bytes += PatchBytes(patch); pass.MaxBytes > 0 && bytes > pass.MaxBytes/stands {
			return pass.tooHeavy()
		}
		if pass.Meter.Used()-before > left/stands {
			return fmt.Errorf("%w: its %d or so blocks of 64x64x64 voxels would take more work than a script may do", ErrTooLarge, stands*len(keys))
		}
	}
	return nil
}

// lot is a chunk's place in a fixed shuffle.
func lot(key world.ChunkKey) int {
	return fixed.Seed(key.Level).At(int(key.Pos[0]), int(key.Pos[1]), int(key.Pos[2])).Rand().Range(0, 1<<30)
}
