package clip

import (
	"context"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/scene/property"
	"karst/sound/soundtest"
)

func decoded(t *testing.T, file []byte) (*Clip, error) {
	return Decode(t.Context(), property.File{Path: "/somewhere/a.wav", Contents: new(string(file))})
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// saved has ffmpeg save half a second of 440 Hz in each of some ways, and returns the folder.
func saved(t *testing.T, ways map[string]string) string {
	folder := t.TempDir()
	args := strings.Fields("-loglevel error -f lavfi -i aevalsrc=0.5*sin(2*PI*440*t):d=0.5:s=48000")
	for name, options := range ways {
		args = append(append(args, strings.Fields(options)...), filepath.Join(folder, name))
	}
	if said, err := exec.Command("ffmpeg", args...).CombinedOutput(); err != nil {
		t.Fatalf("ffmpeg: %v: %s", err, said)
	}
	return folder
}

func TestFilesAsPeopleSaveThemAllPlayTheSameNote(t *testing.T) {
	const stereo, surround = " -af pan=stereo|c0=c0|c1=c0", " -af pan=5.1|c0=c0|c1=c0|c2=c0|c3=c0|c4=c0|c5=c0"
	ways := map[string]string{
		"8.wav": "-c:a pcm_u8 -ar 8000", "16.WAV": "-ar 44100 -metadata title=Drip" + stereo, "24.wav": "-c:a pcm_s24le -ar 96000" + surround, "32.wav": "-c:a pcm_s32le -ar 192000",
		"float.wav": "-c:a pcm_f32le -write_bext 1", "double.wav": "-c:a pcm_f64le -ar 22050", "rf64.wav": "-rf64 always", "mulaw.wav": "-c:a pcm_mulaw -ar 16000",
		"16.flac": "-sample_fmt s16 -ar 44100" + stereo, "24.flac": "-sample_fmt s32 -ar 88200" + surround,
		"cbr.mp3": "-ar 44100 -b:a 192k -metadata title=Drip -write_id3v1 1" + stereo, "vbr.mp3": "-q:a 2", "low.mp3": "-ar 22050 -b:a 64k", "mp3-named.wav": "-f mp3 -b:a 128k",
		"vorbis.ogg": "-c:a libvorbis -ar 44100" + stereo,
	}
	folder := saved(t, ways)
	for name := range ways {
		_, c, err := Read(t.Context(), filepath.Join(folder, name))
		if err != nil {
			t.Error(err)
			continue
		}
		if c.Bytes() != 2*len(c.samples) {
			t.Errorf("%s takes %d bytes for %d samples", name, c.Bytes(), len(c.samples))
		}
		played := soundtest.Render(NewPlayer(c, Playing{Pitch: 1}, 0).Fill, 1)[2400:21600]
		for i := range played {
			played[i] -= 0.5 * math.Sin(2*math.Pi*440*float64(2400+i)/soundtest.Rate)
		}
		if off := soundtest.Level(played); off > -32 || math.Abs(c.Seconds()-0.5) > 0.025 {
			t.Errorf("%s is %v, and is off by %.1f dB", name, c, off)
		}
	}
	for _, name := range []string{"16.WAV", "16.flac", "cbr.mp3", "vorbis.ogg"} {
		whole := must(os.ReadFile(filepath.Join(folder, name)))
		if _, err := decoded(t, whole[:len(whole)*2/3]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("two thirds of %s give %v", name, err)
		}
	}
	t.Setenv("PATH", "")
	if _, _, err := Read(t.Context(), filepath.Join(folder, "vorbis.ogg")); err == nil || !strings.Contains(err.Error(), "needs ffmpeg") {
		t.Errorf("with no ffmpeg, an Ogg file gives %v", err)
	}
}

func TestBadFilesAreRefusedWithTheirCause(t *testing.T) {
	for want, file := range map[string][]byte{
		"is empty": {}, "not a WAV, FLAC, MP3 or Ogg": []byte("<html>Not found</html>"), "no sound in it": soundtest.WAV(8000, 1, nil),
		"its rate is 100 Hz": soundtest.Sine(100, 10, 1, 1), "has 9 channels": soundtest.WAV(8000, 9, make([]float32, 9)),
		"has 0 channels": soundtest.WAV(8000, 0, make([]float32, 9)), "longer than 10m": soundtest.WAV(4000, 1, make([]float32, 4000*601)),
		"how its sound is stored": []byte("RIFF\x10\x00\x00\x00WAVEjunk\x00\x00\x00\x00"),
	} {
		if _, err := decoded(t, file); err == nil || !strings.HasPrefix(err.Error(), "a.wav ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	large := must(os.Create(filepath.Join(t.TempDir(), "large.wav")))
	defer large.Close()
	must(0, large.Truncate(MaxBytes+1))
	if _, _, err := Read(t.Context(), large.Name()); err == nil || !strings.Contains(err.Error(), "over 64 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAChunkOfAnOddSizeIsPassedWithOrWithoutItsPadding(t *testing.T) {
	file := soundtest.WAV(8000, 1, []float32{0.5, -0.5})
	for _, pad := range []string{"\x00", "x", ""} {
		c, err := decoded(t, slices.Concat(file[:12], []byte("note\x03\x00\x00\x00abc"+pad), file[12:]))
		if err != nil || !slices.Equal(c.samples, []int16{16384, -16384}) {
			t.Errorf("with %q it gives %v", pad, err)
		}
	}
}

func TestFloatsThatGoOverAreTurnedDown(t *testing.T) {
	c := must(decoded(t, soundtest.WAV(8000, 1, []float32{-4, 2, float32(math.NaN()), 1})))
	if !slices.Equal(c.samples, []int16{-32768, 16384, 0, 8192}) {
		t.Errorf("got %v", c.samples)
	}
}

func TestALoopNeverClicksAndASeamlessOneIsLeftAlone(t *testing.T) {
	whole, broken := must(decoded(t, soundtest.Sine(44100, 1000, 0.5, 0.1))), must(decoded(t, soundtest.Sine(44100, 102.5, 0.5, 0.1)))
	played := soundtest.Render(NewPlayer(whole, Playing{Pitch: 1.5, Loop: true}, 0).Fill, 0.5)
	for i := 2000; i < len(played); i++ {
		if off := played[i] - 0.5*math.Sin(2*math.Pi*1500*float64(i)/soundtest.Rate); math.Abs(off) > 1e-3 {
			t.Fatalf("sample %d is off by %g", i, off)
		}
	}
	for _, how := range []Playing{{Pitch: 1, Loop: true}, {Pitch: 0.7, Loop: true, Pause: 0.1}, {Pitch: 1}} {
		played := append(make([]float64, 50), soundtest.Render(NewPlayer(broken, how, 0.013).Fill, 0.5)...)
		if click := soundtest.Click(played); click > 0.01 || (len(played) > 20000) != how.Loop {
			t.Errorf("%+v lasts %d samples, and jumps by %g", how, len(played), click)
		}
		if how.Pause > 0 && soundtest.Peak(played[8000:10500]) > 1e-4 {
			t.Errorf("%+v makes no pause", how)
		}
	}
	p, buffer := NewPlayer(broken, Playing{Pitch: 1, Loop: true}, 0), make([]float64, 6000)
	if n := testing.AllocsPerRun(1, func() { p.Fill(buffer, buffer) }); n != 0 {
		t.Errorf("playing takes %g allocations", n)
	}
}

func TestOneCycleOfASawtoothLoopsAsASawtooth(t *testing.T) {
	cycle := make([]float32, 16)
	for i := range cycle {
		cycle[i] = float32(i)/8 - 1
	}
	c := must(decoded(t, soundtest.WAV(soundtest.Rate, 1, cycle)))
	for i, x := range soundtest.Render(NewPlayer(c, Playing{Pitch: 1, Loop: true}, 0).Fill, 0.1)[2400:] {
		if math.Abs(x-float64(cycle[i%len(cycle)])) > 1e-3 {
			t.Fatalf("sample %d is %g", i, x)
		}
	}
	if peak := soundtest.Peak(soundtest.Render(NewPlayer(c, Playing{Pitch: 4, Loop: true, Pause: 1e-5}, 0).Fill, 0.1)); peak > 4 {
		t.Errorf("with the least pause its peak is %g", peak)
	}
}

func TestWhatIsTooHighToPlayIsLeftOut(t *testing.T) {
	c := must(decoded(t, soundtest.Sine(96000, 40000, 0.5, 0.1)))
	if level := soundtest.Level(soundtest.Render(NewPlayer(c, Playing{Pitch: 1}, 0).Fill, 1)[1500:4000]); level > -70 {
		t.Errorf("40 kHz is heard at %.1f dB", level)
	}
}

func FuzzDecode(f *testing.F) {
	f.Setenv("PATH", "") // ffmpeg is not what is tried
	f.Add(soundtest.Sine(8000, 440, 0.5, 0.01))
	f.Add([]byte("fLaC\x80\x00\x00\x22\x00\x10\x00\x10\x00\x00\x00\x00\x00\x00\x0a\xc4\x40\xf0\x00\x00\x00\x10" + strings.Repeat("\x00", 16) + "\xff\xf8\x69\x08\x00\x0f"))
	f.Add([]byte("ID3\x04\x00\x00\x00\x00\x00\x00\xff\xfb\x10\xc4" + strings.Repeat("\x00", 100)))
	f.Fuzz(func(t *testing.T, file []byte) {
		if c, err := decode(context.Background(), string(file)); err == nil {
			if peak := soundtest.Peak(soundtest.Render(NewPlayer(c, Playing{Pitch: 4, Loop: true}, 0).Fill, 0.01)); !(peak < 8) {
				t.Errorf("the peak is %g", peak)
			}
		}
	})
}
