package ui

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/render/gpu"
	"karst/render/gputest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func xy(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

type canvas struct {
	*Renderer
	target *gpu.Target
}

func newCanvas(t testing.TB, width, height int) canvas {
	context := imgui.CreateContext()
	t.Cleanup(func() { imgui.DestroyContextV(context) })
	io := imgui.CurrentIO()
	io.CData.IniFilename = nil
	io.SetDisplaySize(xy(float32(width), float32(height)))
	Declare(io)
	return onNewDevice(t, width, height)
}

func onNewDevice(t testing.TB, width, height int) canvas {
	d := gputest.Open(t)
	r := must(New(d))
	t.Cleanup(r.Close)
	return canvas{r, must(d.NewTarget(width, height))}
}

func (v canvas) submit() gpu.Ticket {
	c := must(v.device.Begin())
	if err := v.Draw(c, v.target, imgui.CurrentDrawData()); err != nil {
		panic(err)
	}
	return must(c.Submit())
}

func (v canvas) frame(build func(*imgui.DrawList)) *image.RGBA {
	imgui.NewFrame()
	build(imgui.BackgroundDrawList())
	imgui.Render()
	v.submit()
	return must(v.target.Read())
}

func near(a, b color.RGBA) bool {
	within := func(x, y uint8) bool { return max(x, y)-min(x, y) <= 1 }
	return within(a.R, b.R) && within(a.G, b.G) && within(a.B, b.B)
}

func expect(t *testing.T, got *image.RGBA, want map[image.Point]color.RGBA) {
	t.Helper()
	for p, w := range want {
		if g := got.RGBAAt(p.X, p.Y); !near(g, w) {
			t.Errorf("pixel %v is %v, want %v", p, g, w)
		}
	}
}

func expectSame(t *testing.T, got, want *image.RGBA) {
	t.Helper()
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			if g, w := got.RGBAAt(x, y), want.RGBAAt(x, y); !near(g, w) {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, g, w)
			}
		}
	}
}

func TestColoursBlendingAndClipping(t *testing.T) {
	v := newCanvas(t, 300, 200)
	v.Background = color.NRGBA{10, 20, 30, 255}
	expect(t, v.frame(func(list *imgui.DrawList) {
		list.AddRectFilled(xy(0, 0), xy(100, 100), 0xff3264c8)
		list.AddRectFilled(xy(50, 50), xy(150, 150), 0x33ffffff)
		list.PushClipRect(xy(200, 0), xy(210, 10))
		list.AddRectFilled(xy(0, 0), xy(300, 200), 0xff00ff00)
		list.PopClipRect()
	}), map[image.Point]color.RGBA{
		{0, 0}: {R: 200, G: 100, B: 50}, {100, 0}: {R: 10, G: 20, B: 30},
		{99, 99}: {R: 211, G: 131, B: 91}, {149, 149}: {R: 59, G: 67, B: 75}, // a fifth of the way to white
		{209, 9}: {G: 255}, {210, 9}: {R: 10, G: 20, B: 30},
	})
}

func TestTextures(t *testing.T) {
	v := newCanvas(t, 100, 40)
	source := image.NewNRGBA(image.Rect(5, 5, 7, 6))
	copy(source.Pix, []byte{200, 0, 0, 255, 0, 0, 100, 51})
	var textures []*Texture
	for _, s := range []Sampling{{Nearest: true}, {Nearest: true, Opaque: true}, {Opaque: true}, {}} {
		textures = append(textures, v.Upload(source, s))
	}
	expect(t, v.frame(func(list *imgui.DrawList) {
		for i, texture := range textures {
			list.AddImage(texture.Ref(), xy(0.5, 10*float32(i)), xy(100.5, 10*float32(i+1)))
		}
		textures[3].Release()
	}), map[image.Point]color.RGBA{
		{49, 5}: {R: 200}, {51, 5}: {B: 20}, {51, 15}: {B: 100}, {50, 25}: {R: 100, B: 50}, {10, 35}: {},
	})
}

func TestAtlasGrowsAndSurvivesANewDevice(t *testing.T) {
	v := newCanvas(t, 200, 100)
	text := func(list *imgui.DrawList) { list.AddTextVec2(xy(4, 4), 0xffffffff, "Karst") }
	first := v.frame(text)
	before := imgui.CurrentIO().Fonts().TexData().UniqueID()
	for _, side := range []int{8, 700} { // an update, then a new texture
		mask := image.NewAlpha(image.Rect(0, 0, side, side))
		for i := range mask.Pix {
			mask.Pix[i] = 102
		}
		expect(t, v.frame(func(list *imgui.DrawList) {
			id, _ := AddToAtlas(mask)
			atlas, place := imgui.CurrentIO().Fonts(), imgui.NewFontAtlasRect()
			defer place.Destroy()
			atlas.CustomRect(id, place)
			list.AddImageV(atlas.TexRef(), xy(0, 0), xy(8, 8), place.Uv0(), place.Uv1(), 0xff0000ff)
		}), map[image.Point]color.RGBA{{4, 4}: {R: 102}})
	}
	if imgui.CurrentIO().Fonts().TexData().UniqueID() == before {
		t.Fatal("the atlas did not grow")
	}
	for range 3 {
		expectSame(t, v.frame(text), first)
	}
	if len(v.textures) != 1 {
		t.Errorf("%d textures are held, want the one atlas", len(v.textures))
	}
	expectSame(t, onNewDevice(t, 200, 100).frame(text), first)
}

func TestMoreVerticesThanAnIndexReaches(t *testing.T) {
	expect(t, newCanvas(t, 200, 100).frame(func(list *imgui.DrawList) {
		for i := range uint32(200 * 100) {
			x, y := i%200, i/200
			list.AddRectFilled(xy(float32(x), float32(y)), xy(float32(x+1), float32(y+1)), 0xff000000|y<<8|x)
		}
	}), map[image.Point]color.RGBA{{3, 2}: {R: 3, G: 2}, {199, 99}: {R: 199, G: 99}})
}

// editorLike gives a frame of two full panels beside a viewport of half resolution.
func editorLike(v canvas, s Sampling) func(*imgui.DrawList) {
	size := v.target.Size()
	w, h := float32(size.X), float32(size.Y)
	view := image.NewRGBA(image.Rect(0, 0, size.X/3, size.Y/2))
	for i := range view.Pix {
		view.Pix[i] = byte(i*i>>9) | byte(i&3/3*255)
	}
	texture := v.Upload(view, s)
	imgui.PushStyleColorU32(imgui.ColWindowBg, 0xff282828)
	return func(list *imgui.DrawList) {
		list.AddImage(texture.Ref(), xy(w/6, 0), xy(w*5/6, h))
		list.AddRectFilledV(xy(w/4, 10), xy(w/2, 90), 0x80402010, 6, 0)
		for _, x := range []float32{0, w * 5 / 6} {
			imgui.SetNextWindowPos(xy(x, 0))
			imgui.SetNextWindowSize(xy(w/6, h))
			imgui.Begin(fmt.Sprint("Panel ", x))
			for i := range 40 {
				value := float32(i)
				imgui.SliderFloat(fmt.Sprint("Setting ", i), &value, 0, 40)
			}
			imgui.End()
		}
	}
}

func TestCheapStylesGiveTheSamePixels(t *testing.T) {
	v := newCanvas(t, 900, 400)
	build := editorLike(v, Sampling{Opaque: true})
	v.frame(build)
	fast := v.frame(build)
	if n := testing.AllocsPerRun(2*gpu.InFlight, func() { v.submit() }); n > 1 { // cimgui-go's wrapper of the draw data
		t.Errorf("%v allocations a frame", n)
	}
	v.plain = true
	expectSame(t, fast, v.frame(build))
}

func BenchmarkWindow1600x900(b *testing.B) {
	b.Setenv("KARST_TEST_VALIDATE", "0")
	for _, name := range []string{"plain", "linear", "nearest"} {
		b.Run(name, func(b *testing.B) {
			v := newCanvas(b, 1600, 900)
			v.plain = name == "plain"
			build := editorLike(v, Sampling{Opaque: true, Nearest: name == "nearest"})
			v.frame(build)
			v.frame(build)
			for b.Loop() {
				if err := v.device.Wait(v.submit()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
