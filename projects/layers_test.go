package projects

import (
	"context"
	"math/rand/v2"
	"testing"

	"karst/tools/selection"
	"karst/tools/toolstest"
	"karst/world"
	"karst/world/layers"
)

// sculpted returns the state after a tunnel, a moved selection, a lock and a solo.
func sculpted(s State, r *rand.Rand) State {
	ctx := context.Background()
	point := func() world.TunnelPoint {
		return world.TunnelPoint{At: [3]float64{60 * r.Float64(), 60 * r.Float64(), -200}, Radius: 4 + 8*r.Float64()}
	}
	passage := world.Tunnel{Points: []world.TunnelPoint{point(), point()}, Profile: world.Profile(r.IntN(4)), Roughness: r.Float64(), Seed: -r.Int64N(1 << 53)}
	d, id, err := toolstest.Carve(s.Document().WithWorld(layers.EndSolo(s.World())), 0, passage)
	s = s.WithStep("Tunnel", must(d, err))
	layer := d.Objects.Get(id).Layer
	passage.Points[1].At = point().At
	d, _, err = toolstest.Carve(d, id, passage)
	s = s.WithStep("Drag", must(d, err))
	target := must(layers.StrokeTarget(s.World(), layer))
	piece := must(selection.Lift(ctx, world.NewView(target.World), target.Layer, must(selection.Of(world.Cube(world.Pos{9, 9, -210}, 21))), world.Air, nil))
	pose := piece.Pose()
	pose.At[0], pose.Turn[2] = r.Int32N(50), 90
	w, _, err := piece.Commit(ctx, pose)
	s = s.withWorld("Move", must(w, err))
	s = s.withWorld("Lock", must(layers.SetLocked(s.World(), target.Layer, true)))
	return s.withWorld("Solo", must(layers.Solo(s.World(), layer)))
}

func TestTunnelsLocksAndSoloAreSavedAndRecovered(t *testing.T) {
	for seed := range uint64(3) {
		r := rand.New(rand.NewPCG(seed, 0))
		state := sculpted(started(template("rock")), r)
		p := written(t, state)
		p.holds(t, state)
		session, state := p.open(t)
		state = sculpted(state, r)
		session.Record(state)
		ok(t, session.Close())
		_, got, _ := recovered(t, p.only(t))
		ok(t, difference(got, state))
	}
}
