package scene

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/render/look"
	"karst/scene/property"
	"karst/world"
)

func numberKeys(ease Ease, framesAndValues ...float64) (keys []ValueKey) {
	for pair := range slices.Chunk(framesAndValues, 2) {
		keys = append(keys, ValueKey{int(pair[0]), property.Number(pair[1]), ease})
	}
	return keys
}

func TestATrackEasesByItsFormula(t *testing.T) {
	plain, bearing := property.Property{Max: 100}, property.Property{Max: 360, Wraps: true}
	for name, c := range map[string]struct {
		property.Property
		keys []ValueKey
		want [4]float64 // at frames 0, 4, 6 and 20
	}{
		"linear":       {plain, numberKeys(Linear, 2, 10, 10, 50), [4]float64{10, 20, 30, 50}},
		"smooth":       {plain, numberKeys(Smooth, 2, 10, 10, 50), [4]float64{10, 10 + 40*(3.0/16-2.0/64), 30, 50}},
		"flowing":      {plain, numberKeys(Smooth, 0, 0, 3, 3, 7, 7, 9, 9), [4]float64{0, 4, 6, 9}},
		"hold":         {plain, numberKeys(Hold, 2, 10, 6, 50), [4]float64{10, 10, 50, 50}},
		"the near way": {bearing, numberKeys(Linear, 2, 340, 10, 60), [4]float64{340, 0, 20, 60}},
		"a whole turn": {bearing, numberKeys(Linear, 2, 0, 10, 360), [4]float64{0, 90, 180, 360}},
	} {
		for i, frame := range []int{0, 4, 6, 20} {
			if got := (Track{Keys: c.keys}).At(c.Property, frame).Number(); math.Abs(got-c.want[i]) > 1e-9 {
				t.Errorf("%s: frame %d has %g, want %g", name, frame, got, c.want[i])
			}
		}
	}
}

// endsOf returns two values that a property can have, as far apart as is sure to be allowed.
func endsOf(p property.Property) [2]property.Value {
	switch p.Type {
	case property.SwitchType:
		return [2]property.Value{property.Switch(false), property.Switch(true)}
	case property.ChoiceType:
		return [2]property.Value{property.Choice(0), property.Choice(len(p.Choices) - 1)}
	case property.ColourType:
		return [2]property.Value{property.RGB(property.Colour{}), property.RGB(property.Colour{200, 100, 50})}
	case property.VectorType:
		return [2]property.Value{property.Vector([3]float64{p.Min, p.Min, p.Min}), property.Vector([3]float64{p.Max, p.Min, p.Min})}
	}
	return [2]property.Value{property.Number(p.Min), p.Clamp(property.Number(p.Min + (p.SliderMax()-p.Min)/4))}
}

func TestEveryPropertyOfTheTablesIsKeyedAsItBlends(t *testing.T) {
	keyed := 0
	try := func(p property.Property, give func(Tracks) *Document, get func(*Document) property.Value) {
		if Keyable(p) != nil {
			return
		}
		ends := endsOf(p)
		d := give(Tracks{{p.Key, []ValueKey{{Value: ends[0]}, {Frame: 4, Value: ends[1]}}}})
		between := ends[0]
		if keyed++; p.Fades(ends[0], ends[1]) {
			between = p.Blend(ends[0], ends[1], 0.75)
		}
		for frame, want := range map[int]property.Value{0: ends[0], 3: between, 4: ends[1], 9: ends[1]} {
			at, err := d.AtFrame(t.Context(), frame)
			if got := get(at); err != nil || d.Frames() != 5 || got != want && (p.Type != property.NumberType || math.Abs(got.Number()-want.Number()) > 1e-6) {
				t.Errorf("%s is %v at frame %d of %d, want %v: %v", p.Key, got, frame, d.Frames(), want, err)
			}
		}
	}
	for _, f := range look.Settings {
		try(f.Property, func(tracks Tracks) *Document {
			return New(world.New()).WithSettings(func(s *Settings) { s.LookTracks = tracks })
		}, func(d *Document) property.Value { return f.Get(&d.Look) })
	}
	for _, k := range []*Kind{Camera, Light, Fog, Volume, Path} {
		o := k.New([3]float64{})
		for _, p := range k.Properties {
			try(p, func(tracks Tracks) *Document {
				o.Tracks = tracks
				d, err := New(world.New()).Put(o)
				if err != nil {
					t.Fatal(err)
				}
				return d
			}, func(d *Document) property.Value { return d.Objects.Get(o.ID).Get(p.Key) })
		}
	}
	if keyed < 100 {
		t.Errorf("only %d properties can be keyed", keyed)
	}
}

func TestAChangeOfAKeyedValueIsKeyedAtItsFrame(t *testing.T) {
	light := Light.New([3]float64{})
	light.Tracks = Tracks{{"power", numberKeys(Hold, 0, 1)}}
	d, _ := New(world.New()).Put(light)
	d, _ = d.WithSettings(func(s *Settings) { s.LookTracks = Tracks{{"sky.hour", numberKeys(Linear, 0, 6)}} }).AtFrame(t.Context(), 8)
	light = *d.Objects.Get(light.ID)
	light.Values = light.Values.With("power", property.Number(9)).With("radius", property.Number(5))
	d, _ = d.WithSettings(func(s *Settings) { s.Look.Sky.Hour, s.Look.Sky.Haze = 18, 3 }).Put(light)
	if got := d.Objects.Get(light.ID).Tracks; !got.Equal(Tracks{{"power", numberKeys(Hold, 0, 1, 8, 9)}}) {
		t.Errorf("the light has %v", got)
	}
	d, _ = d.AtFrame(t.Context(), 2)
	carried, _ := d.LookFrom(world.Camera{Look: look.PresetNames()[0]})
	if sky := d.Look.Sky; sky.Hour != 9 || sky.Haze != 3 || carried.Sky.Hour != 9 || d.Past(0.5).Look.Sky.Hour != 9.75 || len(d.LookTracks) != 1 {
		t.Errorf("frame 2 has %+v, and a camera's look %g h", sky, carried.Sky.Hour)
	}
}

func TestLinearKeysGiveThePosesOfEasedOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		o := []*Kind{Camera, Group}[r.IntN(2)].New([3]float64{})
		for range 5 {
			o.SetKey(Key{r.IntN(30), Pose{At: [3]float64{float64(r.IntN(40)), 3, -4}, Turn: [3]float64{2: float64(r.IntN(90))}, Scale: 1}, Ease(r.IntN(3))})
		}
		plain := Object{Kind: o.Kind, Keys: o.LinearKeys()}
		for frame := range 32 {
			if got, want := plain.PoseAt(frame), o.PoseAt(frame); got != want || slices.ContainsFunc(plain.Keys, func(k Key) bool { return k.Ease != Linear }) {
				t.Fatalf("frame %d of %v is %v, want %v", frame, o.Keys, got, want)
			}
		}
	}
}
