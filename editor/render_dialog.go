package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/render/look"
	"karst/render/offline"
	"karst/world"
)

// What the render dialog makes.
const (
	renderStill = iota
	renderTurntable
	renderPath
)

// renderState is the render dialog's choices, which are kept for the next time.
type renderState struct {
	stem                 string // the path without its extension
	format               int    // an index into offline.Extensions
	kind                 int
	camera               int   // 0 is the view, and then come the bookmarks
	stops                []int // of a path: indices of bookmarks, in order
	width, height        int32
	samples              int32
	denoise, transparent bool
	length, first, last  int32
	rate                 int32
	resume               bool

	checked string // the file that trouble and exists are about
	trouble error
	exists  bool
}

var renderSizes = []struct {
	name string
	image.Point
}{
	{"HD", image.Pt(1280, 720)}, {"Full HD", image.Pt(1920, 1080)}, {"4K", image.Pt(3840, 2160)},
	{"8K", image.Pt(7680, 4320)}, {"16K", image.Pt(15360, 8640)}, {"Square", image.Pt(2048, 2048)},
}

func (e *Editor) askRender() {
	x := &e.rendering
	if x.stem == "" {
		*x = renderState{
			stem: e.doc.beside(""), width: 1920, height: 1080, samples: int32(offline.DefaultSamples(e.device.Info())),
			denoise: true, length: 120, first: 1, last: 120,
		}
	}
	if cameras := len(e.doc.state.Cameras); x.camera > cameras || slices.ContainsFunc(x.stops, func(i int) bool { return i >= cameras }) {
		x.camera, x.stops = 0, nil
	}
	x.checked = ""
	e.ask(&dialog{
		title: "Render", width: 520, body: e.renderDialog, notice: e.renderNotice, blocked: func() bool { return e.renderObstacle() != "" },
		answers: []answer{dismiss("Cancel", nil), primary("Render", e.startRender)},
	})
}

// setPath takes the format from a path's extension, if it has one.
func (x *renderState) setPath(path string) {
	x.stem = path
	if i := slices.Index(offline.Extensions, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))); i >= 0 {
		x.stem, x.format = strings.TrimSuffix(path, filepath.Ext(path)), i
	}
}

func (x *renderState) path() string {
	return strings.TrimSpace(x.stem) + "." + offline.Extensions[x.format]
}

func (x *renderState) firstFile() string {
	if x.kind == renderStill {
		return x.path()
	}
	return offline.FramePath(x.path(), int(x.first))
}

func (e *Editor) renderDialog() {
	x := &e.rendering
	kit.SegmentedRow("Make", &x.kind, kit.Segment{Label: "Picture"},
		kit.Segment{Label: "Turntable", Tip: kit.Tip{Help: "Numbered frames of one turn about the camera's target."}},
		kit.Segment{Label: "Camera path", Tip: kit.Tip{Help: "Numbered frames of a flight through the cameras, with the looks they carry."}})
	e.renderCameraRows()
	if x.kind != renderStill {
		x.frameRows()
	}
	x.sizeRows(e.scene.area.Size())
	kit.IntRow("Samples", &x.samples, 1, 1<<20)
	tipped("Samples", "For each pixel. Four times as many halve the noise.")
	kit.CheckRow("Denoise", &x.denoise)
	tipped("Denoise", "As the viewport does. Without it the picture is exact, and needs many more samples.")
	kit.CheckRow("Transparent", &x.transparent)
	tipped("Transparent", "Leave out the sky behind the world. It still gives its light.")
	radiance := kit.Tip{Help: "Linear radiance in floats, before exposure and grade."}
	kit.SegmentedRow("Format", &x.format, kit.Segment{Label: "PNG", Tip: kit.Tip{Help: "As it is displayed."}},
		kit.Segment{Label: "EXR", Tip: radiance}, kit.Segment{Label: "PFM", Tip: radiance})
	kit.Narrowed(30, func() {
		if stem := x.stem; kit.TextRow("File", &stem, "Where to write it") {
			x.setPath(stem)
		}
	})
	imgui.SetCursorPosX(imgui.CursorPosX() + kit.Px(4))
	if kit.IconButton(icons.FileFolderOpen, false, kit.Tip{Title: "Choose the file"}) {
		e.askFile(FileQuestion{SaveFile, "Render", x.path(), "Pictures", offline.Extensions}, x.setPath)
	}
}

// renderNotice says why Render is refused, or what it writes.
func (e *Editor) renderNotice() kit.Notice {
	x := &e.rendering
	summary, ink := "It writes "+filepath.Base(x.firstFile()), kit.ColorMuted
	if x.kind != renderStill {
		summary += " to " + filepath.Base(offline.FramePath(x.path(), int(x.last)))
	}
	if obstacle := e.renderObstacle(); obstacle != "" {
		summary, ink = obstacle, kit.ColorDanger
	} else if x.trouble != nil {
		summary, ink = refusal(x.trouble), kit.ColorDanger
	} else if x.exists && (x.kind == renderStill || !x.resume) {
		summary, ink = summary+", in place of what is there.", kit.ColorAccent
	} else {
		summary += ". You can go on working meanwhile."
	}
	return kit.Notice{Text: summary, Ink: ink}
}

func (e *Editor) renderCameraRows() {
	x, names := &e.rendering, []string{"This view"}
	for _, c := range e.doc.state.Cameras {
		names = append(names, cmp.Or(c.Name, "Unnamed"))
	}
	if x.kind != renderPath {
		kit.ComboRow("Camera", &x.camera, names...)
		return
	}
	var route []string
	for _, stop := range x.stops {
		route = append(route, names[stop+1])
	}
	kit.Row("Through")
	kit.Picker("through", cmp.Or(strings.Join(route, " › "), "Choose cameras"), noChip, imgui.ContentRegionAvail().X, func() bool {
		kit.Styled("Click the cameras in the order of the flight.", kit.Small, kit.ColorMuted)
		for i, name := range names[1:] {
			entry, place := kit.Entry{Text: name}, slices.Index(x.stops, i)
			if place >= 0 {
				entry.Selected, entry.Detail = true, fmt.Sprint(place+1)
			}
			if clicked := kit.ListEntry(i, entry); clicked && place >= 0 {
				x.stops = slices.Delete(x.stops, place, place+1)
			} else if clicked {
				x.stops = append(x.stops, i)
			}
		}
		return false
	})
}

func (x *renderState) frameRows() {
	if whole := x.last == x.length; kit.IntRow("Frames", &x.length, 2, offline.MaxFrames) && whole {
		x.last = x.length
	}
	tipped("Frames", "The length of the whole film.")
	kit.IntPairRow("From, to", &x.first, &x.last, 1, x.length)
	tipped("From, to", "The frames to make now. Other machines can make the rest.")
	kit.IntRow("Frames a second", &x.rate, 0, offline.MaxRate)
	tipped("Frames a second", "Lets time run, so that rain falls and clouds drift. At 0 it stands still, and a turntable loops exactly.")
	kit.CheckRow("Resume", &x.resume)
	tipped("Resume", "Leave alone the frames whose files exist.")
}

func (x *renderState) sizeRows(viewport image.Point) {
	sizes, names := []image.Point{viewport}, []string{"The viewport's"}
	for _, s := range renderSizes {
		sizes, names = append(sizes, s.Point), append(names, s.name)
	}
	chosen := slices.Index(sizes, image.Pt(int(x.width), int(x.height)))
	if chosen < 0 {
		chosen, names = len(names), append(names, "Custom")
	}
	if kit.ComboRow("Size", &chosen, names...) && chosen < len(sizes) {
		x.width, x.height = int32(sizes[chosen].X), int32(sizes[chosen].Y)
	}
	kit.IntPairRow("Pixels", &x.width, &x.height, 1, offline.MaxSide)
	tipped("Pixels", "Across and down. The height spans the viewport's, so another shape shows more or less at the sides.")
}

// renderObstacle says why the dialog's choices cannot be rendered, or is "".
func (e *Editor) renderObstacle() string {
	x := &e.rendering
	if path := x.firstFile(); path != x.checked {
		_, missing := os.Stat(path)
		x.checked, x.exists, x.trouble = path, missing == nil, e.guard().Check(path)
	}
	switch {
	case strings.TrimSpace(x.stem) == "":
		return "It needs a file."
	case x.kind == renderPath && len(e.doc.state.Cameras) < 2:
		return "A path needs two cameras or more. " + e.tip("view.bookmark").Shortcut + " keeps a view as one."
	case x.kind == renderPath && len(x.stops) < 2:
		return "Choose two cameras or more."
	}
	if _, _, err := e.renderChoices(); err != nil {
		return sentence(strings.Replace(err.Error(), x.path()+": ", "", 1))
	}
	if x.trouble != nil && conflictsOf(x.trouble) == nil {
		return refusal(x.trouble)
	}
	return ""
}

// renderChoices returns what the dialog describes. The film is nil for a single picture.
func (e *Editor) renderChoices() (p offline.Picture, film *offline.Film, err error) {
	x, state := &e.rendering, &e.doc.state
	cameras := []world.Camera{e.scene.rig.Camera()}
	p = offline.Picture{Samples: int(x.samples), Denoise: x.denoise, Transparent: x.transparent}
	p.World, p.Width, p.Height = e.doc.shown(), int(x.width), int(x.height)
	switch {
	case x.kind == renderPath:
		cameras = nil
		for _, stop := range x.stops {
			cameras = append(cameras, state.Cameras[stop])
		}
	case x.camera > 0:
		cameras[0] = state.Cameras[x.camera-1]
	default:
		p.Parallel, p.Cut = e.scene.rig.Parallel, e.scene.cut
	}
	var keys []offline.Key
	for _, c := range cameras {
		l, err := state.LookFrom(c)
		if err != nil {
			return p, nil, err
		}
		l.Quality = look.Default().Quality
		keys = append(keys, offline.Key{Camera: c, Look: l})
	}
	if p.Camera, p.Look = keys[0].Camera, keys[0].Look; x.kind != renderStill {
		film = &offline.Film{Keys: keys, Length: int(x.length), First: int(x.first), Last: int(x.last), Rate: float64(x.rate), Resume: x.resume}
		err = film.Check()
	}
	return p, film, cmp.Or(err, p.Check(x.path()), p.World.Err())
}

const renderLabel = "Rendering"

// renderJob returns a render that is under way, or nil.
func (e *Editor) renderJob() *job {
	if i := slices.IndexFunc(e.jobs, func(j *job) bool { return j.label == renderLabel && !j.stopped }); i >= 0 {
		return e.jobs[i]
	}
	return nil
}

func (e *Editor) startRender() {
	p, film, err := e.renderChoices()
	if e.failed(err) {
		return
	}
	path, guard := e.rendering.path(), e.guard()
	outputs := []string{path}
	if film != nil {
		outputs = film.Paths(path)
	}
	start := func() { e.render(p, film, path) }
	e.attempt("Checking the render's files", clickPatience, func(ctx context.Context, _ func(float64)) func() {
		err := guard.Check(outputs...)
		return func() {
			if ctx.Err() == nil && !e.asksToReplace(err, start) && !e.failed(err) {
				start()
			}
		}
	})
}

func (e *Editor) render(p offline.Picture, film *offline.Film, path string) {
	name, aside := filepath.Base(path), e.aside()
	e.startJob(renderLabel, func(ctx context.Context, report func(float64)) func() {
		frames, reduced := 0, false
		err := aside(func(r *render.Renderer) (err error) {
			studio := offline.Studio{Renderer: r, Progress: report}
			if film == nil {
				err = studio.Write(ctx, p, path)
			} else {
				frames, err = studio.WriteFilm(ctx, p, *film, path)
				name = counted(frames, "frame") + " in " + filepath.Dir(path)
			}
			reduced = studio.Metrics.Stream.Reduced
			return err
		})
		return func() {
			switch {
			case errors.Is(err, context.Canceled) && frames > 0:
				e.kit.Toast(kit.Info, "The render was cancelled after "+name+".")
			case errors.Is(err, context.Canceled):
				e.kit.Toast(kit.Info, "The render was cancelled.")
			case err != nil:
				e.tell("The render failed", sentence(err.Error()))
			case reduced:
				e.kit.Toast(kit.Warning, "Rendered "+name+". GPU memory was short, so the distance is coarser.")
			default:
				e.kit.Toast(kit.Success, "Rendered "+name+".")
			}
		}
	})
}
