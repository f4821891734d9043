package pictures

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/internal/video"
	"karst/render/offline"
	"karst/scene"
)

// What the render dialog makes.
const (
	renderStill = iota
	renderTurntable
	renderPath
	renderAnimation
)

// choices is the render dialog's, which are kept for the next time.
type choices struct {
	Stem                 string // the path without its extension
	format               int    // an index into offline.Extensions
	sixteen              bool   // bits, where the format has the choice
	passes               offline.PassSet
	reach                int32 // of occlusion, in voxels
	kind                 int
	camera               scene.ID   // 0 is the view
	stops                []scene.ID // the cameras of a path, in order
	width, height        int32
	samples              int32
	denoise, transparent bool
	length, first, last  int32
	rate                 int32
	resume               bool
	allRound             bool // the height is a panorama's
	animated, plays      bool // the document has an animation; a turntable or a path plays it
	more                 bool // the rarer choices show
	filmChoices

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

func (e *Pictures) askRender() {
	x := &e.choices
	if x.Stem == "" {
		*x = choices{
			Stem: e.Doc.Beside(""), samples: int32(offline.DefaultSamples(e.Stage.Picture.Device())),
			denoise: true, length: offline.UsualLength, first: 1, last: offline.UsualLength, plays: true, reach: offline.UsualOcclusionReach,
		}
		x.video = usualVideo()
	}
	x.width, x.height = e.Stage.Guide.Size[0], e.Stage.Guide.Size[1]
	gone := func(id scene.ID) bool { return e.Doc.Shown().Objects.Get(id) == nil }
	x.stops = slices.DeleteFunc(x.stops, gone)
	e.suggestStops()
	if gone(x.camera) {
		x.camera = 0
	}
	x.videoChecked = video.Video{}
	x.checked, x.animated = "", e.Doc.Shown().Frames() > 1
	if x.kind == renderAnimation && !x.animated {
		x.kind = renderStill
	} else if x.kind == renderAnimation {
		e.fitAnimation()
	}
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Render", Width: 560, Body: e.renderDialog, Notice: e.renderNotice, Blocked: func() bool { return e.renderObstacle() != "" },
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Render", e.startRender)},
	})
}

// suggestStops has a path go through the cameras that are chosen or, until it has a way of its own, through all.
func (e *Pictures) suggestStops() {
	all := e.Doc.Shown().Objects
	chosen := slices.DeleteFunc(slices.Clone(e.Selection.Objects()), func(id scene.ID) bool { return all.Get(id).Kind != scene.Camera })
	if len(chosen) >= 2 {
		e.stops = chosen
	} else if len(e.stops) < 2 {
		e.stops = nil
		for o := range all.OfKind(scene.Camera) {
			e.stops = append(e.stops, o.ID)
		}
	}
}

// setPath takes the format from a path's extension, if it has one.
func (x *choices) setPath(path string) {
	x.Stem = path
	if i := slices.Index(offline.Extensions, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))); i >= 0 {
		if x.Stem, x.format = strings.TrimSuffix(path, filepath.Ext(path)), i; x.kind != renderStill {
			x.video = nil
		}
	} else if f := video.FormatOf(path); f != nil && x.kind != renderStill {
		x.Stem, x.video = strings.TrimSuffix(path, filepath.Ext(path)), f
	}
}

func (x *choices) path() string {
	if x.makesVideo() {
		return strings.TrimSpace(x.Stem) + "." + x.video.Extension
	}
	return strings.TrimSpace(x.Stem) + "." + offline.Extensions[x.format]
}

func (x *choices) firstFile() string {
	if x.kind == renderStill || x.makesVideo() {
		return x.path()
	}
	return offline.FramePath(x.path(), int(x.first))
}

func (e *Pictures) renderDialog() {
	x := &e.choices
	kinds := []kit.Segment{{Label: "Picture"},
		{Label: "Turntable", Tip: kit.Tip{Help: "A film of one turn about the camera's target."}},
		{Label: "Camera path", Tip: kit.Tip{Help: "A film of a flight through the cameras, with the looks they carry."}}}
	if x.animated {
		kinds[renderPath].Label = "Path"
		kinds = append(kinds, kit.Segment{Label: "Animation", Tip: kit.Tip{Help: "A film of the timeline. A camera that has keys is followed."}})
	}
	was := [2]int{x.kind, int(x.rate)}
	kit.SegmentedRow("Make", &x.kind, kinds...)
	e.renderCameraRows()
	x.sizeRows(e.Stage.Area.Size())
	e.shareSize()
	if x.kind == renderStill {
		x.backgroundRow()
	} else {
		x.lengthRow()
		x.videoRow()
	}
	e.fileRow()
	if kit.Fold("More options", &x.more) {
		x.moreRows()
	}
	if was != [2]int{x.kind, int(x.rate)} && x.animated && x.kind != renderStill && (x.kind == renderAnimation || was[0] == renderAnimation) {
		e.fitAnimation()
	}
}

func (x *choices) backgroundRow() {
	kit.SwitchRow("Background", &x.transparent, kit.Explained("As in the view", "", "The sky or the backdrop of the look."),
		kit.Explained("Transparent", "", "Leave out the sky behind the world. It still gives its light, and shadows on the ground stay."))
}

func (x *choices) moreRows() {
	kit.IntRow("Samples", &x.samples, 1, 1<<20)
	kit.Tipped("Samples", "The paths of light for each pixel. Four times as many halve the noise, and take four times as long.")
	if x.kind != renderStill {
		x.filmSwitches()
		x.frameRows()
		x.backgroundRow()
	}
	kit.CheckRow("Denoise", &x.denoise)
	kit.Tipped("Denoise", "As the viewport does. Without it the picture is exact, and needs many more samples.")
	if !x.makesVideo() {
		x.formatRow()
		x.passRows()
	}
}

func (e *Pictures) fileRow() {
	x := &e.choices
	kit.Narrowed(30, func() {
		if stem := x.Stem; kit.TextRow("File", &stem, "Where to write it") {
			x.setPath(stem)
		}
	})
	imgui.SetCursorPosX(imgui.CursorPosX() + kit.Px(4))
	if kit.IconButton(icons.FileFolderOpen, false, kit.Tip{Title: "Choose the file"}) {
		e.Dialogs.AskFile(shell.FileQuestion{Purpose: shell.SaveFile, Title: "Render", Suggestion: x.path(), Kind: "Pictures", Extensions: x.fileKinds()}, x.setPath)
	}
}

type option struct {
	label, help string
	on          *bool
}

// switchesRow has several side by side, so that the dialog of a film fits a small screen.
func switchesRow(label string, options ...option) {
	kit.Row(label)
	for i, o := range options {
		if i > 0 {
			imgui.SameLineV(0, kit.Px(14))
		}
		kit.Checkbox(o.label, o.on)
		kit.Tipped(o.label, o.help)
	}
}

// fitAnimation makes the film as long as the animation or, if the camera has a way to go too, as some loops of it.
func (e *Pictures) fitAnimation() {
	x, least := &e.choices, offline.UsualLength
	if x.kind == renderAnimation {
		least = 1
	}
	x.length = int32(max((&offline.Animation{Document: e.Doc.Shown()}).Length(float64(x.rate), least), 2))
	x.first, x.last = 1, x.length
}

// renderNotice says why Render is refused, or what it writes.
func (e *Pictures) renderNotice() kit.Notice {
	x := &e.choices
	summary, ink := "It writes "+filepath.Base(x.firstFile()), kit.ColorMuted
	obstacle := e.renderObstacle()
	if x.makesVideo() {
		summary += x.videoSummary()
	} else if x.kind != renderStill {
		summary += " to " + filepath.Base(offline.FramePath(x.path(), int(x.last))) + x.passSummary()
	} else {
		summary += x.passSummary()
	}
	if obstacle != "" {
		summary, ink = obstacle, kit.ColorDanger
	} else if x.trouble != nil {
		summary, ink = guard.Refusal(x.trouble), kit.ColorDanger
	} else if x.exists && (x.kind == renderStill || x.makesVideo() || !x.resume) {
		summary, ink = summary+", in place of what is there.", kit.ColorAccent
	} else if x.exists {
		summary, ink = summary+", in place of any frames with other settings.", kit.ColorAccent
	} else {
		summary += "."
	}
	return kit.Notice{Text: summary, Ink: ink}
}

func (e *Pictures) renderCameraRows() {
	x, ids, names := &e.choices, []scene.ID{0}, []string{"This view"}
	for o := range e.Doc.Shown().Objects.OfKind(scene.Camera) {
		ids, names = append(ids, o.ID), append(names, cmp.Or(o.Name, "Unnamed"))
	}
	if x.kind != renderPath {
		if chosen := max(slices.Index(ids, x.camera), 0); kit.ComboRow("Camera", &chosen, names...) {
			x.camera = ids[chosen]
		}
		return
	}
	var route []string
	for _, stop := range x.stops {
		route = append(route, names[max(slices.Index(ids, stop), 0)])
	}
	kit.Row("Through")
	kit.Picker("through", cmp.Or(strings.Join(route, " › "), "Choose cameras"), kit.NoChip, imgui.ContentRegionAvail().X, func() bool {
		kit.Styled("Click the cameras in the order of the flight.", kit.Small, kit.ColorMuted)
		for i, id := range ids[1:] {
			entry, place := kit.Entry{Text: names[i+1]}, slices.Index(x.stops, id)
			if place >= 0 {
				entry.Selected, entry.Detail = true, fmt.Sprint(place+1)
			}
			if clicked := kit.ListEntry(i, entry); clicked && place >= 0 {
				x.stops = slices.Delete(x.stops, place, place+1)
			} else if clicked {
				x.stops = append(x.stops, id)
			}
		}
		return false
	})
}

func (x *choices) lengthRow() {
	if whole := x.last == x.length; kit.IntRow("Frames", &x.length, 2, offline.MaxFrames) && whole {
		x.last = x.length
	}
	kit.Tipped("Frames", "The length of the whole film.")
}

func (x *choices) frameRows() {
	kit.IntPairRow("From, to", &x.first, &x.last, 1, x.length)
	kit.Tipped("From, to", "The frames to make now. Other machines can make the rest.")
	kit.OptionalIntRow("Frames a second", &x.rate, offline.MaxRate, "a picture for each frame")
	kit.Tipped("Frames a second", "Lets time run, so that rain falls and clouds drift. At 0 it stands still, a turntable loops exactly, and an animation has a picture for each frame. A video then plays 30 a second, or the animation's own.")
}

func (x *choices) sizeRows(viewport image.Point) {
	sizes, names := []image.Point{viewport}, []string{"The viewport's"}
	for _, s := range renderSizes {
		sizes, names = append(sizes, s.Point), append(names, s.name)
	}
	if chosen, changed := kit.PresetRow("Size", slices.Index(sizes, image.Pt(int(x.width), int(x.height))), names...); changed {
		x.width, x.height = int32(sizes[chosen].X), int32(sizes[chosen].Y)
	}
	kit.IntPairRow("Pixels", &x.width, &x.height, 1, offline.MaxSide)
	kit.Tipped("Pixels", "Across and down. The height spans the viewport's, so another shape shows more or less at the sides.")
}

// renderObstacle says why the dialog's choices cannot be rendered, or is "".
func (e *Pictures) renderObstacle() string {
	x := &e.choices
	if path := x.firstFile(); path != x.checked {
		_, missing := os.Stat(path)
		x.checked, x.exists, x.trouble = path, missing == nil, guard.Of(e.Env).Check(path)
	}
	switch {
	case strings.TrimSpace(x.Stem) == "":
		return "It needs a file."
	case x.kind == renderPath && e.Doc.Shown().Objects.Count(scene.Camera) < 2:
		return "A path needs two cameras or more. " + e.Actions.Key("view.bookmark") + " keeps a view as one."
	case x.kind == renderPath && len(x.stops) < 2:
		return "Choose two cameras or more."
	}
	if _, _, err := e.renderChoices(); err != nil {
		return words.Sentence(strings.Replace(err.Error(), x.path()+": ", "", 1))
	}
	if x.trouble != nil && guard.Conflicts(x.trouble) == nil {
		return guard.Refusal(x.trouble)
	}
	return ""
}
