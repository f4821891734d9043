package mesh

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/sound/acoustics"
	"karst/vox/mesh/internal/level"
	"karst/world"
)

const (
	// zoneShare is the part of a plan's progress that its reverb zones take, if it has them.
	zoneShare = 0.3
	// leastZoneStore is in bytes. A mesh reads each chunk once, but rays come back to it many times.
	leastZoneStore = 128 << 20
)

func (p *planner) findZones(ctx context.Context) error {
	if !p.ReverbZones || p.options.Format != GLB {
		return nil
	}
	var report func(float64)
	if whole := p.Progress; whole != nil {
		report, p.Progress = func(done float64) { whole(zoneShare * done) }, func(done float64) { whole(zoneShare + (1-zoneShare)*done) }
	}
	view := p.chosen.View
	if view.Store.Budget() < leastZoneStore {
		view.Store = world.NewStore(world.StoreOptions{BudgetBytes: leastZoneStore})
		defer view.Store.Close()
	}
	survey, err := acoustics.NewSurvey(ctx, view, p.chosen.Region, report)
	if err != nil {
		return err
	}
	zones, left, err := survey.Zones(ctx)
	p.zones = slices.DeleteFunc(zones, func(z acoustics.Zone) bool { return !p.chosen.Touches(z.Box) })
	if p.Zones = len(p.zones); left > 0 {
		p.lose("There can be %d reverb zones, so the %d smallest are left out.", acoustics.MaxZones, left)
	} else if p.Zones == 0 {
		p.lose("There are no reverb zones, as no room or cave is in the export.")
	}
	return err
}

// addZones adds an empty node in the middle of each reverb zone.
func (t *tree) addZones() {
	if len(t.zones) == 0 || t.part.Suffix != "" {
		return
	}
	parent := t.add("reverb", level.None, noPose)
	for i, z := range t.zones {
		size := mgl64.Vec3(z.Box.Size().Point())
		n := t.node(t.add(fmt.Sprint("reverb_", i+1), parent, scene.PoseAt(size.Mul(0.5).Add(z.Box.Min.Sub(t.part.level.Origin).Point()))))
		metres := t.inMetres(size)
		n.Extras = level.Extras{}
		put(n.Extras, kindKey, "reverb_zone")
		put(n.Extras, "shape", "box")
		put(n.Extras, "size", [3]float64{metres[0], metres[1], math.Abs(metres[2])})
		put(n.Extras, "priority", i+1)
		for key, value := range reverbSettings(z.Room, t.Engine) {
			put(n.Extras, key, math.Round(value*1e4)/1e4)
		}
	}
}

// reverbSettings describes a room in the terms and the ranges of the I3DL2 reverb, from which Unity's and Unreal's come.
// It adds those settings that an engine has in other terms.
func reverbSettings(r acoustics.Room, engine Engine) map[string]float64 {
	const low, mid, high = acoustics.Low, acoustics.Mid, acoustics.High
	var early float64
	for _, e := range r.Echoes {
		early = math.Hypot(early, e.Gain[mid])
	}
	all := map[string]float64{
		"decay_time":        mgl64.Clamp(r.RT60[mid], 0.1, 20),
		"decay_hf_ratio":    mgl64.Clamp(r.RT60[high]/r.RT60[mid], 0.1, 2),
		"decay_lf_ratio":    mgl64.Clamp(r.RT60[low]/r.RT60[mid], 0.1, 2),
		"reflections_gain":  min(early, 3.16),
		"reflections_delay": min(r.Delay, 0.3),
		"late_gain":         min(r.Level[mid], 10),
		"late_delay":        min(r.FreePath/acoustics.AirSpeed, 0.1),
	}
	switch engine {
	case Unity: // whose levels are in hundredths of a decibel
		all["reflections"] = math.Round(max(100*acoustics.Decibels(all["reflections_gain"]), -10000))
		all["reverb"] = math.Round(max(100*acoustics.Decibels(all["late_gain"]), -10000))
	case Godot:
		all["room_size"], all["damping"] = godotCombs(r.RT60)
		all["predelay_msec"] = mgl64.Clamp(1000*r.Delay, 20, 500)
		all["wet"] = r.Level[mid] / (1 + r.Level[mid]) / 2
	}
	return all
}

// godotCombs returns the settings at which Godot's reverb rings for some times. It has comb filters of about 31 ms, whose
// feedback is 0.7 + 0.28 × room_size. Each has a low-pass of the first order at 10 kHz × ((1 + damping) / 2)².
func godotCombs(rt60 acoustics.Bands) (roomSize, damping float64) {
	const comb, highest = 0.03125, 10_000 // seconds, and hertz
	kept := func(band int) float64 { return math.Pow(10, -3*comb/rt60[band]) }
	duller := min(kept(acoustics.High)/kept(acoustics.Mid), 1)
	corner := mgl64.Clamp(world.SoundBands[acoustics.High]/math.Sqrt(1/(duller*duller)-1), highest/4, highest)
	feedback := kept(acoustics.Mid) * math.Hypot(1, world.SoundBands[acoustics.Mid]/corner)
	return mgl64.Clamp((feedback-0.7)/0.28, 0, 1), 2*math.Sqrt(corner/highest) - 1
}
