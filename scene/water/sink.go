package water

import (
	"slices"

	"karst/world"
)

// Water that has come down into a closed cave would fill it to the roof, and drown its own fall. So it sinks into the
// floor at the lowest place that it finds, as a stream in limestone does. Lengths are in voxels.
const (
	leastDescent = 8  // from its spring. Water that comes down less only wells up, and stands as high as it may rise
	sinkReach    = 24 // how far it runs on from that place
	sinkDepth    = 3  // and how deep it may stand there
)

// A loan is what a brick had before a course filled it.
type loan struct {
	*brick
	was       [world.BrickSize]tile
	by, prior *course
}

// floods reports whether a tracer found no way out, or came to its reach in a cave only by raising a pool's shore so far.
func (t *tracer) floods() bool {
	if t.End != OutOfReach {
		return t.End == Full
	}
	const shore, tallestCave = 8, 400 // cells from the pool, and voxels
	l := t.levels[len(t.levels)-1]
	at := l.way
	for range shore {
		if at != none && !l.nodes[at].surface {
			at = l.nodes[at].from
		}
	}
	if at == none || !l.nodes[at].surface || l.z-t.lowest[2] < leastDescent {
		return false
	}
	for z := range int32(tallestCave) {
		if b, level, bit := t.locate(atHeight(t.lowest, t.lowest[2]+z)); b.open[level]&bit == 0 {
			return true
		}
	}
	return false
}

// sinking takes back the pools of a tracer that found no way out, and returns one that will stop at its lowest place.
func (t *tracer) sinking() *tracer {
	for _, l := range slices.Backward(t.loans) {
		l.pooled, l.pooledBy, l.pooledBefore = l.was, l.by, l.prior
	}
	return &tracer{solver: t.solver, course: &course{Spring: t.Spring}, own: t.own, sink: &t.lowest}
}

// atSink reports whether the water has come down to where it is to sink.
func (t *tracer) atSink() bool { return t.sink != nil && t.lowest == *t.sink }
