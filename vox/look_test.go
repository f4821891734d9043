package vox

import (
	"bytes"
	"math"
	"testing"

	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

func documentWith(t *testing.T, chunks ...[]byte) *scene.Document {
	t.Helper()
	data := voxFile(150, append([][]byte{dot(1)}, chunks...)...)
	return must(must(DecodeObjects(t.Context(), bytes.NewReader(data), int64(len(data)), Options{})).Document(t.Context()))
}

func TestAFileOpensInTheStudioAsItsRenderSettingsChangeIt(t *testing.T) {
	if d := documentWith(t); d.Look != look.Studio() || FieldOfView(d) != 0 {
		t.Errorf("a file with no settings has the look %s", d.Look.TOML())
	}
	group := func(tag string, pairs ...string) []byte { return chunk(tag, dict(pairs...)) }
	today := documentWith(t,
		group("rOBJ", "_type", "_inf", "_i", "0.5", "_k", "255 200 100", "_angle", "20 90", "_area", "0.1"), group("rOBJ", "_type", "_uni", "_i", "1", "_k", "10 20 30"),
		group("rOBJ", "_type", "_ground", "_color", "1 2 3"), group("rOBJ", "_type", "_bg", "_color", "4 5 6"), group("rOBJ", "_type", "_setting", "_ground", "1", "_bg_c", "1"),
		group("rOBJ", "_type", "_film", "_expo", "4"), group("rOBJ", "_type", "_bloom", "_mix", "1"), group("rOBJ", "_type", "_lens", "_fov", "30", "_aperture", "0.5"))
	earlier := documentWith(t,
		group("rLIT", "_type", "inf", "_I", "0.5", "_color", "255 200 100", "_angle", "20 90", "_area", "0.1"), group("rLIT", "_type", "uni", "_I", "1", "_color", "10 20 30"),
		group("rDIS", "_gd_color", "1 2 3", "_bg_color", "4 5 6"), group("rOBJ", "_type", "_bg", "_enable", "1"),
		group("POST", "_type", "bloom", "_mix", "1"), group("rLEN", "_fov", "30", "_dof", "0.5", "_exp", "2"))
	if today.Look != earlier.Look {
		t.Errorf("the same settings in the earlier chunks give\n%s\nand not\n%s", earlier.Look.TOML(), today.Look.TOML())
	}
	l := today.Look
	if l.Sun != (look.Sun{Strength: 0.5 * sunScale, Tint: property.Colour{255, 200, 100}, Size: 9, Manual: true, Azimuth: 90, Elevation: 20}) || l.Sky.Zenith != (property.Colour{10, 20, 30}) ||
		!l.Ground.On || l.Ground.Blend || l.Ground.Colour != (property.Colour{1, 2, 3}) || l.Backdrop.Kind != look.ColourBackdrop || l.Backdrop.Colour != (property.Colour{4, 5, 6}) ||
		l.Exposure.EV != look.Studio().Exposure.EV+2 || l.Grade.Bloom != 10 || !l.Focus.OnTarget || l.Focus.Aperture == 0 || FieldOfView(today) != 30 {
		t.Errorf("the look is\n%s", l.TOML())
	}

	wild := documentWith(t, group("rOBJ", "_type", "_inf", "_i", "1e30", "_angle", "nan 4", "_k", "-5 999 x"), group("rOBJ", "_type", "_film", "_expo", "-1"), chunk("rLEN", []byte{9}))
	if _, err := look.Parse(wild.Look.TOML()); err != nil || math.IsNaN(wild.Look.Sun.Elevation) {
		t.Errorf("wild settings give a look that is out of range: %v", err)
	}
}

func TestAnimatingAStillFileLosesNothing(t *testing.T) {
	d := documentWith(t)
	for o := range d.Objects.OfKind(scene.Prefab) {
		keyed := *o
		keyed.KeyPose(0, o.Pose)
		keyed.KeyPose(8, scene.PoseAt([3]float64{0, 0, 20}).Times(o.Pose))
		d = must(d.Put(keyed))
	}
	if _, p := exported(t, d, ExportOptions{}); d.Frames() != 9 || len(p.Losses) > 0 {
		t.Errorf("%d frames lose %q", d.Frames(), p.Losses)
	}
	l := d.Look
	l.Ground.UnderModel, l.Ground.Height = false, -3
	_, p := exported(t, must(d.WithLook(l)), ExportOptions{})
	mentions(t, p.Losses, "The look")
}

func TestInteriorsAreReadFromTheMediaKeysAndComeBackExactly(t *testing.T) {
	for _, c := range []struct {
		keys []string
		want world.Interior
	}{
		{[]string{"_type", "_media"}, world.Interior{Kind: world.Cloud, Density: 0.2}},
		{[]string{"_type", "_media", "_media_type", "_sss", "_d", "0.1"}, world.Interior{Kind: world.Subsurface, Density: 0.4}},
		{[]string{"_type", "_blend", "_trans", "1", "_media", "1", "_d", "0.025", "_g", "-0.5"}, world.Interior{Kind: world.Cloud, Density: 0.1, Forward: -0.5}},
		{[]string{"_type", "_glass", "_trans", "1", "_d", "0.05", "_g", "0.4"}, world.Interior{Kind: world.Absorbing, Density: 0.025}},
		{[]string{"_type", "_glass", "_trans", "1"}, world.Interior{}},
		{[]string{"_type", "_metal", "_media", "1", "_d", "0.05"}, world.Interior{}},
	} {
		if got := documentWith(t, chunk("MATL", ints(1), dict(c.keys...))).World.Materials[1].Interior; got != c.want {
			t.Errorf("%v gives %+v, want %+v", c.keys, got, c.want)
		}
	}
	for _, m := range []world.Material{world.Plain("", 9, 9, 9), world.Glowing("", 9, 9, 9, 2), {Kind: world.Glass, Transparency: 0.5, IOR: 1.5}} {
		for kind := range world.Subsurface + 1 {
			m.Interior = world.Interior{Kind: kind, Density: 0.37, Forward: 0.21}.Clamped()
			_, back := trip(t, swatches(m), ExportOptions{})
			for _, got := range looksOf(back.World, back.Shift) {
				if got.Interior != m.Interior || got.Kind != m.Kind {
					t.Errorf("%+v comes back as %+v", m, got)
				}
			}
		}
	}
}
