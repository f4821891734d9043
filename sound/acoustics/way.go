package acoustics

import (
	"container/heap"
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

const (
	// mostSteps bounds a search. At 10 cm a voxel that many bricks are 300 m of a passage 3 m wide.
	mostSteps = 10_000
	// longestWay is in metres along the axes. A sound is 40 dB down after 100 m even in a straight line.
	longestWay = 150
	// haste weighs the distance that is left. It is about the most by which steps along the axes outrun a straight line,
	// so a search in the open goes straight for its goal.
	haste = 1.8
)

type lead struct {
	part       *part
	cost, rank float32
}

// A frontier is the parts that a search has yet to go on from, the most promising first.
type frontier []lead

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].rank < f[j].rank }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(any)          {} // the lead is appended first, so that it is not boxed
func (f *frontier) Pop() any          { return nil }

func (f *frontier) add(l lead) {
	*f = append(*f, l)
	heap.Push(f, nil)
}

func (f *frontier) take() lead {
	heap.Pop(f)
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// wayTo returns the corners of a short way through open air from the listener to a source, both included, or nil.
func (s *Space) wayTo(ctx context.Context, source mgl64.Vec3) []mgl64.Vec3 {
	parts := s.connect(ctx, [2]*part{s.partOf(world.PosAt(s.at)), s.partOf(world.PosAt(source))})
	if parts == nil {
		return nil
	}
	way, here := []mgl64.Vec3{s.at}, world.PosAt(s.at)
	for i, p := range parts {
		out, step := world.PosAt(source), world.Pos{}
		if i+1 < len(parts) {
			step = parts[i+1].brick.Sub(p.brick)
			out = middleOf(p.voxels.against(parts[i+1].voxels, step)).Add(p.brick.Shl(world.BrickShift))
		}
		way, here = s.cross(way, p, here, out), out.Add(step)
	}
	way = s.pulled(append(way, source))
	for range 2 {
		s.tighten(way)
		way = s.pulled(way)
	}
	return way
}

// connect returns parts that lead from one to another. It searches from both, so it soon ends if either is shut in.
func (s *Space) connect(ctx context.Context, ends [2]*part) []*part {
	s.searches++
	var frontiers [2]frontier
	for side, p := range ends {
		p.search[side], p.before[side] = s.searches, nil
		frontiers[side].add(lead{part: p})
	}
	longest := float32(longestWay / s.metres / world.BrickSize)
	for step := 0; step < mostSteps && len(frontiers[0]) > 0 && len(frontiers[1]) > 0 && (step%64 != 0 || ctx.Err() == nil); step++ {
		side := step & 1
		from := frontiers[side].take()
		if from.part.search[1-side] == s.searches {
			return joined(from.part)
		}
		for _, l := range s.linksOf(from.part) {
			if l.to.search[side] == s.searches {
				continue
			}
			cost, left := from.cost+l.cost, float32(mgl64.Vec3(l.to.brick.Sub(ends[1-side].brick).Point()).Len())
			if cost+left <= longest {
				l.to.search[side], l.to.before[side] = s.searches, from.part
				frontiers[side].add(lead{l.to, cost, cost + haste*left})
			}
		}
	}
	return nil
}

// joined returns the way through a part that both searches have reached.
func joined(at *part) (all []*part) {
	for p := at; p != nil; p = p.before[0] {
		all = append(all, p)
	}
	slices.Reverse(all)
	for p := at.before[1]; p != nil; p = p.before[1] {
		all = append(all, p)
	}
	return all
}

// cross adds points that lead from one voxel of a part to another, each in sight of the last.
func (s *Space) cross(way []mgl64.Vec3, p *part, from, to world.Pos) []mgl64.Vec3 {
	if way = append(way, from.Middle()); s.exact.sees(from.Middle(), to.Middle()) {
		return append(way, to.Middle())
	}
	within := []voxelSet{{}} // the voxels within each number of steps of the end
	for within[0].set(to); !within[len(within)-1].has(from); {
		within = append(within, within[len(within)-1].grown(p.voxels))
	}
	for _, nearer := range slices.Backward(within[:len(within)-1]) {
		for _, step := range world.Faces {
			if next := from.Add(step); next.Shr(world.BrickShift) == p.brick && nearer.has(next) {
				from, way = next, append(way, next.Middle())
				break
			}
		}
	}
	return way
}

// pulled leaves out the points of a way that are not corners.
func (s *Space) pulled(way []mgl64.Vec3) []mgl64.Vec3 {
	way = slices.Compact(way)
	kept := way[:1]
	for i := 1; i < len(way)-1; i++ {
		if !s.exact.sees(kept[len(kept)-1], way[i+1]) {
			kept = append(kept, way[i])
		}
	}
	return append(kept, way[len(way)-1])
}

// tighten moves each corner of a way towards the edge that it goes round, and along that, for as long as this shortens it.
func (s *Space) tighten(way []mgl64.Vec3) {
	for i := 1; i < len(way)-1; i++ {
		before, after := way[i-1], way[i+1]
		length := func(via mgl64.Vec3) float64 { return via.Sub(before).Len() + after.Sub(via).Len() }
		try := func(to mgl64.Vec3) bool {
			better := length(to) < length(way[i])-0.02 && s.exact.sees(way[i], to) && !s.exact.solid(world.PosAt(to)) && s.exact.sees(to, before) && s.exact.sees(to, after)
			if better {
				way[i] = to
			}
			return better
		}
		for _, stride := range [...]float64{8.3, 2.9, 1.1, 0.37} { // never whole, so that no corner comes to lie on a face
			for moved, tries := true, 0; moved && tries < 8; tries++ {
				moved = try(way[i].Add(before.Sub(way[i]).Normalize().Mul(stride))) || try(way[i].Add(after.Sub(way[i]).Normalize().Mul(stride)))
				for _, step := range world.Faces {
					moved = try(way[i].Add(mgl64.Vec3(step.Point()).Mul(stride))) || moved
				}
			}
		}
	}
}
