package video

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var size, red = image.Pt(64, 48), color.NRGBA{200, 30, 40, 255}

// colourAt is a flat red at the left, a ramp that stands still in the middle, and at the right a bar that changes and is clear in odd frames.
func colourAt(x, y, frame int, transparent bool) color.NRGBA {
	switch {
	case x < 16:
		return red
	case x < 56:
		return color.NRGBA{uint8(4 * x), uint8(5 * y), 90, 255}
	case transparent && frame%2 == 1:
		return color.NRGBA{}
	}
	return color.NRGBA{20, uint8(30 * frame), 250, 255}
}

// inFolderWithFrames moves to one that has seven.
func inFolderWithFrames(t *testing.T, transparent bool) (frames []string) {
	t.Chdir(t.TempDir())
	for frame := range 7 {
		picture, data := image.NewNRGBA(image.Rectangle{Max: size}), new(bytes.Buffer)
		for i := range size.X * size.Y {
			picture.SetNRGBA(i%size.X, i/size.X, colourAt(i%size.X, i/size.X, frame, transparent))
		}
		frames = append(frames, fmt.Sprint(frame, ".png"))
		if err := errors.Join(png.Encode(data, picture), os.WriteFile(frames[frame], data.Bytes(), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return frames
}

func join(t *testing.T, v Video, frames []string) {
	t.Helper()
	if err := errors.Join(v.Try(t.Context()), v.Join(t.Context(), frames, func(float64) {})); err != nil {
		t.Fatal(err)
	}
}

func TestAGIFLoopsKeepsTimeAndDoesNotFlicker(t *testing.T) {
	frames := inFolderWithFrames(t, true)
	t.Setenv("PATH", "")
	for rate, want := range map[float64]string{30: "[3 4 3 3 4 3 3]", 100: "[2 2 2]"} {
		join(t, Video{"a.GIF", size, rate, true}, frames)
		if g := must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile("a.GIF"))))); fmt.Sprint(g.Delay) != want || g.LoopCount != 0 {
			t.Errorf("at %g a second it has the delays %v, and loops %d times", rate, g.Delay, g.LoopCount)
		}
	}
	join(t, Video{"a.gif", size, 10, true}, frames)
	g, squares := must(gif.DecodeAll(bytes.NewReader(must(os.ReadFile("a.gif"))))), 0.0
	for frame, picture := range g.Image {
		for i := range size.X * size.Y {
			x, y := i%size.X, i/size.X
			got, want := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA), colourAt(x, y, frame, true)
			if got.A != want.A || x < 16 && got != red || x < 56 && picture.At(x, y) != g.Image[0].At(x, y) {
				t.Fatalf("frame %d has %v at %d,%d, for %v", frame, got, x, y, want)
			}
			squares += math.Pow(float64(got.R)-float64(want.R), 2) + math.Pow(float64(got.G)-float64(want.G), 2)
		}
	}
	if off := math.Sqrt(squares / float64(2*7*size.X*size.Y)); off > 5 || g.Disposal[0] != gif.DisposalBackground {
		t.Errorf("it is off by %g levels, and its disposal is %d", off, g.Disposal[0])
	}
}

func TestFfmpegsVideosHaveTheirFramesAndColours(t *testing.T) {
	for path, transparent := range map[string]bool{"-a b%d:c.mp4": false, "a.webm": false, "a.mov": true} {
		join(t, Video{path, size, 12.5, transparent}, inFolderWithFrames(t, transparent))
		tags := string(must(exec.Command("ffprobe", "-v", "error", "-show_streams", "file:"+path).Output()))
		for _, want := range []string{"color_space=bt709", "color_primaries=bt709", "color_transfer=bt709", "r_frame_rate=25/2"} {
			if !strings.Contains(tags, want) {
				t.Errorf("%s lacks %s", path, want)
			}
		}
		pixels := must(exec.Command("ffmpeg", "-v", "error", "-i", "file:"+path, "-f", "rawvideo", "-pix_fmt", "rgba", "-").Output())
		if len(pixels) != 7*4*size.X*size.Y {
			t.Fatalf("%s has %d bytes of pixels", path, len(pixels))
		}
		second := &image.NRGBA{Pix: pixels[4*size.X*size.Y:], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
		got := second.NRGBAAt(6, 20)
		if math.Abs(float64(got.R)-200)+math.Abs(float64(got.G)-30)+math.Abs(float64(got.B)-40) > 9 || (second.NRGBAAt(60, 20).A == 0) != transparent {
			t.Errorf("%s has %v for %v, and %v in the bar", path, got, red, second.NRGBAAt(60, 20))
		}
	}
}

func TestAFailureLeavesTheOldFile(t *testing.T) {
	frames := inFolderWithFrames(t, false)
	for _, path := range []string{"a.mp4", "a.gif"} {
		v, files := Video{path, size, 30, false}, len(must(os.ReadDir(".")))+1
		ctx, cancel := context.WithCancel(t.Context())
		if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
			t.Fatal(err)
		}
		lacking, cancelled := v.Join(ctx, append(frames[:3:3], "gone.png"), func(float64) {}), v.Join(ctx, frames, func(float64) { cancel() })
		if !errors.Is(lacking, os.ErrNotExist) || !errors.Is(cancelled, context.Canceled) || string(must(os.ReadFile(path))) != "old" || len(must(os.ReadDir("."))) != files {
			t.Errorf("%s: %v; %v; and the files are %v", path, lacking, cancelled, must(os.ReadDir(".")))
		}
		cancel()
	}
	t.Setenv("PATH", "")
	if err := (Video{"a.mp4", size, 30, false}).Try(t.Context()); err == nil || !strings.Contains(err.Error(), "needs ffmpeg") {
		t.Errorf("with no ffmpeg: %v", err)
	}
}
