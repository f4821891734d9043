package kit

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/input"
	"karst/render/gpu"
	"karst/render/gputest"
	"karst/render/ui"
)

const frameTime = time.Second / 60

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sample is a window that uses every widget, laid out like the editor.
type sample struct {
	*Context
	t        testing.TB
	device   *gpu.Device
	renderer *ui.Renderer
	target   *gpu.Target
	view     *ui.Texture

	centre image.Rectangle
	places map[string]box // of controls, by name

	tool, shape, swatch, look, steps int
	radius, exposure                 float32
	mirror, snap, asking             bool
	answer                           int
	name                             string
	tint                             color.NRGBA
	origin                           [3]int32
}

var viewColor = color.RGBA{52, 66, 78, 255}

func newSample(t testing.TB, o Options) *sample { return newSampleLaidOut(t, o, "") }

func newSampleLaidOut(t testing.TB, o Options, layout string) *sample {
	s := &sample{Context: New(o), t: t, device: gputest.Open(t), places: map[string]box{}, answer: Undecided,
		radius: 8, exposure: 1.5, steps: 3, mirror: true, swatch: 3, name: "Limestone", tint: rgb(0xb9a482), origin: [3]int32{-12, 40, 256}}
	t.Cleanup(s.Close)
	s.LoadLayout(layout)
	s.renderer = must(ui.New(s.device))
	s.renderer.Background = ColorChrome
	view := image.NewRGBA(image.Rect(0, 0, 500, 400))
	for i := range 500 * 400 {
		view.SetRGBA(i%500, i/500, viewColor)
	}
	s.view = s.renderer.Upload(view, ui.Sampling{Opaque: true})
	s.settle()
	return s
}

func (s *sample) mark(name string) { s.places[name] = itemBox() }

func (s *sample) build() {
	MenuBar(func() {
		Menu("File", func() {
			MenuItem("New", "Ctrl+N", false, true)
			MenuItem("Open…", "Ctrl+O", false, true)
			Menu("Open recent", func() { MenuItem("cave ##2 100%s.vox", "", false, true) })
			s.mark("recent")
			imgui.Separator()
			MenuItem("Save", "Ctrl+S", false, false)
			MenuItem("Save on exit", "", true, true)
			s.asking = MenuItem("Quit", "Ctrl+Q", false, true) || s.asking
			s.mark("quit")
		})
		s.mark("file")
		for _, title := range []string{"Edit", "View", "Help"} {
			Menu(title, func() { MenuItem("About", "", false, true) })
		}
	})
	StatusBar(func() {
		KeyCap("Shift")
		imgui.SameLine()
		Styled("Erase", Small, ColorMuted)
		Divider()
		Styled("1,204,311 voxels", Small, ColorMuted)
		imgui.SameLine()
		AlignRight(Px(120))
		Progress(0.6, 120)
	})
	ToolBar(s.tools)
	Rail(imgui.DirLeft, []int{1, 1}, func(group, _ int) {
		ToolButton([]Icon{icons.ImageCropFree, icons.ImageWBSunny}[group], false, Tip{Title: []string{"Select", "Sun"}[group]})
	})
	s.centre = Dock(Layout{LeftTop: []string{"Tool"}, RightTop: []string{"Materials", "Light"}, RightBottom: []string{"History"}})
	Backdrop(s.view.Ref(), s.centre, xy(1, 1))
	Overlay("view", xy(1, 0), func() { Segmented("look", &s.look, 0, Segment{Label: "Lit"}, Segment{Label: "Draft"}) })
	Panel("Tool", false, s.options)
	Panel("Materials", false, s.materials)
	Panel("Light", false, func() { Text("Sun") })
	Panel("History", false, func() {
		for i, icon := range []Icon{icons.FileFolderOpen, IconAdd, IconErase, icons.ImageBrush, IconAdd} {
			text := []string{"Open a cave with a very long name indeed.vox", "Add ##1 %s", "Erase", "Paint", "Add"}[i]
			ListEntry(i, Entry{Text: text, Detail: fmt.Sprint(317*(i+1), " voxels"), Icon: icon, Selected: i == 3, Dimmed: i > 3})
		}
	})
	if s.asking {
		s.answer = Dialog(DialogDesc{Title: "Save changes to “cavern”?", Message: "Your last 12 strokes will be lost if you don't save them.",
			Choices: []Choice{{Label: "Don't save", Emphasis: Danger}, {Label: "Cancel", Cancels: true}, {Label: "Save", Emphasis: Primary}}})
		s.asking = s.answer == Undecided
	}
}

func (s *sample) tools() {
	for i, icon := range []Icon{IconAdd, IconErase, icons.ImageBrush, icons.ImageColorize} {
		name := []string{"Add", "Erase", "Paint", "Pick"}[i]
		if ToolButton(icon, s.tool == i, Tip{name, "TRGI"[i : i+1], "Drag in the viewport. Hold Shift to swap adding and erasing."}) {
			s.tool = i
		}
		s.mark(name)
		imgui.SameLine()
	}
	Divider()
	ToolButton(icons.ContentUndo, false, Tip{Title: "Undo"})
	imgui.SameLine()
	imgui.BeginDisabled()
	ToolButton(icons.ContentRedo, false, Tip{Title: "Redo"})
	imgui.EndDisabled()
	Divider()
	InToolBar(func() {
		Segmented("camera", &s.look, 0, Segment{Label: "Orbit", Icon: icons.Action3DRotation}, Segment{Label: "Fly", Icon: icons.MapsFlight})
	})
}

func (s *sample) options() {
	if Section("Brush") {
		SegmentedRow("Shape", &s.shape, Segment{Label: "Sphere", Icon: IconSphere}, Segment{Label: "Box", Icon: IconCube})
		s.mark("shape")
		SliderRow("Radius", &s.radius, Range{Min: 1, Max: 64, Unit: "voxels", Log: true})
		s.mark("radius")
		IntSliderRow("Spacing", &s.steps, Range{Min: 0, Max: 10, Unit: "%"})
		CheckRow("Mirror", &s.mirror)
		s.mark("mirror")
		CheckRow("Snap to grid", &s.snap)
		Int3Row("Origin", &s.origin, -1000, 1000)
		s.mark("origin")
		IntRow("Seed", &s.origin[2], 0, 1000)
	}
	if Section("View") {
		ComboRow("Look", &s.look, "Cavern", "Daylight", "Neutral")
		s.mark("look")
		SliderRow("Exposure", &s.exposure, Range{Min: -4, Max: 4, Unit: "EV", Decimals: 1})
		ValueRow("Samples", "256")
		Checkbox("Show the grid", &s.snap)
		Hint("The picture sharpens while the camera is still.")
		Space(4)
		ButtonWith("Export…", icons.FileFileDownload, Primary, Fill)
		Button("Reset", Secondary)
		imgui.SameLine()
		Button("Delete", Danger)
	}
}

func (s *sample) materials() {
	for i, hex := range []uint32{0x6b655e, 0x8c8377, 0x3b3835, 0xb9a482, 0x7a5236, 0x4f6b3a, 0x2f5d6b, 0x62e0e8, 0xffb347, 0xc9483b, 0xe8e2d6} {
		if i%7 > 0 {
			imgui.SameLineV(0, Px(4))
		}
		var badge Icon
		if i == 7 || i == 8 {
			badge = icons.ImageWBSunny
		}
		if Swatch(fmt.Sprint(i), rgb(hex), badge, 30, s.swatch == i) {
			s.swatch = i
		}
	}
	if Section("Material") {
		TextRow("Name", &s.name, "Unnamed")
		s.mark("name")
		ColorRow("Colour", &s.tint)
		s.mark("colour")
	}
}

func (s *sample) frame(elapsed time.Duration) gpu.Ticket {
	s.Begin(elapsed)
	s.build()
	lists := s.End()
	c := must(s.device.Begin())
	if err := s.renderer.Draw(c, s.target, lists); err != nil {
		s.t.Fatal(err)
	}
	return must(c.Submit())
}

// settle runs frames until the interface asks for no more at once.
func (s *sample) settle() {
	for range 100 {
		s.frame(frameTime)
		if after, due := s.NextFrame(); !due || after > 0 {
			return
		}
	}
	s.t.Fatal("the interface never comes to rest")
}

// play gives a script's events all at once, as a slow frame would.
func (s *sample) play(format string, args ...any) {
	for _, f := range must(input.ParsePlayback(strings.NewReader(fmt.Sprintf(format, args...)))) {
		s.Feed(f.Events...)
	}
	s.settle()
}

// at gives the place a fraction of the way across a control, as a script writes it.
func (s *sample) at(name string, fraction float32) string {
	b := s.places[name]
	return fmt.Sprint(b.min.X+b.width()*fraction, b.centre().Y)
}

// picture draws a frame. With KARST_TEST_PICTURES set to a folder, it also saves it there to look at.
func (s *sample) picture(name string) *image.RGBA {
	s.target = must(s.device.NewTarget(s.size.X, s.size.Y))
	s.frame(frameTime)
	picture := must(s.target.Read())
	s.target.Release()
	s.target = nil
	if folder := os.Getenv("KARST_TEST_PICTURES"); folder != "" {
		file := must(os.Create(filepath.Join(folder, name+".png")))
		defer file.Close()
		if err := png.Encode(file, picture); err != nil {
			s.t.Fatal(err)
		}
	}
	return picture
}

func BenchmarkSampleWindow1600x900(b *testing.B) {
	b.Setenv("KARST_TEST_VALIDATE", "0")
	s := newSample(b, Options{Width: 1600, Height: 900})
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			s.Begin(frameTime)
			s.build()
			s.End()
		}
	})
	s.target = must(s.device.NewTarget(1600, 900))
	view := s.view.Image
	for _, viewport := range []string{"linear", "nearest", "none"} {
		s.view.Image, s.view.Nearest = view, viewport == "nearest"
		if viewport == "none" {
			s.view.Image = nil
		}
		draw := func() {
			if err := s.device.Wait(s.frame(frameTime)); err != nil {
				panic(err)
			}
		}
		draw()
		b.Run("viewport="+viewport, func(b *testing.B) {
			for b.Loop() {
				draw()
			}
		})
	}
}
