package mesh

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/tools/reach"
	"karst/tools/reach/reachtest"
	"karst/world"
	"karst/world/worldtest"
)

func TestBlockyVolumeIsTheVoxelCount(t *testing.T) {
	for seed := range uint64(8) {
		w, o := jumble(seed), ExportOptions{Tile: MinTile, Collision: true}
		region := w.Region()
		if seed%2 == 1 {
			region = box(-11, -7, -9, 13, 5, 10)
			o.Region = region
		}
		p, paths := export(t, w, o)
		for i, path := range paths {
			g := readGLB(path)
			near(t, "the volume", g.volume(), float64(summarise(w, region).Voxels), 0.05)
			if n := g.openEdges(); n > 0 {
				t.Errorf("seed %d leaves %d edges of %s without a partner", seed, n, filepath.Base(path))
			}
			if part := p.Parts[i]; part.Tiles != 8 || part.Triangles != int64(len(g.faces)) || part.Bytes != must(os.Stat(path)).Size() {
				t.Errorf("the plan was %+v, and the file has %d triangles", part, len(g.faces))
			}
		}
	}
}

func TestEveryFaceHasTheMaterialBehindIt(t *testing.T) {
	w := jumble(3)
	_, paths := export(t, w, ExportOptions{})
	view := world.NewView(w)
	for _, f := range readGLB(paths[0]).faces {
		behind := f.at[0].Mul(0.31).Add(f.at[1].Mul(0.33)).Add(f.at[2].Mul(0.36)).Sub(f.normals[0].Mul(0.5))
		id := view.At(world.Pos{int32(math.Floor(behind[0])), int32(math.Floor(behind[1])), int32(math.Floor(behind[2]))})
		if w.Materials[id].Name != f.material || f.areaVector().Normalize().Dot(f.normals[0]) < 0.999 {
			t.Fatalf("%+v has %s behind it", f, w.Materials[id].Name)
		}
	}
}

func TestFacesAreMerged(t *testing.T) {
	if p, _ := export(t, fill(blank(), box(1, 2, 3, 61, 42, 33), rock), ExportOptions{}); p.Parts[0].Triangles != 12 || p.Metres != [3]float64{6, 4, 3} {
		t.Errorf("a box has %d triangles and measures %v", p.Parts[0].Triangles, p.Metres)
	}
}

func TestSmoothMeshesAreClosed(t *testing.T) {
	for seed := range uint64(8) {
		w, o := jumble(seed), ExportOptions{Smooth: true, Tile: MinTile << (seed / 4)}
		if seed%2 == 1 {
			o.Region = box(-11, -7, -9, 13, 5, 10)
		}
		_, paths := export(t, w.Apply(0, world.Edit{Shape: box(-20, -20, -3, 70, -12, 0), Material: rock}), o)
		g := readGLB(paths[0])
		if n := g.openEdges(); n > 0 {
			t.Errorf("seed %d leaves %d edges open", seed, n)
		}
		for _, f := range g.faces {
			onGrid := !slices.ContainsFunc(f.at[0][:], func(c float64) bool { return math.Abs(2*c-math.Round(2*c)) > 1e-3 })
			if f.material != "rock" && f.material != "lamp" && !onGrid || f.areaVector().Len() < 1e-4 || math.Abs(f.normals[0].Len()-1) > 1e-4 {
				t.Fatalf("seed %d has the face %+v", seed, f)
			}
		}
	}
}

func TestASmoothBallIsRound(t *testing.T) {
	const radius = 20.3
	_, paths := export(t, fill(blank(), world.Sphere{Radius: radius}, rock), ExportOptions{Smooth: true, Tile: MinTile})
	g := readGLB(paths[0])
	var worstDistance, meanDegrees float64
	for _, f := range g.faces {
		out := f.at[0].Sub(mgl64.Vec3{0.5, 0.5, 0.5})
		worstDistance = max(worstDistance, math.Abs(out.Len()-radius))
		meanDegrees += mgl64.RadToDeg(math.Acos(min(out.Normalize().Dot(f.normals[0]), 1))) / float64(len(g.faces))
	}
	near(t, "the worst distance from the sphere", worstDistance, 0, 0.4)
	near(t, "the normals' mean error", meanDegrees, 0, 3)
	near(t, "the area", g.area()/(4*math.Pi*radius*radius), 1, 0.02)
}

func TestACutIsFlatAndAtTheRegionsSide(t *testing.T) {
	_, paths := export(t, worldtest.OnGround(5), ExportOptions{Smooth: true, Region: box(-30, -30, -6, 33, 30, 20)})
	near(t, "the volume", readGLB(paths[0]).volume(), 63*60*11, 0.05)
}

func TestUnseenFacesAreLeftOut(t *testing.T) {
	w := fill(blank(), box(-70, -20, -20, 70, 20, 20), rock)
	for _, hole := range []world.Box{
		box(-66, -2, -2, 10, 2, 2),     // a sealed hall, through three chunks
		box(60, 10, 10, 66, 12, 12),    // a sealed pocket
		box(10, 2, 2, 12, 4, 4),        // another, which meets the hall only at a corner
		box(30, -10, 10, 32, -8, 20),   // a shaft from the top
		box(50, -10, 10, 52, -8, 20)} { // and one with a window
		w = fill(w, hole, world.Air)
	}
	w = fill(w, box(50, -10, 19, 52, -8, 20), glass)
	const hall, pockets, sides, shafts, window = 76*16 + 32, 56 + 24, 140*160 + 3200 - 8, 2 * 84, 4
	inHall, inShaft := documentOf(w, scene.Spawn.New([3]float64{-60, 0, -2})), documentOf(w, scene.Spawn.New([3]float64{30, -10, 10}))
	withKey := must(inShaft.Put(scene.Marker.New([3]float64{-60, 0, -2})))
	for _, c := range []struct {
		o    ExportOptions
		area float64
	}{
		{ExportOptions{}, hall + pockets + sides + shafts + window + 12},
		{ExportOptions{DropSealed: true}, sides + shafts + window + 12},
		{ExportOptions{DropSealed: true, Document: inHall}, hall + sides + shafts + window + 12},
		{ExportOptions{DropOutside: true}, hall + pockets + shafts + window},
		{ExportOptions{DropOutside: true, Document: inHall}, hall + pockets},
		{ExportOptions{DropOutside: true, DropSealed: true, Document: inHall}, hall},
		{ExportOptions{DropOutside: true, DropSealed: true, Document: inShaft}, shafts + window},
		{ExportOptions{DropOutside: true, DropSealed: true, Document: withKey}, hall + shafts + window},
		{ExportOptions{DropOutside: true, DropSealed: true, Region: box(-70, -20, -20, 20, 20, 20)}, hall},
	} {
		_, paths := export(t, w, c.o)
		if got := readGLB(paths[0]).area(); math.Abs(got-c.area) > 0.1 {
			t.Errorf("%+v leaves %g faces, not %g", c.o, got, c.area)
		}
	}
	p, _ := export(t, w, ExportOptions{DropSealed: true, Document: inHall})
	mentions(t, p.Losses, "Sealed pockets are left out: 2.")
}

func TestCoarserLevels(t *testing.T) {
	w := fill(blank(), world.Sphere{Centre: world.Pos{64, 64, 64}, Radius: 40}, rock)
	p, paths := export(t, w, ExportOptions{Levels: MaxLevels})
	view := world.NewView(w)
	for level := 1; level <= MaxLevels; level++ {
		cells := 0
		for key := range view.Keys(w.Region(), level) {
			cells += view.Chunk(key).Count()
		}
		near(t, "the volume of "+filepath.Base(paths[level]), readGLB(paths[level]).volume(), float64(cells<<(3*level)), 1)
		if p.Parts[level].Triangles*2 > p.Parts[level-1].Triangles {
			t.Errorf("level %d has %d triangles", level, p.Parts[level].Triangles)
		}
	}
	// Two coarse tiles of ground have a top, and a skirt on each side of their border.
	_, paths = export(t, worldtest.OnGround(5), ExportOptions{Levels: 1, Tile: MinTile, DropOutside: true, Region: box(0, 0, 0, 128, 64, 64)})
	near(t, "the area", readGLB(paths[1]).area(), 128*64+2*64*2, 0.1)
}

func TestMaterialsLightsAndSpawn(t *testing.T) {
	w := blank()
	for id := range int32(gold) {
		w = fill(w, box(2*id, 0, 0, 2*id+1, 1, 1), world.MaterialID(id+1))
	}
	w.VoxelMetres = 0.5
	d := documentOf(w, scene.NewLight(world.Lamp{Name: "spot", At: [3]float64{2, 4, 6}, Aim: [3]float64{3, 0, -4}, Cone: 60, Power: 1}),
		scene.NewLight(world.Lamp{Name: "off", Off: true}), scene.Spawn.New([3]float64{0.5, 0.5, 1}))
	p, paths := export(t, w, ExportOptions{Document: d})
	g := readGLB(paths[0])
	stone, pane, glow, metal := g.Materials[rock-1].PbrMetallicRoughness, g.Materials[glass-1], g.Materials[lamp-1], g.Materials[gold-1].PbrMetallicRoughness
	near(t, "sRGB 128", stone.BaseColorFactor[0], 0.21586, 1e-5)
	if stone.RoughnessFactor != 1 || stone.MetallicFactor != 0 || metal.MetallicFactor != 1 || metal.RoughnessFactor != 0.25 ||
		pane.Extensions.Transmission.TransmissionFactor != 0.75 || pane.Extensions.Refraction.IOR != 1.5 ||
		glow.EmissiveFactor[0] != 1 || glow.Extensions.Strength.EmissiveStrength != 8 {
		t.Errorf("the materials are %+v", g.Materials)
	}
	if pane.AlphaMode != "" || pane.PbrMetallicRoughness.BaseColorFactor[3] != 1 {
		t.Errorf("glass is clear twice: %+v", pane)
	}
	spot, spawn := g.node("spot"), g.node("spawn")
	beam := spot.inFile.Mul4x1(mgl64.Vec4{0, 0, -1, 0}).Vec3()
	if spot.Translation != [3]float64{1, 3, -2} || beam.Sub(mgl64.Vec3{0.6, -0.8, 0}).Len() > 1e-9 || spawn.Translation != [3]float64{0.25, 0.5, -0.25} {
		t.Errorf("the nodes are %+v, and the beam %v", g.Nodes, beam)
	}
	mentions(t, p.Losses, "Lights that are off or outside the region are left out: 1.")
	p, _ = export(t, w, ExportOptions{Document: d, Format: OBJ})
	mentions(t, p.Losses, "An OBJ has no lights")
}

func TestLandHasItsSunAndAModelHasNone(t *testing.T) {
	for _, w := range []*world.World{worldtest.OnGround(0), fill(blank(), box(0, 0, 0, 4, 4, 4), rock)} {
		d := documentOf(w).WithSettings(func(s *scene.Settings) { s.Look.Sun.Manual, s.Look.Sun.Azimuth, s.Look.Sun.Elevation = true, 90, 30 })
		_, paths := export(t, w, ExportOptions{Document: d})
		if has := bytes.Contains(must(os.ReadFile(paths[0])), []byte(`"directional"`)); has != w.Endless() {
			t.Fatalf("whether a world that is endless (%v) has a sun is %v", w.Endless(), has)
		} else if !has {
			continue
		}
		// From the east, 30 degrees up.
		if beam := readGLB(paths[0]).node("sun").inFile.Mul4x1(mgl64.Vec4{0, 0, -1, 0}).Vec3(); beam.Sub(mgl64.Vec3{-math.Sqrt(0.75), -0.5, 0}).Len() > 1e-3 {
			t.Errorf("the sun shines along %v", beam)
		}
	}
}

// Going up through the mesh, a line is inside it at just the voxels that stop a playtest's body.
func TestTheCollisionMeshEnclosesWhatStopsTheBody(t *testing.T) {
	for seed := range uint64(3) {
		w := reachtest.Random(rand.New(rand.NewPCG(seed, 3))).World
		w.VoxelMetres = 0.1
		_, paths := export(t, w, ExportOptions{Collision: true})
		entering := map[world.Pos]int{}
		for _, f := range readGLB(paths[1]).faces {
			var columns world.Box
			for _, corner := range f.at {
				columns = columns.Union(world.Cube(world.PosAt(corner.Add(mgl64.Vec3{0.5, 0.5, 0.5})), 1))
			}
			up := f.areaVector()[2]
			for p := range columns.Positions {
				// The line is off the voxel's middle, so that it meets no triangle's edge.
				line, within := mgl64.Vec3{0.4127, 0.5833, 0}.Add(p.Point()), math.Abs(up) > 0.1
				for i, corner := range f.at {
					within = within && f.at[(i+1)%3].Sub(corner).Cross(line.Sub(corner))[2]*up > 0
				}
				if within {
					entering[p] -= int(math.Copysign(1, up))
				}
			}
		}
		speck, passed := reach.Person, 0
		speck.Height, speck.Width = 1, 1
		g, depth := reach.NewLevel(world.NewView(w), speck, scene.Gameplay{}).Ground(nil), map[[2]int32]int{}
		for p := range w.Region().Grow(1).Positions {
			column := [2]int32{p[0], p[1]}
			if depth[column] += entering[p]; g.Fits(p) != (depth[column] == 0) {
				t.Fatalf("seed %d: %v is %d deep in the mesh, and a body fits there: %v", seed, p, depth[column], g.Fits(p))
			}
			if g.Fits(p) && g.View.At(p) != world.Air {
				passed++
			}
		}
		if passed == 0 {
			t.Errorf("seed %d has no water or plants", seed)
		}
	}
}

func TestTheSizeOfAnOBJIsForetold(t *testing.T) {
	for _, smooth := range []bool{false, true} {
		p, paths := export(t, fill(jumble(1), world.Sphere{Centre: world.Pos{40}, Radius: 25}, rock), ExportOptions{Format: OBJ, Smooth: smooth})
		near(t, "the estimate's ratio", float64(p.Bytes)/float64(must(os.Stat(paths[0])).Size()), 1, 0.2)
	}
}

func TestSelectionsAndLayers(t *testing.T) {
	w := fill(blank(), box(0, 0, 0, 20, 20, 20), rock).Push(world.Layer{Name: "Top"}).Apply(1, world.Edit{Shape: box(0, 0, 20, 3, 3, 23), Material: brick})
	_, paths := export(t, w, ExportOptions{Within: world.Union{box(0, 0, 0, 2, 2, 2), box(1, 1, 19, 2, 2, 30)}})
	near(t, "a selection", readGLB(paths[0]).volume(), 8+4, 1e-3)
	_, paths = export(t, w, ExportOptions{Layers: []world.LayerID{2}})
	near(t, "a layer", readGLB(paths[0]).volume(), 27, 1e-3)
	p, _ := export(t, blank(), ExportOptions{Smooth: true, DropSealed: true, Levels: 1})
	mentions(t, p.Losses, "no faces")
}

func TestExportsComeBackTheSame(t *testing.T) {
	for seed := range uint64(6) {
		w, o := jumble(seed), ExportOptions{Format: Format(seed % 2), Tile: MinTile}
		if seed >= 4 {
			far := world.Pos{}.Offset(1 << 22)
			w = fill(fill(blank(), world.Sphere{Centre: far, Radius: 12}, rock), world.Sphere{Centre: far.Offset(4), Radius: 7}, world.Air)
		}
		want := summarise(w, w.Region())
		size := want.Bounds.Size()
		_, paths := export(t, w, o)
		got, view := voxelised(t, paths[0], VoxelOptions{Size: int(slices.Max(size[:]))}), world.NewView(w)
		if got.Bounds != want.Bounds || got.Voxels != want.Voxels || len(got.warnings) > 0 {
			t.Fatalf("seed %d: %d voxels in %v came back as %d in %v, with %q", seed, want.Voxels, want.Bounds, got.Voxels, got.Bounds, got.warnings)
		}
		for p := range want.Bounds.Positions {
			was, is := w.Materials[view.At(p)], got.material(p[0], p[1], p[2])
			showing := view.At(p.Add(world.Pos{0, 0, 1})) == world.Air
			if (was.Name == "air") != (is.Name == "air") || showing && (was.Colour != is.Colour || was.Kind != is.Kind || math.Abs(float64(was.Emission-is.Emission)) > 1e-3) {
				t.Fatalf("seed %d: at %v, %+v came back as %+v", seed, p, was, is)
			}
		}
	}
}

func TestASmoothExportComesBackTheSame(t *testing.T) {
	w := fill(jumble(2), box(-40, 0, 0, 40, 1, 1), brick) // the rod keeps the longest side whole
	w = fill(fill(w, box(0, -30, 0, 1, 30, 1), brick), box(0, 0, -30, 1, 1, 30), brick)
	_, paths := export(t, w, ExportOptions{Smooth: true})
	got, view := voxelised(t, paths[0], VoxelOptions{Size: 80}), world.NewView(w)
	for p := range w.Region().Grow(1).Positions {
		if (view.At(p) == world.Air) != (got.At(p) == world.Air) {
			t.Fatalf("%v differs", p)
		}
	}
}

func TestAFailedExportLeavesWhatWasThere(t *testing.T) {
	path := folderOf(t, "a.obj", "old", "a-collision.obj/x", "a folder is in the way")
	p := must(Plan(t.Context(), world.NewView(jumble(1)), ExportOptions{Format: OBJ, Collision: true}))
	if _, err := p.Write(t.Context(), path, nil); err == nil {
		t.Error("it wrote over a folder")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := p.Write(ctx, path, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
	if string(must(os.ReadFile(path))) != "old" || len(must(os.ReadDir(filepath.Dir(path)))) != 2 {
		t.Error("the folder changed")
	}
	for _, o := range []ExportOptions{{Tile: 100}, {Levels: 4}, {DropSealed: true, Region: world.Everywhere}} {
		if _, err := Plan(t.Context(), world.NewView(jumble(1)), o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
}
