package editor

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/tools/tunnel"
	"karst/world"
)

// A tunnelEdit is a tunnel as it is to be, in the terms of [tunnel.Carve].
type tunnelEdit struct {
	ref tunnel.Ref
	to  world.Tunnel
}

// A carver lets the rock follow edits to tunnels as fast as it can, while their handles follow at once.
type carver struct {
	e       *Editor
	label   string
	waiting []tunnelEdit
	working []tunnelEdit
	job     *job
}

func (c *carver) busy() bool { return c.job != nil || len(c.waiting) > 0 }

// lookup returns a tunnel as it will be once the rock has caught up. Its points are the caller's own.
func (c *carver) lookup(ref tunnel.Ref) (world.Tunnel, bool) {
	t, ok := tunnel.Lookup(c.e.doc.shown(), ref)
	for _, edit := range slices.Concat(c.working, c.waiting) {
		if edit.ref == ref {
			t = edit.to
		}
	}
	t.Points = slices.Clone(t.Points)
	return t, ok
}

// want asks for a tunnel to change, in place of any change to it that has not begun.
func (c *carver) want(label string, ref tunnel.Ref, to world.Tunnel) {
	c.label = label
	c.waiting = append(slices.DeleteFunc(c.waiting, func(edit tunnelEdit) bool { return edit.ref == ref }), tunnelEdit{ref, to})
}

// stop gives up the edits that the rock has not followed yet, and returns them.
func (c *carver) stop() []tunnelEdit {
	edits := slices.Concat(c.working, c.waiting)
	c.job.stop()
	c.job, c.working, c.waiting = nil, nil, nil
	return edits
}

// carved is a world after some edits, and the tunnel of the last.
type carved struct {
	world *world.World
	ref   tunnel.Ref
}

func carveAll(ctx context.Context, w *world.World, edits []tunnelEdit, report func(float64)) (result carved, err error) {
	result.world = w
	for i := 0; i < len(edits) && err == nil; i++ {
		result.world, result.ref, err = tunnel.Carve(ctx, result.world, edits[i].ref, edits[i].to, func(done float64) {
			report((float64(i) + done) / float64(len(edits)))
		})
	}
	return result, err
}

// follow starts on the edits that wait. They become the document's draft.
func (c *carver) follow() {
	if c.job != nil || len(c.waiting) == 0 {
		return
	}
	e, from, edits, label := c.e, c.e.doc.shown(), c.waiting, c.label
	c.working, c.waiting = edits, nil
	c.job = e.attempt("Digging", dragPatience, func(ctx context.Context, report func(float64)) func() {
		result, err := carveAll(ctx, from, edits, report)
		return func() {
			if len(c.working) == 0 || &c.working[0] != &edits[0] { // stopped, and perhaps replaced
				return
			}
			switch c.job, c.working = nil, nil; {
			case ctx.Err() != nil:
				c.waiting = nil
			case e.doc.shown() != from:
				c.waiting = nil
				e.kit.Toast(kit.Warning, "The digging was given up, as the world changed meanwhile.")
			case !e.failed(err) && result.world != from:
				e.doc.propose(label, result.world)
			}
			c.follow()
		}
	})
}

// now adds or removes a tunnel, as a step. Editing waits for that, since it changes which tunnels there are.
func (c *carver) now(label string, edit tunnelEdit, then func(tunnel.Ref)) {
	from, edits := c.e.doc.shown(), append(c.stop(), edit)
	perform(c.e, "Digging", func(ctx context.Context, report func(float64)) (carved, error) {
		return carveAll(ctx, from, edits, report)
	}, func(result carved) {
		c.e.doc.commit(label, result.world)
		then(result.ref)
	})
}

// floorOf returns the place on the floor under a point of a tunnel. The tool works in floors,
// so that a passage stays level, and meets others without a step, whatever its radius and profile.
func floorOf(p world.TunnelPoint, profile world.Profile) mgl64.Vec3 {
	_, _, down := tunnel.Extent(profile)
	return mgl64.Vec3{p.At[0], p.At[1], p.At[2] - down*p.Radius}
}

// movePoint moves a point, and those of other tunnels that share its floor, so that a junction holds.
func (c *carver) movePoint(joined []tunnelGrip, by mgl64.Vec3) {
	for _, grip := range joined {
		if t, ok := c.lookup(grip.ref); ok && grip.index < len(t.Points) {
			if t.Points[grip.index].At = by.Add(grip.from); grip.level {
				t.Points[grip.index].At[2] = grip.from[2]
			}
			c.want("Move tunnel point", grip.ref, t)
		}
	}
}

// A tunnelGrip is a point that is being moved, and where it was.
type tunnelGrip struct {
	ref   tunnel.Ref
	index int
	from  mgl64.Vec3
	level bool // it is at the far end of a shaft, and follows only sideways
}

// gripsOf returns what moves with a point: its junction, and the far ends of shafts from there, which keeps them plumb.
func (c *carver) gripsOf(ref tunnel.Ref, index int) []tunnelGrip {
	grips := c.joinedTo(ref, index)
	for i := 0; i < len(grips); i++ {
		ref, far := grips[i].ref, 1-grips[i].index
		if t, _ := c.lookup(ref); !isShaft(t.Points) || slices.ContainsFunc(grips, func(g tunnelGrip) bool { return g.ref == ref && g.index == far }) {
			continue
		}
		for _, grip := range c.joinedTo(ref, far) {
			grip.level = true
			grips = append(grips, grip)
		}
	}
	return grips
}

// joinedTo returns a point, and then all others on the same spot of floor, in an order that goes round.
func (c *carver) joinedTo(ref tunnel.Ref, index int) []tunnelGrip {
	t, _ := c.lookup(ref)
	floor, first := floorOf(t.Points[index], t.Profile), 0
	var joined []tunnelGrip
	for other := range tunnel.All(c.e.doc.shown()) {
		t, _ = c.lookup(other)
		for i, p := range t.Points {
			if other == ref && i == index {
				first = len(joined)
			}
			if floorOf(p, t.Profile).Sub(floor).Len() < 0.5 {
				joined = append(joined, tunnelGrip{ref: other, index: i, from: p.At})
			}
		}
	}
	return slices.Concat(joined[first:], joined[:first])
}
