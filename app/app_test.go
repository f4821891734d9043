package app

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image"
	_ "image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"karst/internal/statetest"
	"karst/render/gputest"
	"karst/vox"
	"karst/world"
	"karst/world/worldtest"
)

// TestMain makes the test binary karst-cli when a test starts it so.
func TestMain(m *testing.M) {
	if os.Getenv("KARST_TEST_CLI") != "" {
		os.Exit(Main(os.Args[1:], nil))
	}
	openGPU = gputest.Borrow
	statetest.Main(m)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func command(t *testing.T, line string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(strings.Fields(line), &env{ctx: t.Context(), stdout: &out, stderr: &errs})
	return status, out.String(), errs.String()
}

func succeed(t *testing.T, line string) (stdout string) {
	t.Helper()
	status, stdout, stderr := command(t, line)
	if status != 0 {
		t.Fatalf("karst %s: status %d: %s", line, status, stderr)
	}
	return stdout
}

func infoOf(t *testing.T, arguments string) (info worldInfo) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, "info --json "+arguments)), &info); err != nil {
		t.Fatal(err)
	}
	return info
}

func writeFile(t *testing.T, path, contents string) {
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
}

// inFolderWithPanel moves to an empty folder but for panel.vox: a glowing slab 300 x 20 x 2 from the origin.
func inFolderWithPanel(t *testing.T) {
	t.Chdir(t.TempDir())
	w := worldtest.Blank(1).WithMaterials(world.Materials{{}, world.Glowing("Lamp", 255, 255, 255, 2)})
	w = w.Apply(0, world.Edit{Shape: world.Box{Max: world.Pos{300, 20, 2}}, Material: 1})
	must(must(vox.Plan(t.Context(), world.NewView(w), vox.ExportOptions{})).Write(t.Context(), "panel.vox", nil))
}

func TestAModelGoesThroughAProjectUnchanged(t *testing.T) {
	inFolderWithPanel(t)
	want := infoOf(t, "panel.vox")
	if want.Voxels != 300*20*2 || want.Min != (world.Pos{}) || want.Size != (world.Pos{300, 20, 2}) {
		t.Fatalf("got %+v", want)
	}
	succeed(t, "new a.karst --template empty")
	succeed(t, "import a.karst panel.vox")
	succeed(t, "check a.karst")
	succeed(t, "export a.karst b.karst")
	if out := succeed(t, "export b.karst out.vox"); !strings.Contains(out, "12000 voxels in 2 tiles") {
		t.Errorf("export said %q", out)
	}
	if got := infoOf(t, "out.vox"); got.Hash != want.Hash {
		t.Errorf("got %+v, want %+v", got, want)
	}
	succeed(t, "import a.karst panel.vox --at=-5,0,7")
	if got := infoOf(t, "a.karst --region=-9,0,5:10,10,99"); got.Voxels != 15*10*2 || got.Min != (world.Pos{-5, 0, 7}) {
		t.Errorf("the shifted copy is %+v", got)
	}
}

func TestARegionOfAnEndlessWorldExportsExactly(t *testing.T) {
	t.Chdir(t.TempDir())
	const region = " --region=-40,-30,-20:50,40,30"
	succeed(t, "new a.karst --template cavern --seed 3")
	succeed(t, "new b.karst --template cavern --seed 4")
	succeed(t, "export a.karst part.karst"+region)
	succeed(t, "export a.karst part.vox"+region)
	want, project, model := infoOf(t, "a.karst"+region), infoOf(t, "part.karst"), infoOf(t, "part.vox")
	if !want.Endless || project.Hash != want.Hash || model.Voxels != want.Voxels || model.Min != want.Min || infoOf(t, "b.karst"+region).Hash == want.Hash {
		t.Errorf("%+v\n%+v\n%+v", want, project, model)
	}
}

func TestMistakesAreNamedAndChangeNothing(t *testing.T) {
	inFolderWithPanel(t)
	succeed(t, "new a.karst --template empty")
	project := must(os.ReadFile("a.karst"))
	writeFile(t, "cut.vox", string(must(os.ReadFile("panel.vox"))[:500]))
	writeFile(t, "cut.karst", string(project[:len(project)/2]))
	writeFile(t, "look.toml", "[sky]\nhour = 99")
	writeFile(t, "events.txt", "wait\nwiggle")
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"info gone.vox", exitFailure, "gone.vox"},
		{"info cut.vox", exitFailure, "cut.vox"},
		{"check cut.karst", exitFailure, "cut.karst"},
		{"import a.karst cut.vox", exitFailure, "cut.vox"},
		{"new a.karst", exitFailure, "--force"},
		{"new b.karst --template moon", exitUsage, "cavern"},
		{"info panel.vox --region 0,0,0:0,1,1", exitUsage, "far corner"},
		{"export panel.vox out.xyz", exitUsage, "extension"},
		{"export panel.vox nowhere/out.vox", exitFailure, "folder does not exist"},
		{"export panel.vox out.vox --layer Roof", exitFailure, `no layer "Roof"`},
		{"render panel.vox out.png --size 0x9", exitUsage, "1920x1080"},
		{"render panel.vox out.png --set sky.huor=1", exitUsage, "sky.hour"},
		{"render panel.vox out.png --look look.toml", exitFailure, "look.toml: line 2: sky.hour must be"},
		{"render panel.vox out.png --eye 1,1,1 --target 1,1,1", exitUsage, "target"},
		{"render panel.vox out.png --gpu abacus", exitFailure, "abacus"},
		{"render panel.vox out.png --gpu-memory 1MB", exitFailure, "memory"},
		{"shot panel.vox out.png --play events.txt", exitFailure, "line 2"},
		{"panel.vox", exitUsage, "no window"},
		{"exprot", exitUsage, "no command or file"},
	} {
		status, stdout, stderr := command(t, c.line)
		if status != c.status || stdout != "" || !strings.Contains(stderr, c.says) {
			t.Errorf("karst %s: status %d, %q, %q", c.line, status, stdout, stderr)
		}
	}
	if left := must(filepath.Glob("*")); !bytes.Equal(must(os.ReadFile("a.karst")), project) || len(left) != 6 {
		t.Errorf("the project changed, or the folder has %v", left)
	}
}

func TestWithoutAVulkanDriverOnlyPicturesFail(t *testing.T) {
	self := must(filepath.Abs(os.Args[0]))
	inFolderWithPanel(t)
	for line, says := range map[string]string{"info panel.vox": "", "render panel.vox out.png": "mesa-vulkan-drivers", "doctor": "mesa-vulkan-drivers"} {
		child := exec.Command(self, strings.Fields(line)...)
		child.Env = append(os.Environ(), "KARST_TEST_CLI=1", "VK_DRIVER_FILES=none.json", "VK_ICD_FILENAMES=none.json")
		if out, err := child.CombinedOutput(); (err == nil) != (says == "") || !strings.Contains(string(out), says) {
			t.Errorf("karst %s: %v: %s", line, err, out)
		}
	}
}

func TestRenderWritesRadianceRightWayUp(t *testing.T) {
	inFolderWithPanel(t)
	// From above the panel's edge, so that it fills the lower half of the picture.
	const view = " --size 8x8 --eye 150,20,10 --target 150,20.001,0 --fov 60 --look neutral --samples 4 --bounces 0 --validate"
	succeed(t, "render panel.vox out.pfm --set exposure.ev=3 --metrics m.json"+view)
	data, ok := bytes.CutPrefix(must(os.ReadFile("out.pfm")), []byte("PF\n8 8\n-1.0\n"))
	var rows [8][8][3]float32
	if _, err := binary.Decode(data, binary.LittleEndian, &rows); err != nil || !ok {
		t.Fatalf("not a PFM: %v", err)
	}
	if bottom, top := rows[0][4][1], rows[7][4][1]; math.Abs(float64(bottom)-2) > 0.02 || top != 0 {
		t.Errorf("the radiance is %g on the panel and %g beside it", bottom, top)
	}
	var metrics struct {
		Device string
		Rays   int64 `json:"primary_rays"`
	}
	if err := json.Unmarshal(must(os.ReadFile("m.json")), &metrics); err != nil || metrics.Device == "" || metrics.Rays < 8*8*4 {
		t.Errorf("the metrics are %+v: %v", metrics, err)
	}
	grey := func(flags string) uint32 {
		succeed(t, "render panel.vox out.png"+view+flags)
		_, g, _, _ := pictureIn(t, "out.png").At(4, 7).RGBA()
		return g >> 8
	}
	if dark, bright := grey(" --set exposure.ev=-4"), grey(""); dark > 130 || dark < 90 || bright < 200 {
		t.Errorf("an eighth shows as %d, and two as %d", dark, bright)
	}
}

func pictureIn(t *testing.T, path string) image.Image {
	picture, _, err := image.Decode(bytes.NewReader(must(os.ReadFile(path))))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestShotPlaysEventsBack(t *testing.T) {
	inFolderWithPanel(t)
	succeed(t, "new a.karst --template empty")
	succeed(t, "import a.karst panel.vox --at=-150,-10,0")
	writeFile(t, "events.txt", "key L\nkey R\nmove 270 245\nwait 2\nclick\nkey Ctrl+S")
	succeed(t, "shot a.karst out.png --size 800x450 --samples 1 --play events.txt --validate")
	if size, left := pictureIn(t, "out.png").Bounds().Size(), infoOf(t, "a.karst").Voxels; size != image.Pt(800, 450) || left >= 12000 {
		t.Errorf("the picture is %v, and %d voxels are left", size, left)
	}
}

func TestDoctorAndBenchReport(t *testing.T) {
	if out := succeed(t, "doctor"); !strings.Contains(out, "device 0") || !strings.Contains(out, "hit what they do on the CPU") {
		t.Errorf("doctor said %s", out)
	}
	inFolderWithPanel(t)
	var report struct {
		Figures []struct {
			Name  string
			Value float64
		}
	}
	if err := json.Unmarshal([]byte(succeed(t, "bench panel.vox --only memory --json")), &report); err != nil || len(report.Figures) == 0 {
		t.Fatalf("got %+v: %v", report, err)
	}
	for _, f := range report.Figures {
		if !(f.Value > 0) {
			t.Errorf("%s is %g", f.Name, f.Value)
		}
	}
}
