package app

import (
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
		"import back.karst a.glb --size 0": 2, "import back.karst a.glb --up x": 2,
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
