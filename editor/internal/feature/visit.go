package feature

import (
	"cmp"
	"context"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/viewport"
	"karst/world"
)

// A Visitor takes the camera to one thing after another. The zero Visitor is ready.
type Visitor struct{ job *shell.Job }

// Stop gives up the visit that is being worked out.
func (v *Visitor) Stop() { v.job.Stop() }

// Visit moves the camera to air from which a landmark shows, and if it can to air that another world has too.
// landmark is called in the background, and gives that world too, or nil. buried is said if rock hides the landmark from everywhere.
func (v *Visitor) Visit(e Env, landmark func(context.Context) (viewport.Landmark, *world.World), buried string) {
	v.Stop()
	c, here, flat := e.Stage.Rig.Camera(), e.Doc.View(), e.Stage.Rig.Parallel || e.Stage.Sight().XRay
	seen := true
	v.job = e.Jobs.Attempt("Finding a view", shell.ClickPatience, Task(e, func(ctx context.Context) (world.Camera, error) {
		s, other := landmark(ctx)
		if flat { // rock hides nothing from these, or the eye's place does not count
			middle := viewport.Point(s.Box.Min).Add(viewport.Point(s.Box.Max)).Mul(0.5)
			c.Eye, c.Target = middle.Add(mgl64.Vec3(c.Eye).Sub(c.Target)), middle
		} else {
			c, seen = viewport.Vantage(ctx, here, world.View{World: cmp.Or(other, here.World), Store: here.Store}, s, c)
		}
		return c, nil
	}, func(c world.Camera) {
		if v.Arrive(e, c); !seen {
			e.Notices.Toast(kit.Info, buried)
		}
	}))
}

// Arrive puts the camera at a view that is known.
func (v *Visitor) Arrive(e Env, c world.Camera) {
	if v.Stop(); e.Stage.Rig.Mode == viewport.Walk { // on foot it would drop away
		e.Stage.SetMode(viewport.Fly)
	}
	e.Stage.Rig.Set(c)
}
