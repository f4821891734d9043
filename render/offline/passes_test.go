package offline

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/internal/exr"
	"karst/internal/picturefile"
	"karst/render"
	"karst/scene"
	"karst/scene/scenetest"
	"karst/world"
)

// readPFM returns the pixels from the top.
func readPFM(path string, size image.Point) (pixels [][3]float32) {
	data, rows := must(os.ReadFile(path)), make([][3]float32, size.X*size.Y)
	must(binary.Decode(data[len(data)-12*len(rows):], binary.LittleEndian, rows))
	for y := size.Y - 1; y >= 0; y-- {
		pixels = append(pixels, rows[y*size.X:][:size.X]...)
	}
	return pixels
}

func meanGreen(pixels [][3]float32) (mean float64) {
	for _, p := range pixels {
		mean += float64(p[1]) / float64(len(pixels))
	}
	return mean
}

// hitAt walks the ray through a point of the picture on the CPU.
func hitAt(p Picture, x, y float64) (world.Hit, bool) {
	return world.NewView(p.World).Cast(p.Lens().Ray(x/float64(p.Width), y/float64(p.Height)), 1000)
}

func TestTheLightPassesAddUpToThePicture(t *testing.T) {
	s := newStudio(t)
	for name, change := range map[string]func(*Picture){
		"denoised": func(*Picture) {}, "plain": func(p *Picture) { p.Denoise = false }, "tiled": func(p *Picture) { p.TileSide, p.Samples = 48, 2 },
	} {
		p := yard()
		change(&p)
		check(t, s.Write(t.Context(), p, "alone.pfm"))
		p.Passes = 1<<Emission | 1<<Direct | 1<<Indirect
		check(t, s.Write(t.Context(), p, "a.pfm"))
		read := func(name string) [][3]float32 { return readPFM(name+".pfm", p.size()) }
		whole, emission, direct, indirect := read("a"), read("a.emission"), read("a.direct"), read("a.indirect")
		for i := range 3 * len(whole) {
			e, d, b, want := emission[i/3][i%3], direct[i/3][i%3], indirect[i/3][i%3], whole[i/3][i%3]
			if min(e, d, b) < 0 || !(math.Abs(float64(e+d+b-want)) <= 1e-5*float64(want)) {
				t.Fatalf("%s: value %d is %g + %g + %g, want %g", name, i, e, d, b, want)
			}
		}
		const sky, floor = 0, 50*96 + 48
		if emission[sky] != whole[sky] || emission[floor] != [3]float32{} {
			t.Errorf("%s: the sky emits %v of %v, and the floor %v", name, emission[sky], whole[sky], emission[floor])
		}
		// Indirect light is what a picture with no bounces lacks. The sky's own light is direct.
		p.Look.Light.Bounces = 0
		check(t, s.Write(t.Context(), p, "none.pfm"))
		alone, lacking := meanGreen(read("alone")), meanGreen(whole)-meanGreen(read("none"))
		if math.Abs(meanGreen(whole)/alone-1) > 0.005 || math.Abs(meanGreen(indirect)/lacking-1) > 0.15 || meanGreen(read("none.indirect")) != 0 {
			t.Errorf("%s: the picture is %g, and %g without passes; %g is indirect, want %g", name, meanGreen(whole), alone, meanGreen(indirect), lacking)
		}
	}
}

func TestTheGuidesAndDepthAreTheWorlds(t *testing.T) {
	s, p := newStudio(t), yard()
	p.Passes, p.TileSide, p.Samples = 1<<Albedo|1<<Normal|1<<Depth|1<<Occlusion, 48, 3
	check(t, s.Write(t.Context(), p, "a.pfm"))
	view := p
	view.Passes, view.View = 0, render.Depth
	check(t, s.Write(t.Context(), view, "view.pfm"))
	read := func(name string) [][3]float32 { return readPFM(name+".pfm", p.size()) }
	albedo, normal, depth, viewed := read("a.albedo"), read("a.normal"), read("a.depth"), read("view")
	wrong, inside := 0, 0
	for i := range depth {
		x, y := float64(i%p.Width), float64(i/p.Width)
		hit, found := hitAt(p, x+0.5, y+0.5)
		want := [2]float32{hit.Distance, hit.Distance}
		if !found {
			want = [2]float32{skyDepth, 0}
		}
		if math.Abs(float64(depth[i][0]-want[0])) > 0.01 || math.Abs(float64(viewed[i][0]-want[1])) > 0.01 {
			wrong++
		}
		for corner := range 4 {
			other, _ := hitAt(p, x+float64(corner%2), y+float64(corner/2))
			found = found && other.Normal == hit.Normal
		}
		for c := 0; found && c < 3; c++ {
			if inside++; math.Abs(float64(normal[i][c])-float64(hit.Normal[c])) > 1e-4 || math.Abs(float64(albedo[i][c]-p.World.Materials[1].Linear()[c])) > 1e-3 {
				wrong++
			}
		}
	}
	if wrong > 6 || inside < 3000 { // a ray may round to either side of an edge
		t.Errorf("%d values are wrong, of %d inside faces", wrong, inside)
	}

	// At a distance d from a long wall, the share of rays of length r that meet it is (acos u - u sqrt(1 - u²)) / π, where u is d / r.
	p.World = scenetest.RockWorld(scenetest.Box(-60, -60, -4, 60, 60, 0)).WithMaterials(p.World.Materials).Apply(0, world.Edit{Shape: scenetest.Box(-60, 10, 0, 60, 14, 30), Material: 1})
	p.Camera, p.TileSide, p.OcclusionReach = world.Camera{Eye: [3]float64{0, -6, 40}, Target: [3]float64{0, 0, 0}, FOV: 30}, 0, 12
	check(t, s.Write(t.Context(), p, "a.pfm"))
	for y, row := range slices.Collect(slices.Chunk(read("a.occlusion"), p.Width)) {
		hit, _ := hitAt(p, 48, float64(y)+0.5)
		u := min((10-(p.Camera.Eye[1]+float64(hit.Distance)*p.Lens().Direction(0.5, (float64(y)+0.5)/56)[1]))/12, 1)
		if want := 1 - (math.Acos(u)-u*math.Sqrt(1-u*u))/math.Pi; u > 0.1 && math.Abs(meanGreen(row)-want) > 0.015 {
			t.Errorf("%.1f voxels from the wall it is %.3f open, want %.3f", 12*u, meanGreen(row), want)
		}
	}
}

func TestMasksNameObjectsAndShareTheirEdges(t *testing.T) {
	s, p := newStudio(t), yard()
	crate := scenetest.Voxels{}.Fill(scenetest.Box(0, 0, 0, 10, 10, 10), 1).Prefab("Crate")
	first, second := scene.NewPrefab(world.Placement{Prefab: crate, At: world.Pos{-20, -14, 0}}), scene.NewPrefab(world.Placement{Prefab: crate, At: world.Pos{-14, -20, 0}})
	pit := scene.NewTunnel(world.Tunnel{Points: []world.TunnelPoint{scenetest.Point(12, -18, 3, 5), scenetest.Point(22, -18, 3, 5)}})
	first.Name, second.Name, pit.Name = "Crate", "Crate", "Pit"
	p.Document = must(scene.New(p.World).Put(first, second, pit))
	p.World, p.Passes, p.Samples = p.Document.World, 1<<Object|1<<Material, 24
	check(t, s.Renderer.Still(t.Context(), p.Scene, render.StillOptions{Denoise: true, AOVs: p.aovs()}))
	shares, all := map[float32][]float32{}, p.masks()
	check(t, s.readMasks(t.Context(), p, all, func(_ int, pixels []picturefile.Pixel, _ bool) {
		for i := range 2 * len(pixels) {
			id := pixels[i/2][i%2*2]
			if shares[id] == nil {
				shares[id] = make([]float32, len(pixels))
			}
			shares[id][i/2] += pixels[i/2][i%2*2+1]
		}
	}))
	const steps = 4
	names, worst := []string{p.World.Layers[0].Name, "Crate", "Crate.001", "Pit", "Stone"}, 0.0
	for i := range p.Width * p.Height {
		want := map[string]float64{}
		for n := range steps * steps {
			hit, found := hitAt(p, float64(i%p.Width)+(float64(n%steps)+0.5)/steps, float64(i/p.Width)+(float64(n/steps)+0.5)/steps)
			owner := names[0]
			switch front := hit.Cell.Add(hit.Normal); {
			case !found:
				continue
			case scene.Prefab.Bounds(p.Document.Objects.Place(&second)).Contains(hit.Cell):
				owner = names[2]
			case scene.Prefab.Bounds(p.Document.Objects.Place(&first)).Contains(hit.Cell):
				owner = names[1]
			case scene.Tunnel.Stamp.Touches(p.Document.Objects.Place(&pit), front):
				owner = names[3]
			}
			want[owner] += 1.0 / (steps * steps)
			want["Stone"] += 1.0 / (steps * steps)
		}
		for _, name := range names {
			if shares[maskID(name)] == nil {
				t.Fatalf("there is no %q among %v", name, all.notes())
			}
			worst = max(worst, math.Abs(float64(shares[maskID(name)][i])-want[name]))
		}
	}
	if worst > 0.25 {
		t.Errorf("a share is out by %.2f", worst)
	}
	// The contour meets the pit's floor through a face that has rock before it.
	under := render.Sighting{Found: true, Rounded: true, Hit: world.Hit{Cell: world.Pos{17, -18, 0}, Normal: world.Pos{1, 0, 0}}}
	for world.NewView(p.World).At(under.Cell) == world.Air {
		under.Cell[2]--
	}
	if all[0].finder()(under) != maskID("Pit") {
		t.Errorf("the smooth floor at %v is not the pit's", under.Cell)
	}
	// The hash of the empty name is 0, whose exponent has to be moved. The other is MurmurHash3's own example.
	if got := fmt.Sprintf("%08x %08x", math.Float32bits(maskID("")), math.Float32bits(maskID("hello"))); got != "00800000 248bfa47" {
		t.Errorf("the ids are %s", got)
	}
}

func TestSixteenBitsAreTheSamePictureMoreFinely(t *testing.T) {
	s, p := newStudio(t), yard()
	p.Samples = 2
	check(t, s.Write(t.Context(), p, "8.png"))
	p.Bits, p.Passes = 16, AllPasses
	check(t, s.Write(t.Context(), p, "16.png"))
	coarse, fine, levels := readPNG("8.png"), readPNG("16.png"), map[float64]bool{}
	for i := range 96 * 56 {
		got, want := green(fine, i%96, i/96), green(coarse, i%96, i/96)
		if levels[got] = true; math.Abs(got-want) > 2.5 {
			t.Fatalf("pixel %d is %.2f, and %g in 8 bits", i, got, want)
		}
	}
	if albedo, up := green(readPNG("16.albedo.png"), 48, 50), green(readPNG("16.normal.png"), 48, 50); len(levels) < 1000 || math.Abs(albedo-170) > 0.1 || math.Abs(up-127.5) > 0.1 {
		t.Errorf("it has %d levels, an albedo of %g and a normal of %g", len(levels), albedo, up)
	}

	check(t, s.Write(t.Context(), p, "half.exr"))
	p.Bits, p.Passes = 0, 0
	check(t, s.Write(t.Context(), p, "float.pfm"))
	want := readPFM("float.pfm", p.size())
	check(t, must(exr.Open(strings.NewReader(string(must(os.ReadFile("half.exr")))))).Rows(func(y int, channels [][]float32) {
		if got, want := channels[1][9], want[96*y+9][1]; math.Abs(float64(got/want)-1) > 0.02 {
			t.Errorf("row %d has %g, want %g", y, got, want)
		}
	}))
}

func TestAFilmKeepsItsPassesWithItsFrames(t *testing.T) {
	s, p := newStudio(t), yard()
	p.Width, p.Height, p.Samples, p.Passes = 16, 8, 1, 1<<Depth
	f := Film{Keys: []Key{{Camera: p.Camera, Look: p.Look}}, Length: 3, First: 1, Last: 3, Resume: true}
	must(s.WriteFilm(t.Context(), p, f, "#.pfm"))
	check(t, os.Remove("2.depth.pfm"))
	if again := must(s.WriteFilm(t.Context(), p, f, "#.pfm")); again != 1 {
		t.Errorf("%d frames were rendered for one missing pass", again)
	}
	f.Length, f.Last = 2, 2
	must(s.WriteFilm(t.Context(), p, f, "#.pfm"))
	if got := strings.Join(must(filepath.Glob("*.pfm")), " "); got != "1.depth.pfm 1.pfm 2.depth.pfm 2.pfm" {
		t.Errorf("a shorter film leaves %s", got)
	}
}

func TestPassesAreNamedAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{"Depth, normals,AO,": "normal,depth,occlusion", "all": AllPasses.String(), "depth,mist": `no pass called "mist"`} {
		var set PassSet
		if err := set.UnmarshalText([]byte(text)); set.String() != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v, %v", text, set, err)
		}
	}
}
