package mesh

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"karst/scene"
	"karst/vox/mesh/internal/meshtest"
	"karst/world"
)

type facing int

const (
	outwards facing = 1 + iota
	inwards
	bothWays
)

// quad is a textured face with four corners of its own.
func quad(way facing, corners ...[3]float64) (text string) {
	for _, c := range corners {
		text += fmt.Sprintln("v", c[0], c[1], c[2])
	}
	text += "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
	if way&outwards != 0 {
		text += "f -4/-4 -3/-3 -2/-2 -1/-1\n"
	}
	if way&inwards != 0 {
		text += "f -1/-1 -2/-2 -3/-3 -4/-4\n"
	}
	return text
}

// sideOf is a side of a box: 0 is its low X, 1 its high X, and 5 its top.
func sideOf(b world.Box, side int, way facing) string {
	w, corners := side/2, make([][3]float64, 4)
	for i := range corners {
		ends := [2]world.Pos{b.Min, b.Max}
		corners[i][w], corners[i][(w+1)%3], corners[i][(w+2)%3] = float64(ends[side%2][w]), float64(ends[(i+1)/2%2][(w+1)%3]), float64(ends[i/2][(w+2)%3])
	}
	if side%2 == 0 {
		slices.Reverse(corners)
	}
	return quad(way, corners...)
}

// boxOBJ is a box with Z up, without some of its sides.
func boxOBJ(b world.Box, way facing, without ...int) (text string) {
	for side := range 6 {
		if !slices.Contains(without, side) {
			text += sideOf(b, side, way)
		}
	}
	return text
}

// mat is a level square that faces up.
func mat(way facing, low, high, z float64) string {
	return quad(way, [3]float64{low, low, z}, [3]float64{high, low, z}, [3]float64{high, high, z}, [3]float64{low, high, z})
}

const paints = "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\nnewmtl blue\nKd 0 0 1\nnewmtl glass\nKd 0 0 1\nd 0.5\n"

// painted voxelises an OBJ with Z up at a size of 20. It has the materials of paints and any more, and some files.
func painted(t *testing.T, o VoxelOptions, text, materials string, files ...string) voxels {
	t.Helper()
	o.Size, o.ZUp = max(o.Size, 20), true
	return voxelised(t, folderOf(t, append([]string{"a.obj", "mtllib a.mtl\n" + text, "a.mtl", paints + materials}, files...)...), o)
}

func (v voxels) count(is func(world.Material) bool) (n int64) {
	for id, count := range v.Counts {
		if is(v.World.Materials[id]) {
			n += count
		}
	}
	return n
}

func (v voxels) of(colour [3]uint8) int64 {
	return v.count(func(m world.Material) bool { return m.Colour == colour })
}

func (v voxels) says(words string) bool {
	return strings.Contains(strings.Join(v.warnings, " "), words)
}

func pictureOf(width, height int, at func(x, y int) color.NRGBA) string {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	var file bytes.Buffer
	must(0, png.Encode(&file, picture))
	return file.String()
}

func TestRoomsHoldAirAndWhatIsInThemDoesNot(t *testing.T) {
	const whole, walls = 20 * 20 * 20, 20*20*20 - 18*18*18
	hall, chest := box(0, 0, 0, 20, 20, 20), "usemtl red\n"+boxOBJ(box(5, 5, 5, 11, 11, 11), outwards)
	loose := ""
	for side := range 6 { // each stops short of some of its neighbours, so no two share a corner
		loose += strings.NewReplacer(" 0 ", fmt.Sprintf(" 0.00%d ", side), " 0\n", fmt.Sprintf(" 0.00%d\n", side), "v 0 ", fmt.Sprintf("v 0.00%d ", side),
			" 20 ", fmt.Sprintf(" 19.99%d ", side), " 20\n", fmt.Sprintf(" 19.99%d\n", side), "vt 0 0", "vt 0 0").Replace(sideOf(hall, side, inwards))
	}
	for name, c := range map[string]struct {
		text          string
		voxels, solid int64
		room          bool
	}{
		"a room":                      {boxOBJ(hall, inwards), walls, whole, true},
		"a furnished room":            {boxOBJ(hall, inwards) + chest, walls + 216, whole, true},
		"a chest in the corner":       {boxOBJ(hall, inwards) + boxOBJ(box(0, 0, 0, 6, 6, 6), outwards), walls + 125, whole, true},
		"a room with no ceiling":      {boxOBJ(hall, inwards, 5) + chest, walls - 18*18 + 216, whole, true},
		"a room of loose walls":       {loose + chest, walls + 216, whole, true},
		"a room with a flipped wall":  {boxOBJ(hall, inwards, 2) + sideOf(hall, 2, outwards), walls, whole, true},
		"a block with a flipped side": {boxOBJ(hall, outwards, 2) + sideOf(hall, 2, inwards), whole, whole, false},
		"a block that is half each":   {boxOBJ(hall, outwards, 0, 2, 5) + boxOBJ(hall, inwards, 1, 3, 4), whole, whole, false},
		"a cavity":                    {boxOBJ(hall, outwards) + boxOBJ(box(2, 2, 2, 18, 18, 18), inwards) + chest, whole - 4096 + 216, whole, false},
		"a cavity under a sheet":      {boxOBJ(hall, outwards) + boxOBJ(box(2, 2, 2, 18, 18, 18), inwards) + mat(outwards, 1, 19, 20), whole - 4096, whole, false},
		"a box of two-sided faces":    {boxOBJ(hall, bothWays), walls, whole, false},
	} {
		v, solid := painted(t, VoxelOptions{}, c.text, ""), painted(t, VoxelOptions{Solid: true}, c.text, "")
		if v.Voxels != c.voxels || solid.Voxels != c.solid || v.says("a room") != c.room || solid.says("a room") {
			t.Errorf("%s has %d voxels, and %d when solid, with %q and %q", name, v.Voxels, solid.Voxels, v.warnings, solid.warnings)
		}
	}
}

func TestAFewFlippedFacesLeaveARoomEmpty(t *testing.T) {
	r, clean, flawed := rand.New(rand.NewPCG(5, 6)), ball(40, nil), ball(40, nil)
	for i := range clean {
		if slices.Reverse(clean[i][:]); r.IntN(10) > 0 {
			slices.Reverse(flawed[i][:])
		}
	}
	want := voxelised(t, folderOf(t, "a.stl", binarySTL(clean, 0)), VoxelOptions{Size: 60, Hollow: true})
	if got := voxelised(t, folderOf(t, "a.stl", binarySTL(flawed, 0)), VoxelOptions{Size: 60}); got.Hash != want.Hash || !got.says("a room") {
		t.Errorf("it has %d voxels and not %d, with %q", got.Voxels, want.Voxels, got.warnings)
	}
}

func TestACaveWithoutItsOutsideComesBackAsACave(t *testing.T) {
	w := meshtest.Cave(t, 1, 0.2)
	spawn := scene.Spawn.New([3]float64{0, 0, -4})
	for _, o := range []ExportOptions{{}, {Format: OBJ, Smooth: true}} {
		o.DropOutside, o.Tile, o.Region, o.Document = true, MinTile, box(-30, -60, -30, 140, 60, 30), documentOf(w, spawn)
		_, paths := export(t, w, o)
		size, _ := must(ReadFile(t.Context(), paths[0], ReadOptions{})).UsualSize(0)
		got, view, air, filled := voxelised(t, paths[0], VoxelOptions{Size: size}), world.NewView(w), 0, 0
		for p := range got.Bounds.Grow(-1).Positions {
			if p[0]%4 == 0 && view.At(p) == world.Air {
				if air++; got.At(p) != world.Air {
					filled++
				}
			}
		}
		// A smooth one is not a whole number of voxels long, and so comes back a little out of place.
		if air < 2000 || !o.Smooth && filled > 0 || filled > air/25 || !got.says("a room") {
			t.Errorf("%d of its %d voxels of air are filled, with %q", filled, air, got.warnings)
		}
	}
}

func TestWhatCanBeSeenIntoIsNotFilled(t *testing.T) {
	hall := box(0, 0, 0, 20, 20, 20)
	window := func(alpha uint8) string {
		return pictureOf(10, 10, func(x, y int) color.NRGBA {
			if x/2 == 2 && y/2 == 2 {
				return color.NRGBA{B: 255, A: alpha}
			}
			return color.NRGBA{R: 255, A: 255}
		})
	}
	const walls, materials = 20*20*20 - 18*18*18, "newmtl a\nmap_Kd a.png\nmap_d a.png\n"
	house := "usemtl red\n" + boxOBJ(hall, outwards, 1)
	for name, c := range map[string]struct {
		text, picture string
		voxels, glass int64
	}{
		"a cage":             {"usemtl a\n" + boxOBJ(hall, outwards), window(0), walls - 6*16, 0},
		"a cut-out window":   {house + "usemtl a\n" + sideOf(hall, 1, outwards), window(0), walls - 16, 0},
		"a painted pane":     {house + "usemtl a\n" + sideOf(hall, 1, outwards), window(100), walls, 16},
		"a wall of glass":    {house + "usemtl glass\n" + sideOf(hall, 1, outwards), "", walls, 18 * 18},
		"a pane of its own":  {house + "usemtl glass\n" + strings.ReplaceAll(sideOf(hall, 1, outwards), "v 20", "v 19.9"), "", walls, 18 * 18},
		"a block of glass":   {"usemtl glass\n" + boxOBJ(hall, outwards), "", 8000, 8000},
		"holes in the atlas": {"usemtl a\n" + strings.ReplaceAll(boxOBJ(hall, outwards), "vt 1", "vt 0.3"), window(0), 8000, 0},
	} {
		v := painted(t, VoxelOptions{}, c.text, materials, "a.png", c.picture)
		glass := v.count(func(m world.Material) bool { return m.Kind == world.Glass })
		if v.Voxels != c.voxels || glass < c.glass || glass > c.glass*9/8 || v.says("seen into") != (c.voxels < 8000) {
			t.Errorf("%s has %d voxels, %d of glass, with %q", name, v.Voxels, glass, v.warnings)
		}
		if v := painted(t, VoxelOptions{Solid: true}, c.text, materials, "a.png", c.picture); v.Voxels != 8000 {
			t.Errorf("when solid, %s has %d voxels", name, v.Voxels)
		}
	}
}

func TestARugShowsOnAnyFloor(t *testing.T) {
	post := boxOBJ(box(0, 0, 0, 1, 1, 20), outwards) // which keeps the floor off the bounds
	for floorName, floor := range map[string]string{
		"a sheet": mat(outwards, 0, 20, 5), "a slab": boxOBJ(box(0, 0, 0, 20, 20, 5), outwards), "a board": boxOBJ(box(0, 0, 4, 20, 20, 5), outwards),
		"a room's": boxOBJ(box(0, 0, 5, 20, 20, 20), inwards), "a two-sided one": mat(bothWays, 0, 20, 5),
	} {
		for rugName, rug := range map[string]string{
			"flush": mat(outwards, 5, 15, 5), "raised": mat(outwards, 5, 15, 5.02), "high": mat(outwards, 5, 15, 5.4),
			"face down": mat(inwards, 5, 15, 5.02), "two-sided": mat(bothWays, 5, 15, 5.02),
			"thick": strings.ReplaceAll(boxOBJ(box(5, 5, 5, 15, 15, 6), outwards), " 6\n", " 5.1\n"),
		} {
			for _, text := range []string{"usemtl blue\n" + post + floor + "usemtl red\n" + rug, "usemtl red\n" + rug + "usemtl blue\n" + post + floor} {
				v := painted(t, VoxelOptions{}, text, "")
				top := int32(10)
				for top > 0 && v.At(world.Pos{10, 10, top}) == world.Air {
					top--
				}
				if v.of(red) != 100 || v.material(10, 10, top).Colour != red {
					t.Errorf("a rug that is %s on %s floor has %d voxels, and the top one there is %v", rugName, floorName, v.of(red), v.material(10, 10, top).Colour)
				}
			}
		}
	}
}

func TestADecalShowsOnASlantedWallAndAClearOneTintsIt(t *testing.T) {
	sin, cos := math.Sincos(0.2)
	on := func(low, high, lift float64) string {
		at := func(x, z float64) [3]float64 { return [3]float64{x, z*sin - lift*cos, z*cos + lift*sin} }
		return quad(outwards, at(low, low), at(high, low), at(high, high), at(low, high))
	}
	v := painted(t, VoxelOptions{Size: 40}, "usemtl green\n"+on(0, 40, 0)+"usemtl red\n"+on(10, 30, 0.1), "")
	for p := range box(11, 0, 11, 29, 1, 28).Positions {
		for p[1] = v.Bounds.Min[1]; v.At(p) == world.Air && p[1] < 40; {
			p[1]++
		}
		if v.material(p[0], p[1], p[2]).Colour != red {
			t.Fatalf("the wall shows through at %v", p)
		}
	}
	// Half of each, in linear light.
	if v = painted(t, VoxelOptions{}, "usemtl red\n"+mat(outwards, 0, 20, 0)+"usemtl glass\n"+mat(outwards, 5, 15, 0.01), ""); v.of([3]uint8{188, 0, 188}) != 100 {
		t.Errorf("a clear decal gives %v", v.World.Materials)
	}
}

func TestTwoSidedFacesShowTheirOuterColour(t *testing.T) {
	a, b := box(0, 0, 0, 8, 8, 8), box(12, 0, 0, 20, 8, 8)
	for name, c := range map[string][2]string{
		"two boxes":   {boxOBJ(a, outwards) + boxOBJ(b, outwards), boxOBJ(a, inwards) + boxOBJ(b, inwards)},
		"an open box": {boxOBJ(a, outwards, 5), boxOBJ(a, inwards, 5)},
	} {
		outer, inner := "usemtl red\n"+c[0], "usemtl blue\n"+c[1]
		for _, text := range []string{outer + inner, inner + outer} {
			if v := painted(t, VoxelOptions{}, text, ""); v.of(red) != v.Voxels {
				t.Errorf("of the %d voxels of %s, %d are red", v.Voxels, name, v.of(red))
			}
		}
	}
	for _, front := range []facing{outwards, inwards} {
		card := "usemtl green\n" + boxOBJ(box(0, 0, 0, 1, 1, 20), outwards) + "usemtl red\n" + mat(front, 5, 15, 5) + "usemtl blue\n" + mat(bothWays-front, 5, 15, 5)
		if v := painted(t, VoxelOptions{}, card, ""); v.of(red) != 100 || v.of(blue) != 0 {
			t.Errorf("a card has %d voxels of its front, and %d of its back", v.of(red), v.of(blue))
		}
	}
}
