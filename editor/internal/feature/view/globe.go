package view

import (
	"context"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/viewport"
)

func (e *view) globeActions() []shell.Action {
	round := func() bool { return e.Stage.Globe().Round() }
	return []shell.Action{
		{ID: "view.to-orbit", Title: "Go up to orbit", Keys: shell.Keys("Home"), Enabled: round,
			Help: "On a planet, fly straight up until all of it shows.", Run: e.toOrbit},
		{ID: "view.land", Title: "Land here", Keys: shell.Keys("Shift+Home"), Enabled: round,
			Help: "On a planet, fly down and stand on the place under the cursor, or in the middle of the view.", Run: e.land},
	}
}

func (e *view) toOrbit() {
	e.landing.Stop()
	e.Stage.Travel(viewport.FromOrbit(e.Stage.KeptCamera(), e.Stage.Aspect()))
}

// land comes down on what the cursor shows or, if that is the sky, straight below.
func (e *view) land() {
	c, g := e.Stage.Rig.Camera(), e.Stage.Globe()
	v := e.Doc.View()
	pick, ok := e.Stage.PickFar(v, e.Stage.Aim())
	if ok && !pick.Far {
		e.Stage.Travel(viewport.Landed(c, pick.Point.Add(mgl64.Vec3(pick.Normal.Point()).Mul(0.5))))
		return
	} else if !ok {
		pick.Point = c.Eye
	}
	e.landing.Stop()
	e.landing = e.Jobs.Attempt("Finding a place to land", shell.ClickPatience, feature.Task(e.Env, func(ctx context.Context) (mgl64.Vec3, error) {
		return viewport.Clearing(ctx, v, g.Up(pick.Point)), ctx.Err()
	}, func(on mgl64.Vec3) { e.Stage.Travel(viewport.Landed(e.Stage.Rig.Camera(), on)) }))
}

// whereabouts says where on a globe the eye is.
func (e *view) whereabouts() shell.Status {
	g, eye, metres := e.Stage.Globe(), e.Stage.Rig.Camera().Eye, e.Doc.World().VoxelMetres
	latitude, longitude := g.Coordinates(eye)
	// The last digit is worth a few hundred voxels, or less.
	decimals := min(max(int(math.Log10(max(g.Radius, 1)/1000)), 1), 4)
	angle := func(degrees float64, positive, negative string) string {
		if math.Round(degrees*math.Pow10(decimals)) < 0 {
			positive = negative
		}
		return fmt.Sprintf("%.*f° %s", decimals, math.Abs(degrees), positive)
	}
	over := g.Clearance(eye) * metres
	side := " up"
	if over < 0 {
		side = " deep"
	}
	return notice(angle(latitude, "N", "S")+", "+angle(longitude, "E", "W")+" · "+height(math.Abs(over))+side,
		fmt.Sprintf("The eye's latitude, longitude and height over the ground. Over the sea's level it is %s.\n%s goes up to orbit, and %s lands.",
			height(g.Height(eye)*metres), e.Actions.Key("view.to-orbit"), e.Actions.Key("view.land")), kit.ColorMuted)
}

func height(metres float64) string {
	unit := "m"
	if math.Abs(metres) >= 10_000 {
		metres, unit = metres/1000, "km"
	}
	if math.Abs(metres) < 100 {
		return fmt.Sprintf("%.1f %s", metres, unit)
	}
	return fmt.Sprintf("%.0f %s", metres, unit)
}
