package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"karst/projects"
	"karst/render"
	"karst/render/look"
	documents "karst/scene"
	"karst/scene/property"
	"karst/world"
	"karst/world/worldtest"
)

// A trial says how to show a setting's effect. The zero trial does for most: a still of the yard in the
// default look, with a switch flipped, each other choice, a red, a file, or a slider at its far end.
type trial struct {
	given string // KEY=VALUE, parted by spaces: what the setting needs
	try   string // the value
	world func() *world.World
	watch func(stage, render.Scene) []byte // what must differ, if a still does not show it
}

const (
	byNight  = "sky.hour=0 headlamp.strength=0 night.moon_size=30"
	cloudy   = "clouds.cover=0.5"
	foggy    = "fog.density=100 fog.falloff=2"
	textured = "texture.strength=1 texture.bump=1"
	grounded = "ground.on=true backdrop.kind=gradient"
	rainy    = "weather.rain=20"
)

// trials has a row for a key or, as "group.*", for the rest of a group.
var trials = map[string]trial{
	"exposure.locked_at": {given: "exposure.lock=true"},
	"exposure.min":       {try: "5"},
	"exposure.max":       {try: "-5"},
	"exposure.to_bright": {given: "sun.strength=16", try: "0.01", watch: stage.adapting},
	"exposure.to_dark":   {given: "sun.strength=0.01 sky.strength=0.01 headlamp.strength=0.01", try: "60", watch: stage.adapting},
	"grade.lut_strength": {given: "grade.lut=a.cube"},
	"grade.bloom_spread": {given: "grade.bloom=30"},
	"grade.rods":         {given: byNight},
	"focus.aperture":     {},
	"focus.*":            {given: "focus.aperture=100 focus.distance=0.5"},
	"focus.distance":     {given: "focus.aperture=100", try: "1.9"},

	"light.caustics":    {world: garden, watch: stage.moved},
	"ground.on":         {given: "backdrop.kind=gradient"},
	"ground.*":          {given: grounded},
	"ground.blend":      {given: grounded},
	"ground.roughness":  {given: grounded + " ground.blend=false ground.reflection=0.8"},
	"ground.height":     {given: grounded + " ground.under_model=false", try: "-1"},
	"backdrop.kind":     {},
	"backdrop.*":        {given: "backdrop.kind=gradient"},
	"surface.glow_core": {world: embers},

	"sun.azimuth":     {given: "sun.manual=true"},
	"sun.elevation":   {given: "sun.manual=true"},
	"sky.kind":        {given: "sky.panorama=a.hdr"},
	"sky.day":         {try: "200"},
	"sky.local":       {world: globeBeside, watch: stage.skyMapped},
	"sky.zenith":      {given: "sky.kind=gradient"},
	"sky.horizon":     {given: "sky.kind=gradient"},
	"sky.ground":      {given: "sky.kind=gradient"},
	"sky.panorama":    {given: "sky.kind=panorama"},
	"night.*":         {given: byNight},
	"night.stars":     {given: byNight + " night.moon=0"},
	"night.moon_size": {given: byNight, try: "1"},
	"clouds.cover":    {},
	"clouds.*":        {given: cloudy},

	"weather.rain":        {},
	"weather.temperature": {given: rainy},
	"weather.lapse":       {given: rainy + " weather.temperature=2", try: "1000"},
	"weather.*":           {given: cloudy},
	"wind.sway":           {world: hedge, given: "weather.wind=12", watch: stage.drafted},
	"wind.reach":          {world: hedge, given: "wind.sway=4 weather.wind=12", try: "64", watch: stage.drafted},
	"wind.waves":          {world: garden, given: "weather.wind=12"},
	"fog.density":         {},
	"fog.ground":          {},
	"fog.height":          {given: foggy, try: "50"},
	"fog.ground_top":      {given: "fog.ground=200", try: "5"},
	"fog.ground_falloff":  {given: "fog.ground=200"},
	"fog.volumes":         {try: "ball 0,0,10 40,40,40 1000 #ffffff"},
	"fog.*":               {given: foggy},

	"surface.bevel_all":  {given: "surface.bevel=0.4"},
	"surface.blend":      {world: garden},
	"surface.tufts":      {world: garden},
	"surface.leaves":     {world: garden},
	"water.*":            {world: garden},
	"texture.strength":   {},
	"texture.bump":       {},
	"texture.green_down": {given: textured + " texture.normal_map=a.png"},
	"texture.*":          {given: textured},
	"stylised.on":        {},
	"stylised.*":         {given: "stylised.on=true"},

	"quality.auto":           {given: "quality.frame_ms=0.0001", watch: stage.moving},
	"quality.frame_ms":       {given: "quality.frame_ms=200", try: "0.0001", watch: stage.moving},
	"quality.sharpen":        {given: "quality.scale=2", watch: stage.denoised},
	"quality.*":              {watch: stage.denoised},
	"quality.coarse_shadows": {world: ridges, watch: stage.denoised},
	"quality.samples":        {given: "quality.samples=2 exposure.metered=false", try: "5", watch: stage.resting},
}

func trialOf(s property.Field[look.Look]) trial {
	if own, ok := trials[s.Key]; ok {
		return own
	}
	group, _, _ := strings.Cut(s.Key, ".")
	return trials[group+".*"]
}

// values returns what to try in place of the setting's value in l.
func (tr trial) values(s property.Field[look.Look], l look.Look) []string {
	switch {
	case tr.try != "":
		return []string{tr.try}
	case s.Type == property.SwitchType:
		return []string{strconv.FormatBool(!s.Get(&l).On())}
	case s.Type == property.ChoiceType:
		return slices.DeleteFunc(slices.Clone(s.Choices), func(choice string) bool { return choice == s.Text(&l) })
	case s.Type == property.ColourType:
		return []string{"#ff2010"}
	case s.Type == property.FileType:
		return []string{"a." + s.Extensions[0]}
	case s.Get(&l).Number() > (s.Min+s.SliderMax())/2:
		return []string{strconv.FormatFloat(s.Min, 'f', -1, 64)}
	}
	return []string{strconv.FormatFloat(s.SliderMax(), 'f', -1, 64)}
}

func built(materials world.Materials, edits ...world.Edit) *world.World {
	w := worldtest.Blank(1).WithMaterials(materials)
	for _, e := range edits {
		w = w.Apply(0, e)
	}
	return w
}

func boxOf(material world.MaterialID, x0, y0, z0, x1, y1, z1 int32) world.Edit {
	return world.Edit{Shape: world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}, Material: material}
}

// yard is steps of rock and a pillar, on a floor that ends before the horizon.
func yard() *world.World {
	return built(world.Materials{{}, world.Plain("Rock", 190, 170, 150), world.Plain("Brick", 200, 90, 60).With(world.Blocky)},
		boxOf(1, -14, -16, -4, 14, 10, 0), boxOf(1, -9, -2, 0, -1, 6, 1), boxOf(1, -8, -1, 1, -2, 6, 3), boxOf(1, -7, 1, 3, -3, 6, 6),
		boxOf(2, 2, -4, 0, 6, 0, 9), boxOf(1, -1, -7, 9, 8, 2, 10))
}

// garden has grass beside rock, a pond, and leaves between them and the sun.
func garden() *world.World {
	water := world.Material{Colour: [3]uint8{60, 150, 190}, Kind: world.Glass, Transparency: 1, IOR: 1.33, Traits: world.Water}
	return built(world.Materials{{}, world.Plain("Rock", 190, 170, 150), world.Plain("Grass", 80, 160, 50).With(world.Grass), world.Plain("Leaves", 90, 190, 60).With(world.Leaves), water},
		boxOf(1, -14, -16, -9, 14, 10, 0), boxOf(2, -14, -16, -1, -2, 10, 0), boxOf(4, 1, -12, -8, 12, 4, 0), boxOf(3, -4, -12, 7, 6, -2, 8))
}

// hedge is leaves, far enough off to be out of the wind's least reach.
func hedge() *world.World {
	return built(world.Materials{{}, world.Plain("Hedge", 90, 190, 60).With(world.Leaves)}, boxOf(1, -50, 130, 2, 50, 132, 60))
}

// embers is the yard with a pillar that glows.
func embers() *world.World {
	w := yard()
	return w.WithMaterials(w.Materials.With(2, world.Glowing("", 200, 90, 60, 2)))
}

// ridges is the yard with thin bars far towards the sun.
func ridges() *world.World {
	w := yard()
	for x := int32(40); x < 140; x += 4 {
		w = w.Apply(0, boxOf(1, x, -140, 100, x+1, -20, 101))
	}
	return w
}

// globeBeside is a small globe about the origin, whose top the camera is not over.
func globeBeside() *world.World {
	return onBall(bareBall(10, 1), zenith, zenith, zenith).World
}

// A stage renders tiny pictures, by a clock of its own.
type stage struct {
	rig
	now   *time.Time
	shown **world.World
}

func (s stage) screen() []byte { return must(s.Screen()).Pix }

func (s stage) show(scene render.Scene) {
	if *s.shown != scene.World {
		s.Reset()
		*s.shown = scene.World
	}
}

func (s stage) unbiased(scene render.Scene) []byte {
	s.show(scene)
	s.still(scene, 2)
	return s.screen()
}

// drafted needs few kernels, and shows the shapes alone.
func (s stage) drafted(scene render.Scene) []byte {
	scene.View = render.Draft
	return s.unbiased(scene)
}

// skyMapped needs few kernels too, and shows the light of the sky at the eye.
func (s stage) skyMapped(scene render.Scene) []byte {
	scene.View = render.SkyLight
	return s.unbiased(scene)
}

// denoised has no bounce light, whose cache depends on the order of threads.
func (s stage) denoised(scene render.Scene) []byte {
	s.show(scene)
	scene.Look.Light.Bounces = 0
	if err := s.Still(s.Context(), scene, render.StillOptions{Samples: 2, Denoise: true}); err != nil {
		s.Fatal(err)
	}
	return s.screen()
}

// resting returns the samples in the picture at which the viewport rests.
func (s stage) resting(scene render.Scene) []byte {
	s.Reset()
	return []byte{byte(s.converge(scene).Samples)}
}

// moving returns the size of the rays behind the first picture after a turn of the camera.
func (s stage) moving(scene render.Scene) []byte {
	s.denoised(scene)
	scene.Camera.Eye[0]++
	return []byte{byte(s.frame(scene).Traced.X)}
}

// moved returns a still, and then whether a moving picture follows caustics.
func (s stage) moved(scene render.Scene) []byte {
	return append(s.unbiased(scene), strconv.FormatBool(s.MovesWithCaustics())...)
}

// adapting returns the exposure, in half stops, a quarter of a second after the default light has become the scene's.
func (s stage) adapting(scene render.Scene) []byte {
	scene.Look.Quality = look.Quality{Scale: 1, Samples: 3, FrameMs: 200}
	before := scene
	before.Look.Light, before.Look.Outdoors = look.Default().Light, look.Default().Outdoors
	s.Reset()
	for s.frame(before).Busy {
		*s.now = s.now.Add(time.Second)
	}
	for range 5 {
		*s.now = s.now.Add(50 * time.Millisecond)
		s.frame(scene)
	}
	reading, _ := s.Metering()
	return []byte{byte(128 + 2*reading.Stops)}
}

// writeAssets makes a file of each kind that a setting takes.
func writeAssets(t *testing.T) {
	bumps := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	for i := range 64 {
		bumps.SetNRGBA(i%8, i/8, color.NRGBA{uint8(32 * (i % 8)), uint8(32 * (i / 8)), 200, 255})
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, bumps)
	for name, contents := range map[string]string{
		"a.png": encoded.String(), "a.cube": "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n",
		"a.hdr": "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + strings.Repeat("\x20\xc0\x40\x81", 8),
	} {
		if err := os.WriteFile(name, []byte(contents), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEverySettingChangesThePictureAndIsSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	writeAssets(t)
	now := time.Now()
	r := stage{newRig(t, render.Options{Clock: func() time.Time { return now }}), &now, new(*world.World)}
	plain := render.Scene{World: yard(), Camera: world.Camera{Eye: [3]float64{-3, -19, 7}, Target: [3]float64{0, 0, 5}, FOV: 75}, Look: look.Default(), Width: 40, Height: 32}
	usual := r.unbiased(plain)
	if !bytes.Equal(usual, r.unbiased(plain)) {
		t.Fatal("one scene gave two pictures, so a difference would prove nothing")
	}
	for key := range trials {
		if !slices.ContainsFunc(look.Settings, func(s property.Field[look.Look]) bool { return strings.HasPrefix(s.Key, strings.TrimSuffix(key, "*")) }) {
			t.Errorf("the trials have a row for %s, which is no setting", key)
		}
	}
	looks := map[string]look.Look{}
	for _, s := range look.Settings {
		t.Run(s.Key, func(t *testing.T) {
			r, tr, scene := r, trialOf(s), plain
			r.T = t
			with := func(l look.Look, key, value string) look.Look {
				if err := l.Set(key, value); err != nil {
					t.Fatal(err)
				}
				return l.Resolved(".")
			}
			for given := range strings.FieldsSeq(tr.given) {
				key, value, _ := strings.Cut(given, "=")
				scene.Look = with(scene.Look, key, value)
			}
			if unmet := scene.Look.Unmet(s.Property); unmet != "" {
				t.Fatalf("the panel would dim it for want of %s: add that to its row of trials", unmet)
			}
			if tr.world != nil {
				scene.World = tr.world()
			}
			before := usual
			if tr.watch != nil {
				before = tr.watch(r, scene)
			} else if tr.watch = stage.unbiased; scene != plain {
				before = r.unbiased(scene)
			}
			for _, value := range tr.values(s, scene.Look) {
				changed, dimmed := scene, plain
				changed.Look, dimmed.Look = with(scene.Look, s.Key, value), with(plain.Look, s.Key, value)
				if looks[s.Key+"="+value] = changed.Look; bytes.Equal(before, tr.watch(r, changed)) {
					t.Errorf("%s in place of %s changes nothing; if it needs other settings, give it a row of trials", value, s.Text(&scene.Look))
				}
				if plain.Look.Unmet(s.Property) != "" && !bytes.Equal(usual, r.unbiased(dimmed)) {
					t.Errorf("the panel dims it in the default look, where %s changes the picture", value)
				}
			}
		})
	}

	state := projects.NewState(documents.New(plain.World).WithSettings(func(s *documents.Settings) { s.Looks = looks }))
	if err := projects.Write(t.Context(), "a.karst", state, nil); err != nil {
		t.Fatal(err)
	}
	loaded, _, err := projects.Read("a.karst", nil)
	if err != nil {
		t.Fatal(err)
	}
	pathAlone := func(f property.File) property.File { return property.File{Path: f.Path} }
	for name, want := range looks {
		if err := os.WriteFile("a.toml", want.RelativeTo(".").TOML(), 0o666); err != nil || loaded.Document().Looks[name].WithFiles(pathAlone) != want || must(look.ReadFile("a.toml")) != want {
			t.Errorf("%s did not survive a project and a file: %v", name, err)
		}
	}
}
