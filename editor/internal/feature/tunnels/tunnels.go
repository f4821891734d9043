// Package tunnels lays tunnels point by point and edits their points, and has the plan view that they are easiest to lay out in.
package tunnels

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/carve"
	"karst/scene/property"
	"karst/tools/tunnel"
	"karst/world"
)

// New returns the feature.
func New(env feature.Env, objects *inspect.Objects) feature.Feature {
	return newTool(env, objects).feature()
}

// fineKeys are the properties that are seldom changed, and so come last.
var fineKeys = []string{"seed", "tidy", "pinned", "on_planet", "centre"}

func (t *tool) feature() feature.Feature {
	t.objects.Declare(scene.Tunnel, inspect.Look{
		Icon: icons.ActionTimeline, Set: set, Actions: []string{"room.make", "tunnel.edit", "tunnel.reseed", "tunnel.bake"}, Enter: "tunnel.edit",
		Replaces: append([]string{"pinned_at"}, coatKeys...), Last: fineKeys, Rows: func(p scene.Placed) { t.coatRows(p.Object, t.objects.Set) },
		Add: func() { t.objects.Choose(); t.e.Actions.Do("tool.tunnel") },
	})
	return feature.Feature{
		Actions:    t.actions(),
		Reset:      func() { *t = *newTool(t.e, t.objects) },
		Renumbered: t.renumber,
		Poll:       t.poll,
	}
}

func (t *tool) renumber(to func(world.MaterialID) world.MaterialID) {
	next := scene.Object{Kind: t.kind, Values: t.coat}
	next.RemapMaterials(to)
	t.coat = next.Values
}

func (t *tool) poll() {
	if t.e.Stage.Tool() != t {
		t.point, t.growth = -1, notGrowing
	}
}

// set keeps a tunnel's floor where it is when its profile changes, and its walls as they are when it is pinned.
func set(p scene.Placed, key string, v property.Value) scene.Object {
	was, o := scene.TunnelOf(p), *p.Object
	if key == "pinned" && v.On() {
		return scene.Pinned(p, p.InWorld.Times(scene.PoseAt([3]float64{}).Under(p.Pose)), world.PosAt(p.InWorld.At))
	}
	o.Values = o.Values.With(key, v)
	p.Object = &o
	now := scene.TunnelOf(p)
	if now.Profile == was.Profile {
		return o
	}
	for i, point := range was.Points {
		now.Points[i] = tunnel.Over(carve.FloorOf(was, point), was.Up(point.At), point.Radius, now.Profile)
	}
	return scene.WithTunnel(p, now)
}

func (t *tool) actions() []shell.Action {
	chosen := func() bool { return len(t.lookup(t.chosenID()).Points) > 0 }
	pointed := func() bool { return t.e.Stage.Tool() == t && t.hasPoint() }
	return []shell.Action{
		t.e.Stage.ToolAction(shell.Action{ID: "tool.tunnel", Title: "Tunnel", Keys: shell.Keys("N"), Icon: icons.ActionTimeline,
			Help: "Dig a passage through points, which can be moved later."}, func() stage.Tool { return t }),
		{ID: "tunnel.plan", Title: "Plan view", Keys: shell.Keys("Shift+N"), Icon: icons.MapsMap,
			Help: "Lay tunnels from above, through the rock. Again goes back to where you were.", Checked: t.e.Stage.Planning, Run: t.togglePlan},
		{ID: "tunnel.edit", Title: "Edit its points", Icon: icons.ActionTimeline, Help: "Take up the Tunnel tool, with the chosen tunnel.",
			Enabled: func() bool { return chosen() && t.e.Stage.Tool() != t }, Run: func() { t.e.Stage.UseTool(t) }},
		{ID: "tunnel.chamber", Title: "Chamber", Keys: shell.Keys("Shift+C"), Icon: icons.ImageLens, Enabled: pointed,
			Help: "Hollow out a room at the chosen point. It has a point of its own, to size it by.", Run: t.chamber},
		{ID: "tunnel.shaft-up", Title: "Shaft up", Keys: shell.Keys("Shift+PageUp"), Icon: icons.NavigationArrowUpward, Enabled: pointed,
			Help: "Dig one step straight up from the chosen point.", Run: func() { t.shaft(1) }},
		{ID: "tunnel.shaft-down", Title: "Shaft down", Keys: shell.Keys("Shift+PageDown"), Icon: icons.NavigationArrowDownward, Enabled: pointed,
			Help: "Dig one step straight down from the chosen point.", Run: func() { t.shaft(-1) }},
		{ID: "tunnel.entrance", Title: "Dig an entrance", Icon: icons.ActionTrendingUp, Enabled: pointed,
			Help: "Open the cave to the sky and its daylight: dig a ramp to walk up, from the chosen point to the surface.", Run: func() { t.openToSky("Entrance", tunnel.Entrance) }},
		{ID: "tunnel.skylight", Title: "Dig a skylight", Icon: icons.ImageWBSunny, Enabled: pointed,
			Help: "Let daylight in: dig a shaft from the chosen point straight up to the surface.", Run: func() { t.openToSky("Skylight", straightUp) }},
		{ID: "tunnel.visit", Title: "Go to the tunnel point", Keys: shell.Keys("Shift+V"), Icon: icons.MapsDirectionsWalk, Enabled: pointed,
			Help: "Leave the plan, and look at the chosen point from within the cave.", Run: t.visit},
		{ID: "tunnel.remove-point", Title: "Remove tunnel point", Icon: icons.ContentRemoveCircleOutline, Enabled: pointed, Run: t.removePoint},
		{ID: "tunnel.reseed", Title: "Other tunnel walls", Icon: icons.AVShuffle, Enabled: chosen, Help: "New crags, of the same roughness.", Run: t.reseed},
		{ID: "tunnel.bake", Title: "Bake tunnel", Icon: icons.SocialWhatsHot, Enabled: chosen, Help: "Turn it into plain voxels, which have no points to move.",
			Run: func() { p, _ := t.e.Selection.Object(scene.Tunnel); t.objects.Bake(p) }},
		{ID: "tunnel.remove", Title: "Remove tunnel", Icon: icons.ActionDelete, Enabled: chosen, Help: "The rock closes again.", Run: func() { t.objects.Subject().Delete() }},
	}
}

func (t *tool) reseed() {
	seed, _ := scene.Tunnel.Properties.Find("seed")
	t.objects.Set(seed, property.Number(float64(t.lookup(t.chosenID()).Seed+1)))
}

var schema = property.NewSchema(*newTool(feature.Env{}, nil),
	property.Bind(func(t *tool) *int { return &t.size }, property.Property{Key: "radius", Title: "Radius", Unit: "voxels", Min: carve.MinRadius, Max: carve.MaxRadius,
		Help: "The radius at the chosen point or, while you dig, at the next one. The floor stays where it is."}),
	property.Bind(func(t *tool) *int { return &t.slope }, property.Property{Key: "slope", Title: "Slope", Unit: "degrees", Min: -45, Max: 45,
		Help: "How steeply the next stretch climbs, or below zero falls."}),
	property.Bind(func(t *tool) *int { return &t.step }, property.Property{Key: "step", Title: "Step", Unit: "voxels", Min: 10, Max: 500,
		Help: "How far a click digs from inside a cave, and the height of a shaft."}),
)

// style returns a tunnel with no points, as the next one will be.
func (t *tool) style() world.Tunnel {
	next := tunnel.New()
	next.Profile, next.Roughness, next.Coat = t.profile, t.roughness, scene.TunnelOf(scene.Placed{Object: &scene.Object{Values: t.coat}}).Coat
	return next
}

// next returns the properties of the next tunnel.
func (t *tool) next() scene.Object {
	return scene.Object{Kind: scene.Tunnel, Values: t.coat.With("profile", property.Choice(int(t.profile))).With("roughness", property.Number(t.roughness))}
}

func (t *tool) takeStyle(next *scene.Object) {
	style := scene.TunnelOf(scene.Placed{Object: next})
	t.profile, t.roughness, t.coat = style.Profile, style.Roughness, next.Values
}

var riverSchema = append(schema.Only("radius"), property.NewSchema(tool{},
	property.Bind(func(t *tool) *bool { return &t.unlined }, property.Property{
		Key: "no_banks", Title: "No banks", Help: "The river gets no lining, so it builds no shores over low ground."}))...)

func (t *tool) Settings() stage.Settings {
	if t.kind == scene.River {
		s := stage.SettingsOf("river", riverSchema, t).With(&scene.Object{Kind: scene.River, Values: t.coat}, "lining", "water", "seed")
		s.Properties[0].Default = property.Number(scene.RiverRadius)
		return s
	}
	next := t.next()
	return stage.SettingsOf("tunnel", schema, t).With(&next, append([]string{"pinned_at"}, fineKeys...)...)
}

// Adjust lets go of the chosen tunnel, which would otherwise be changed, or give the settings back.
func (t *tool) Adjust(values property.Values) error {
	t.objects.Choose()
	t.sync()
	if next := t.next(); t.kind == scene.River {
		next = scene.Object{Kind: scene.River, Values: t.coat}
		riverSchema.Take(t, values)
		stage.AdjustObject(&next, values)
		t.coat = next.Values
	} else {
		schema.Take(t, values)
		stage.AdjustObject(&next, values)
		t.takeStyle(&next)
	}
	t.passage, t.passageProfile = t.size, t.profile
	return nil
}
