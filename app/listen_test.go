package app

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"karst/sound/soundtest"
)

// Two rooms of 8 by 6 by 4 m, with 40 cm of rock between them.
const twoRooms = `
rock = material("Rock", "#808080", %s)
fill(box((-4, -4, -4), (168, 64, 44)), rock)
carve(box((0, 0, 0), (80, 60, 40)))
carve(box((84, 0, 0), (164, 60, 40)))
`

func inFolderWithRooms(t *testing.T, material string) {
	t.Chdir(t.TempDir())
	writeFile(t, "rooms.star", fmt.Sprintf(twoRooms, material))
	succeed(t, "new rooms.karst --template empty")
	succeed(t, "run rooms.karst rooms.star")
}

// listened runs the command, and reads the file's first channel by its own header.
func listened(t *testing.T, arguments string) (info responseInfo, samples []float64) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, "listen "+arguments+" ir.wav --json")), &info); err != nil {
		t.Fatal(err)
	}
	file, le := must(os.ReadFile("ir.wav")), binary.LittleEndian
	if string(file[:4])+string(file[8:16]) != "RIFFWAVEfmt " || int(le.Uint32(file[4:])) != len(file)-8 || int(le.Uint32(file[40:])) != len(file)-44 ||
		le.Uint32(file[24:]) != soundtest.Rate || le.Uint16(file[34:]) != 24 {
		t.Fatalf("the file begins %q", file[:44])
	}
	for frame := range slices.Chunk(file[44:], int(le.Uint16(file[32:]))) {
		samples = append(samples, float64(int32(le.Uint32([]byte{0, frame[0], frame[1], frame[2]})))/(1<<31))
	}
	return info, samples
}

func wantWithin(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if t.Logf("%s: %.4g against %.4g", what, got, want); !(math.Abs(got-want) <= share*want) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func TestListenGivesEyringsTimeAndAFileThatDiesAwayInIt(t *testing.T) {
	inFolderWithRooms(t, "absorption=(0.1, 0.15, 0.25)")
	eyring := func(absorption float64) float64 { return 0.161 * 192 / (-208 * math.Log(1-absorption)) }
	info, samples := listened(t, "rooms.karst --at 30,25,15")
	wantWithin(t, "the script's rt60", info.RT60, eyring(0.15), 0.1)
	for _, band := range info.Bands {
		wantWithin(t, "the file's decay", soundtest.Decay(samples, band.Hertz), band.RT60, 0.07)
	}
	succeed(t, "export rooms.karst rooms.vox")
	info, samples = listened(t, "rooms.vox --at 30,25,15 --absorption 0.3 --stereo")
	wantWithin(t, "the rt60 of the .vox", info.RT60, eyring(0.3), 0.1)
	wantWithin(t, "its file's decay", soundtest.Decay(samples, 1000), info.RT60, 0.07)
	// The floor is 1.5 m away.
	wantWithin(t, "the first echo", *info.FirstEcho, 3.0/343, 0.001)
	if first := 1 + slices.IndexFunc(samples[1:], func(x float64) bool { return x != 0 }); first != 420 || soundtest.Peak(samples[1:]) >= samples[0] || samples[first] < 0.05*samples[0] {
		t.Errorf("the click is %g, and what follows begins at sample %d with %g", samples[0], first, samples[first])
	}
}

func TestListenHearsASourceOnlyIfItsSoundCanCome(t *testing.T) {
	inFolderWithRooms(t, "")
	if info, samples := listened(t, "rooms.karst --at 30,25,15 --from 120,25,15 --absorption 0.5"); !info.Silent || soundtest.Peak(samples) != 0 {
		t.Errorf("a sealed neighbour is heard as %+v", info)
	}
	info, samples := listened(t, "rooms.karst --at 30,25,15 --from 70,25,15 --absorption 0.5")
	wantWithin(t, "the straight sound", samples[560]/math.Pow(10, info.Gain/20), 1.0/4, 0.01)
	wantWithin(t, "the floor's echo", *info.FirstEcho, 5.0/343, 0.001)
	if soundtest.Peak(samples[:560]) != 0 || info.Silent {
		t.Error("something comes before the straight sound")
	}
}

func TestListenRefusesWhatItCannotDo(t *testing.T) {
	inFolderWithRooms(t, "")
	writeFile(t, "project.wav", string(must(os.ReadFile("rooms.karst"))))
	for arguments, want := range map[string]string{
		"ir.wav --at 82,9,9":                 `82,9,9 is inside a solid voxel, of "Rock"`,
		"ir.wav":                             "--at",
		"ir.wav --at 9,9":                    "three numbers",
		"ir.wav --at 9,9,9 --absorption 1.5": "from 0 to 1",
		"ir.wav --at 9,9,9 --absorption NaN": "from 0 to 1",
		"ir.wav --at 9,9,9 --from 9,9,9000":  "at most 150 m",
		"rooms.karst --at 9,9,9":             ".wav file",
		"project.wav --at 9,9,9":             "--force",
		"none/ir.wav --at 9,9,9":             "none/ir.wav",
	} {
		if status, _, stderr := command(t, "listen rooms.karst "+arguments); status == 0 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, and it said %q", arguments, status, stderr)
		}
	}
	if _, err := os.Stat("ir.wav"); err == nil {
		t.Error("a refusal left a file")
	}
}

func TestAMaterialsSoundIsSetAndSaved(t *testing.T) {
	inFolderWithRooms(t, "scattering=0.5")
	succeed(t, "material rooms.karst Rock absorption.mid=0.3")
	if said := succeed(t, "material rooms.karst Rock"); !strings.Contains(said, "sound=own\nabsorption.low=0.06\nabsorption.mid=0.3\nabsorption.high=0.09\nscattering.low=0.5\n") {
		t.Errorf("its settings are %s", said)
	}
	if _, _, stderr := command(t, "export rooms.karst rooms.obj"); !strings.Contains(stderr, "reverb zones") {
		t.Errorf("an OBJ's losses are %q", stderr)
	}
	succeed(t, "export rooms.karst rooms.vox")
	if info, _ := listened(t, "rooms.vox --at 30,25,15"); info.Bands[1].Absorption != 0.3 {
		t.Errorf("from a .vox it is %+v", info.Bands)
	}
	succeed(t, "material rooms.karst Rock sound=automatic")
	if said := succeed(t, "material rooms.karst Rock"); strings.Contains(said, "absorption") {
		t.Errorf("its settings are %s", said)
	}
}

func TestAnEnginesExportCarriesReverbZones(t *testing.T) {
	inFolderWithRooms(t, "absorption=0.1")
	succeed(t, "export rooms.karst rooms.glb --for godot --reverb-zones")
	var gltf struct {
		Nodes []struct {
			Name        string
			Translation [3]float64
			Extras      struct {
				Kind     string     `json:"karst_kind"`
				Size     [3]float64 `json:"size"`
				Decay    float64    `json:"decay_time"`
				RoomSize float64    `json:"room_size"`
			}
		}
	}
	file := must(os.ReadFile("rooms.glb"))
	if err := json.Unmarshal(file[20:20+binary.LittleEndian.Uint32(file[12:])], &gltf); err != nil {
		t.Fatal(err)
	}
	var middles []string
	for _, n := range gltf.Nodes {
		if n.Extras.Kind != "reverb_zone" {
			continue
		}
		middles = append(middles, fmt.Sprintf("%.1f %v", n.Translation, n.Extras.Size))
		wantWithin(t, "the zone's time", n.Extras.Decay, 0.161*192/(-208*math.Log(0.9)), 0.1)
		wantWithin(t, "the time of Godot's combs", -3*0.03125/math.Log10(0.7+0.28*n.Extras.RoomSize), n.Extras.Decay, 0.1)
	}
	if slices.Sort(middles); strings.Join(middles, ";") != "[12.4 2.0 -3.0] [8 4 6];[4.0 2.0 -3.0] [8 4 6]" {
		t.Errorf("the zones are at %v", middles)
	}
}

func TestAValueMayBeginWithAMinus(t *testing.T) {
	inFolderWithRooms(t, "")
	if info, _ := listened(t, "rooms.karst --at -14,25,15 --absorption .5"); info.FirstEcho == nil || math.Abs(*info.FirstEcho-2.0/343) > 1e-6 {
		t.Errorf("a metre from the outer wall it is %+v", info)
	}
	const line, want = "--at -.5,0,0 --name --json --to=1 -2 -- --at -3", "--at=-.5,0,0 --name --json --to=1 -2 -- --at -3"
	if got := strings.Join(withNegativesJoined(strings.Fields(line)), " "); got != want {
		t.Errorf("got %s", got)
	}
}
