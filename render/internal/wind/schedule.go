package wind

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A Pace says how much of a field one frame may bring up to date.
type Pace struct {
	Work         float64 // in voxels; 0 is all of it
	Eye, Forward mgl64.Vec3
}

// work is what it takes to rewrite a piece, in voxels moved. A brick costs as much as some dozens.
func (p *piece) work() float64 { return float64(p.job.PacketCount*packetWords + p.job.BrickCount*96) }

// need is how often a piece should be rewritten, against others: by the pixels that a voxel of it covers. Cloth is quicker than plants.
func (p *piece) need(pace Pace) float64 {
	const nearest, aside, rippling = 2 * world.ChunkSize, 0.3, 4
	to := mgl64.Vec3(p.job.Corner.Offset(world.ChunkSize / 2).Point()).Sub(pace.Eye)
	distance := to.Len()
	need := 1 / max(distance, nearest)
	if distance > nearest && to.Dot(pace.Forward) < 0.5*distance {
		need *= aside
	}
	if p.job.Obstacles != 0 {
		need *= rippling
	}
	return need
}

// Due appends the jobs that bring pieces into an air, and reports whether any of them was on show in another. They must be run before
// the next ray. If all would be too much work, the near pieces go in every frame and the far ones by turns, until each has caught up.
func (f *Field) Due(jobs []Job, air *Air, pace Pace) (_ []Job, stirs bool) {
	if *air != f.air || f.airs == 0 {
		f.air, f.airs = *air, f.airs+1
	}
	var all, weighed float64
	for _, p := range f.covering {
		if p.blown != f.airs {
			all, weighed = all+p.work(), weighed+p.work()*p.need(pace)
		}
	}
	if f.behind = false; all == 0 {
		return jobs, false
	}
	for _, p := range f.covering {
		if p.blown == f.airs {
			continue
		}
		if p.blown == 0 {
			_, p.credit = math.Modf(math.Abs(mgl64.Vec3(p.at.Point()).Dot(mgl64.Vec3{0.8192, 0.671, 0.5497}))) // which spreads their turns
		} else if pace.Work > 0 && all > pace.Work {
			if p.credit += min(pace.Work/weighed*p.need(pace), 1); p.credit < 1 {
				f.behind = true
				continue
			}
			p.credit--
		}
		stirs, p.blown = stirs || p.blown != 0, f.airs
		jobs = append(jobs, p.job)
		jobs[len(jobs)-1].Block = p.block.Start()
	}
	return jobs, stirs
}
