package world

// A sweep visits every place of a stream and fits it to the eye and the detail.
const (
	sweepStep   = 32 // voxels the eye moves before the next sweep
	sweepPlaces = 64 // places visited between looks at the clock
)

// Pressure on the sink. Detail comes back only when there is room for four
// times the data, which is what one finer level takes, so the two never alternate.
const (
	crowded    = 0.9
	roomy      = 0.2
	detailStep = 0.8
)

// recut goes on with the sweep, or starts one that is due. It reports whether there is more to do.
func (s *Stream[P]) recut() bool {
	if len(s.sweep) == 0 {
		moved := !Cube(s.sweptFrom, 1).Grow(sweepStep).Contains(s.eye)
		s.easePressure()
		if !moved && !s.resweep {
			return false
		}
		s.sweptFrom, s.resweep = s.eye, false
		for _, root := range s.roots {
			if !root.untouched {
				s.sweep = append(s.sweep, root)
			}
		}
	}
	for visits := 0; visits < sweepPlaces && len(s.sweep) > 0 && !s.sink.Busy(); visits++ {
		last := len(s.sweep) - 1
		n := s.sweep[last]
		s.sweep[last], s.sweep = nil, s.sweep[:last]
		if !n.dead {
			s.fit(n)
		}
	}
	return len(s.sweep) > 0 && !s.sink.Busy()
}

// easePressure moves the detail one step, once the last step has had its effect.
func (s *Stream[P]) easePressure() {
	if s.merging > 0 || s.resweep {
		return
	}
	switch fullness := s.sink.Fullness(); {
	case s.refused || fullness > crowded:
		s.starved = s.refused && s.detail <= leastDetail
		s.resweep = s.detail > leastDetail
		s.detail, s.refused = max(s.detail*detailStep, leastDetail), false
	case fullness < roomy && s.detail < s.wantedDetail && s.loader.outstanding() == 0:
		s.detail, s.resweep, s.starved = min(s.detail/detailStep, s.wantedDetail), true, false
	}
}

func (s *Stream[P]) fit(n *place) {
	switch {
	case n.children == nil:
		if n.loaded && n.wanted != s.tooCoarse(n.key.Level, n.key, 1) {
			s.open(n)
			s.changes.Streamed++
		}
	case s.staysSplit(n):
		for i := range n.children {
			s.sweep = append(s.sweep, &n.children[i])
		}
	case !n.needsLoad() || !n.anyLoaded() || n.key.Level > Shell(s.shells-1).Top():
		s.collapse(n)
		s.open(n)
	case !n.merging:
		// The children stay in view until their parent is ready.
		s.enqueue(n, false)
		n.merging = true
		s.merging++
	}
}
