package notes

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

const (
	mostPins  = 48  // the nearest get one, and a ray to see whether rock hides them
	cardWidth = 210 // units
	stem      = 26  // units from a place up to its card
)

// pins is the notes in one picture, nearest first.
type pins struct {
	of  pinned
	all []pin
}

type pinned struct {
	objects scene.Objects
	world   *world.World
	lens    render.Lens
	sight   world.Sight
	area    image.Rectangle
}

type pin struct {
	*scene.Object
	at       imgui.Vec2
	distance float64 // voxels
	behind   bool    // rock hides its place
}

func (e *notes) inPicture() []pin {
	d := e.objects.Ahead()
	now := pinned{d.Objects, e.Doc.World(), e.Stage.Lens(), e.Stage.Sight(), e.Stage.Area}
	if e.pins.of == now {
		return e.pins.all
	}
	var all []pin
	for p := range d.Objects.Shown(scene.Note) {
		if at, ahead := e.Stage.PixelOf(p.InWorld.At); ahead && e.Stage.Contains(at) && objects.InSight(d, p) {
			all = append(all, pin{Object: p.Object, at: at, distance: e.Stage.Sightline(at).From.Sub(p.InWorld.At).Len()})
		}
	}
	slices.SortFunc(all, func(a, b pin) int { return cmp.Compare(a.distance, b.distance) })
	all = all[:min(len(all), mostPins)]
	for i, p := range all {
		const slack = 4 // voxels, and more far off, where a ray grazes the ground that the note is on
		if !now.sight.XRay {
			pick, ok := e.Stage.Pick(e.Doc.View(), p.at)
			all[i].behind = ok && !pick.Ground && float64(pick.Distance) < 0.92*p.distance-slack
		}
	}
	e.pins = pins{now, all}
	return all
}

// drawPins gives a card to the chosen note, and then to each that is open and in sight, if that covers no other.
func (e *notes) drawPins() {
	if !e.shown || e.Stage.Picture.Bare || len(e.all()) == 0 {
		return
	}
	list, end := e.Stage.Canvas()
	defer end()
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	all, chosen := slices.Clone(e.inPicture()), e.chosen()
	if i := slices.IndexFunc(all, func(p pin) bool { return p.Object == chosen }); i > 0 {
		all[0], all[i] = all[i], all[0]
	}
	var cards []card
	for _, p := range all {
		if p.Object == chosen || !p.behind && !isDone(p.Object) {
			if c, fits := e.cardOf(p, p.Object == chosen, cards); fits {
				cards = append(cards, c)
				continue
			}
		}
		drawPin(list, p)
	}
	for _, c := range slices.Backward(cards) {
		c.draw(list)
	}
}

func drawPin(list *imgui.DrawList, p pin) {
	icon, ink := symbolOf(p.Object)
	strength := map[bool]float64{true: 0.45, false: 1}[p.behind]
	list.AddCircleFilled(p.at, kit.Px(9), kit.Pack(kit.Faded(kit.ColorChrome, strength)))
	kit.DrawIcon(list, icon, p.at, 12, kit.Faded(ink, strength))
}

// A card is a pin's text.
type card struct {
	pin
	box    image.Rectangle
	lines  []string
	signed bool // the last line is its author
	chosen bool
}

func padding() imgui.Vec2 { return imgui.Vec2{X: kit.Px(8), Y: kit.Px(5)} }

// cardOf puts a card over its pin or else under it, and reports whether either place is clear of the others.
func (e *notes) cardOf(p pin, chosen bool, others []card) (c card, fits bool) {
	c = card{pin: p, chosen: chosen, lines: wrap(opening(textOf(p.Object)), kit.Px(cardWidth), map[bool]int{true: 8, false: 2}[chosen])}
	if by := opening(p.Get("author").String()); by != "" && chosen {
		c.lines, c.signed = append(c.lines, kit.Elide(by, kit.Px(cardWidth))), true
	}
	width := float32(0)
	for _, line := range c.lines {
		width = max(width, kit.TextWidth(line))
	}
	size := image.Pt(int(width+2*padding().X), int(float32(len(c.lines))*imgui.TextLineHeight()+2*padding().Y))
	area := e.Stage.Area.Inset(int(kit.Px(4)))
	left := max(min(int(p.at.X-kit.Px(14)), area.Max.X-size.X), area.Min.X)
	for _, top := range []int{int(p.at.Y-kit.Px(stem)) - size.Y, int(p.at.Y + kit.Px(stem))} {
		c.box = image.Rect(left, top, left+size.X, top+size.Y)
		if top >= area.Min.Y && c.box.Max.Y <= area.Max.Y && !slices.ContainsFunc(others, func(other card) bool { return other.box.Overlaps(c.box) }) {
			return c, true
		}
	}
	return c, false
}

// wrap breaks a text between words into at most so many lines of a width in pixels.
func wrap(text string, width float32, most int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && (last == most-1 || kit.TextWidth(lines[last]+" "+word) <= width) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		lines[i] = kit.Elide(line, width)
	}
	return lines
}

func (c card) draw(list *imgui.DrawList) {
	_, ink := symbolOf(c.Object)
	from, to := imgui.Vec2{X: float32(c.box.Min.X), Y: float32(c.box.Min.Y)}, imgui.Vec2{X: float32(c.box.Max.X), Y: float32(c.box.Max.Y)}
	joint := imgui.Vec2{X: min(max(c.at.X, from.X), to.X), Y: min(max(c.at.Y, from.Y), to.Y)}
	list.AddLineV(c.at, joint, kit.Pack(kit.ColorChrome), kit.Px(3.5))
	list.AddLineV(c.at, joint, kit.Pack(ink), kit.Px(1.5))
	drawPin(list, c.pin)
	list.AddRectFilledV(from, to, kit.Pack(kit.Faded(kit.ColorChrome, 0.92)), kit.Px(5), 0)
	list.AddRectV(from, to, kit.Pack(kit.Faded(ink, map[bool]float64{true: 1, false: 0.45}[c.chosen])), kit.Px(5), 0, kit.Scale())
	for i, line := range c.lines {
		text := kit.ColorText
		if c.signed && i == len(c.lines)-1 {
			text = kit.ColorMuted
		}
		list.AddTextVec2(from.Add(padding()).Add(imgui.Vec2{Y: float32(i) * imgui.TextLineHeight()}), kit.Pack(text), kit.Literal(line))
	}
}
