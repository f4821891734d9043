// Package kit is the editor's look and its widgets, on Dear ImGui. Like ImGui, it has one current
// Context, which the widget functions use between Begin and End.
//
// Sizes are given in interface units, which Px turns into pixels; ImGui itself works in
// framebuffer pixels. Every string is shown as it is: none is a printf format or holds a "##" id.
// A control's label is also its id, so repeated labels need imgui.PushIDStr.
package kit

import (
	"image"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/render/ui"
)

// A Clipboard is the system's clipboard.
type Clipboard interface {
	GetClipboard() string
	SetClipboard(text string)
}

// Options configures New.
type Options struct {
	Width, Height int       // pixels, until a Resize event
	Scale         float32   // pixels per unit, until a Resize event; zero is 1
	Clipboard     Clipboard // nil keeps copied text within the program
	CacheDir      string    // for the index of the system's fonts; empty keeps none
}

// A Context is an ImGui context with the theme, fonts and icons.
type Context struct {
	watched *watched
	touched touchedNumber
	// numberFrame is the last frame in which a number was being typed.
	numberFrame int32
	unfolded    unfolding
	dragRest    float64 // of a step, in the number that is being dragged

	imgui *imgui.Context
	io    *imgui.IO
	fonts [fontCount]*imgui.Font
	icons iconCache
	dock  dockState

	topCardFrame int32 // the last with an overlay at the top

	fallback  fallback
	clipboard Clipboard

	size               image.Point
	displayScale, zoom float32
	scale              float32 // in force for this frame
	mods               input.Mods
	pending            []input.Event

	now              time.Duration
	framesOwed       int
	wake             time.Duration // when a frame is next due, or zero
	toasts           []toast
	dialogSeen       bool
	escapeThrough    bool
	dialogScrolls    bool
	dialogUnscrolled bool // in the last frame
	lowCard          box  // this frame's Overlay at the foot of the viewport, if lowCardFrame is this frame
	lowCardFrame     int32
	noticeHeight     float32 // pixels, as last drawn
	focusing         int     // frames for which typing waits for a new dialog
	menuDepth        int
	popups           int // open when the frame began
}

// settleFrames is how long ImGui takes to show the result of an event: one frame to react, one to
// measure what appeared, and one to show it in place.
const settleFrames = 3

var current *Context

// New makes a context and makes it current.
func New(o Options) *Context {
	c := &Context{imgui: imgui.CreateContext(), size: image.Pt(o.Width, o.Height), displayScale: o.Scale, zoom: 1, framesOwed: settleFrames}
	c.makeCurrent()
	c.io = imgui.CurrentIO()
	c.io.CData.IniFilename = nil // the caller keeps the layout
	c.io.SetConfigFlags(imgui.ConfigFlagsDockingEnable)
	c.io.SetBackendFlags(imgui.BackendFlagsHasMouseCursors)
	c.io.SetConfigMacOSXBehaviors(false)      // the window already reports Command as Ctrl
	c.io.SetConfigInputTextCursorBlink(false) // blinking would keep an idle window drawing
	c.io.SetConfigWindowsMoveFromTitleBarOnly(true)
	c.io.SetConfigDragClickToInputText(true)
	c.imgui.SetConfigNavWindowingKeyNext(0) // Ctrl+Tab is left to the editor
	c.imgui.SetConfigNavWindowingKeyPrev(0)
	ui.Declare(c.io)
	if c.clipboard = o.Clipboard; o.Clipboard != nil {
		connectClipboard()
	}
	c.loadFonts()
	c.fallback = fallback{cacheDir: o.CacheDir, sought: map[rune]bool{}}
	c.icons.open()
	c.followScale()
	return c
}

// Close destroys the context.
func (c *Context) Close() {
	c.icons.close()
	imgui.DestroyContextV(c.imgui)
	if current == c {
		current = nil
	}
}

func (c *Context) makeCurrent() {
	current = c
	imgui.SetCurrentContext(c.imgui)
}

// SetZoom sets the user's own scale for the interface, on top of the display's, from the next frame.
func (c *Context) SetZoom(zoom float32) {
	c.zoom, c.framesOwed = zoom, settleFrames
}

func (c *Context) followScale() {
	const least, most = 0.5, 4
	scale := c.displayScale * c.zoom
	if !(scale > 0) {
		scale = 1
	}
	if scale = min(max(scale, least), most); scale != c.scale {
		c.scale = scale
		c.icons.drop()
		applyTheme()
	}
}

// Begin starts a frame, elapsed after the last.
func (c *Context) Begin(elapsed time.Duration) {
	c.makeCurrent()
	c.feedPending()
	c.takeFonts()
	c.followScale()
	c.now += elapsed
	c.wake, c.dialogSeen, c.escapeThrough = 0, false, false
	c.framesOwed = max(c.framesOwed-1, 0)
	c.io.SetDisplaySize(point(c.size))
	c.io.SetDeltaTime(float32(max(elapsed, time.Microsecond).Seconds()))
	c.popups = int(c.imgui.CData.OpenPopupStack.Size)
	imgui.NewFrame()
}

// End finishes the frame and gives its lists, for ui.Renderer.Draw. They are valid until the next Begin.
func (c *Context) End() *imgui.DrawData {
	c.drawToasts()
	c.closeAbandonedDialog()
	c.escapePopup()
	c.seekFonts()
	c.forgetTouched()
	imgui.Render()
	// ImGui lets events through a few at a time, so that a quick click spans two frames.
	if c.imgui.CData.InputEventsQueue.Size > 0 {
		c.framesOwed = settleFrames
	}
	return imgui.CurrentDrawData()
}

// NextFrame says how soon the interface must be drawn again if no event comes. When due is false
// it is at rest, and the window can sleep.
func (c *Context) NextFrame() (after time.Duration, due bool) {
	if c.framesOwed > 0 || len(c.pending) > 0 {
		return 0, true
	}
	return max(c.wake-c.now, 0), c.wake != 0
}

// Behind reports whether some events have yet to reach the controls.
func (c *Context) Behind() bool { return len(c.pending) > 0 || c.imgui.CData.InputEventsQueue.Size > 0 }

// Unsettle asks for the frames that ImGui needs to fit a change that came from no event.
func (c *Context) Unsettle() { c.framesOwed = settleFrames }

func (c *Context) wakeAfter(d time.Duration) {
	if at := c.now + max(d, 1); c.wake == 0 || at < c.wake {
		c.wake = at
	}
}

// WantsMouse reports whether the pointer is on the interface, or dragging from it, rather than on
// the viewport. Ask after Begin, which takes in the latest events.
func (c *Context) WantsMouse() bool { return c.io.WantCaptureMouse() }

// WantsKeyboard reports whether keys belong to a text field, an open menu or a dialog, and so are
// not shortcuts. It stays true through the frame whose Esc or Enter closes one.
func (c *Context) WantsKeyboard() bool {
	return c.io.WantTextInput() || c.popups > 0 || c.imgui.CData.OpenPopupStack.Size > 0
}

// Px converts interface units to whole pixels.
func Px(units float32) float32 { return round(units * current.scale) }

// Scale gives the pixels per interface unit.
func Scale() float32 { return current.scale }

func round(x float32) float32 { return float32(math.Round(float64(x))) }

func xy(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

func px(x, y float32) imgui.Vec2 { return xy(Px(x), Px(y)) }

func point(p image.Point) imgui.Vec2 { return xy(float32(p.X), float32(p.Y)) }

// hairline is one unit, rounded down so that lines stay sharp at fractional scales.
func hairline() float32 { return max(float32(int(current.scale)), 1) }
