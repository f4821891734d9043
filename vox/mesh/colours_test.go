package mesh

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"karst/world"
)

var cubePoints = [8][3]int{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}}

// cubeAt is a unit cube of one colour, so far along X.
func cubeAt(x int, colour [3]uint8) string {
	var text strings.Builder
	for _, c := range cubePoints {
		fmt.Fprintln(&text, "v", x+c[0], c[1], c[2], float64(colour[0])/255, float64(colour[1])/255, float64(colour[2])/255)
	}
	return text.String() + strings.Join(cubeFaces, "")
}

func TestColoursThatFitTheLimitArriveExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, n := range []int{2, 3, 8, 33, 255} {
		var text strings.Builder
		colours := make([][3]uint8, n)
		for i := range colours {
			colours[i] = [3]uint8{uint8(i * 37), uint8(r.Uint32()), uint8(r.Uint32())}
			text.WriteString(cubeAt(2*i, colours[i]))
		}
		v := voxelised(t, folderOf(t, "a.obj", text.String()), VoxelOptions{Size: 3 * (2*n - 1), Colours: n, ZUp: true})
		for i, want := range colours {
			if got := v.material(int32(6*i+1), 1, 1).Colour; got != want {
				t.Fatalf("colour %d of %d is %v, not %v", i, n, got, want)
			}
		}
	}
}

// Rounding an even ramp to n levels leaves an error of one step over √12, at best.
func TestEveryColourThatIsAllowedIsUsedWell(t *testing.T) {
	var text strings.Builder
	for level := range 256 {
		text.WriteString(cubeAt(level, [3]uint8{uint8(level), 0, 0}))
	}
	for _, n := range []int{4, 16, 32} {
		v := voxelised(t, folderOf(t, "a.obj", text.String()), VoxelOptions{Size: 3 * 256, Colours: n, ZUp: true})
		shown, squares := map[[3]uint8]bool{}, 0.0
		for level := range int32(256) {
			c := v.material(3*level+1, 1, 2).Colour
			shown[c] = true
			squares += math.Pow(float64(c[0])-float64(level), 2)
		}
		if len(shown) != n || len(v.World.Materials) != n+1 {
			t.Errorf("%d colours show, of %d materials, where %d are allowed", len(shown), len(v.World.Materials)-1, n)
		}
		near(t, fmt.Sprint("the error over the least with colours: ", n), math.Sqrt(squares/256)/(256/float64(n)/math.Sqrt(12)), 1, 0.05)
	}
}

func TestVertexColoursBlend(t *testing.T) {
	v := voxelised(t, folderOf(t, "a.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3"), VoxelOptions{Size: 200, Colours: 40})
	if c := v.material(190, -1, 2).Colour; c[1] < 220 || c[0] > 110 || c[2] > 110 {
		t.Errorf("the green corner is %v", c)
	}
}

func TestAFaceJustUnderTheSurfaceLeavesNoHollow(t *testing.T) {
	// Two sheets, back to back, lie a hair under the top of a cube. Their colour shows nowhere.
	const sheets = "v 0.2 0.2 0.99 1 0 0\nv 0.8 0.2 0.99 1 0 0\nv 0.8 0.8 0.99 1 0 0\nv 0.2 0.8 0.99 1 0 0\nf -4 -3 -2 -1\nf -1 -2 -3 -4\n"
	v := voxelised(t, folderOf(t, "a.obj", cubeAt(0, blue)+sheets), VoxelOptions{Size: 10, ZUp: true})
	if v.Voxels != 1000 || v.material(5, 5, 5).Colour != blue || v.Bounds != world.Cube(world.Pos{}, 10) {
		t.Errorf("%d voxels in %v, with %v in the middle", v.Voxels, v.Bounds, v.material(5, 5, 5))
	}
}
