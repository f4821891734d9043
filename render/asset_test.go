package render_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"karst/render"
	"karst/render/look"
	"karst/scene/property"
	"karst/world"
)

func TestALookThatCarriesItsFilesNeedsNoDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	writeAssets(t)
	s := render.Scene{World: yard(), Camera: world.Camera{Eye: [3]float64{-3, -19, 7}, Target: [3]float64{0, 0, 5}, FOV: 75}, Look: look.Default(), Width: 40, Height: 32}
	for setting := range strings.FieldsSeq(textured + ` grade.lut=a.cube sky.kind=panorama sky.panorama=a.hdr
		texture.colour_map=a.png texture.height_map=a.png texture.normal_map=a.png`) {
		key, value, _ := strings.Cut(setting, "=")
		must(0, s.Look.SetGiven(key, value))
	}
	picture := func(r rig) []byte {
		radiance := r.still(s, 2)
		return append(must(r.Screen()).Pix, developed(s, radiance).Pix...)
	}
	want := picture(newRig(t, render.Options{}))

	s.Look = must(s.Look.Carried())
	for _, name := range []string{"a.cube", "a.hdr", "a.png"} {
		must(0, os.Remove(name))
	}
	r := newRig(t, render.Options{}) // which has never seen the files
	if !bytes.Equal(picture(r), want) {
		t.Error("the contents give another picture than their files did")
	}

	s.Look.Grade.LUT.Contents = new("LUT_1D_SIZE 2\n0 0 0\n1 0 0\n")
	if got := picture(r); bytes.Equal(got, want) || got[1] > 1 {
		t.Errorf("under the same path, a table that keeps only red gives %v", got[:3])
	}
	s.Look.Grade.LUT = property.File{Path: "short.cube", Contents: new("LUT_1D_SIZE 2\n")}
	if err := r.Still(t.Context(), s, render.StillOptions{}); err == nil || !strings.Contains(err.Error(), "short.cube: ") {
		t.Errorf("bad contents gave %v", err)
	}
}
