package app

import (
	"slices"
	"strings"
	"testing"
)

func TestMeshesGoOutAndComeBack(t *testing.T) {
	const region = " --region=-20,-20,-20:20,10,5"
	t.Chdir(t.TempDir())
	succeed(t, "new rock.karst --template rock")
	want := infoOf(t, "rock.karst"+region)
	for _, name := range []string{"a.glb", "a.obj"} {
		if out := succeed(t, "export rock.karst --levels 1 --collision "+name+region); strings.Count(out, "triangles") != 3 {
			t.Errorf("the export said %q", out)
		}
		succeed(t, "new back.karst --template empty --force")
		succeed(t, "import back.karst --size 40 "+name)
		if got := infoOf(t, "back.karst"); got.Voxels != want.Voxels || got.Min != want.Min || got.Size != want.Size {
			t.Errorf("%s brought back %+v of %+v", name, got, want)
		}
	}
	writeFile(t, "bad.obj", "f 1 2 3")
	before := infoOf(t, "back.karst").Hash
	for line, want := range map[string]int{
		"export rock.karst a.vox --smooth": 2, "export rock.karst a.glb --tile 100": 2, "export rock.karst a.glb --split": 2,
		"import back.karst a.glb --size 0": 2, "import back.karst a.glb --up x": 2, "import back.karst a.glb --solid --hollow": 2, "info back.karst --solid": 2,
		"import back.karst bad.obj": 1, "import back.karst gone.stl": 1, "import back.karst a.mtl": 1,
	} {
		if status, _, stderr := command(t, line); status != want {
			t.Errorf("karst %s: status %d: %s", line, status, stderr)
		}
	}
	if infoOf(t, "back.karst").Hash != before {
		t.Error("a failed import changed the project")
	}
}

// furnished is a room of 2 m whose faces look inwards, and a textured rug in it.
const furnished = `mtllib a.mtl
o hall
v 0 0 0
v 2 0 0
v 2 2 0
v 0 2 0
v 0 0 2
v 2 0 2
v 2 2 2
v 0 2 2
f 1 2 3 4
f 8 7 6 5
f 5 6 2 1
f 6 7 3 2
f 7 8 4 3
f 8 5 1 4
o rug
usemtl rug
v 0.5 0.001 0.5
v 0.5 0.001 1.5
v 1.5 0.001 1.5
v 1.5 0.001 0.5
f 9 10 11 12
`

func TestAMeshIsAWorldAndItsPartsAreObjects(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.obj", furnished)
	writeFile(t, "a.mtl", "newmtl rug\nmap_Kd rug.png")
	writeFile(t, "rug.png", "\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x00\x18\x00\x00\x00\xff") // a red TGA, by any name
	writeFile(t, "a.ply", "ply\nformat ascii 1.0\nelement vertex 2\nproperty int x\nproperty int y\nproperty int z\nend_header\n0 0 0\n0 0 1\n")
	names := func(info worldInfo) (all []string) {
		for _, o := range info.Objects {
			all = append(all, o.Name)
		}
		return slices.Sorted(slices.Values(all))
	}
	const walls = 8000 - 18*18*18
	alone := infoOf(t, "a.obj")
	if alone.Voxels != walls || alone.Triangles != 14 || !slices.Equal(names(alone), []string{"hall", "rug"}) || infoOf(t, "a.obj --solid --size 10").Voxels != 1000 {
		t.Errorf("by itself it is %+v", alone)
	}
	if cloud := infoOf(t, "a.ply"); cloud.Points != 2 || cloud.Voxels != 2 || cloud.Size[2] != 11 {
		t.Errorf("two points are %+v", cloud)
	}
	for flags, want := range map[string][]string{"": {"a", "hall", "rug"}, " --flatten": nil} {
		succeed(t, "new p.karst --template empty --force")
		before := names(infoOf(t, "p.karst"))
		if _, _, said := command(t, "import p.karst a.obj"+flags); !strings.Contains(said, "--solid") {
			t.Errorf("of a room it said %q", said)
		}
		if got := infoOf(t, "p.karst"); got.Hash != alone.Hash || !slices.Equal(names(got), slices.Sorted(slices.Values(append(before, want...)))) {
			t.Errorf("with %q it arrived as %+v", flags, got)
		}
		succeed(t, "export p.karst layer.vox --layer a")
	}
	wantRefusals(t, "--force", "render a.obj rug.png --size 8x8")
}
