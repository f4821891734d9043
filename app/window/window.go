// Package window is the desktop: one GLFW window that gives input events and a Vulkan surface, the
// clipboard, and the native file dialog. It alone links X11, GL and GTK.
//
// Everything but Wake must be called from the main goroutine, which importing this package ties to
// the main thread.
package window

/*
#include <locale.h>
#include <stdint.h>

// Called directly, because the Go binding hides a failure of the first, returns a dangling pointer
// from the second, and would let the third take the main thread's errors.
extern int glfwInit(void);
extern int glfwCreateWindowSurface(void *instance, void *window, const void *allocator, uint64_t *surface);
extern void glfwPostEmptyEvent(void);

static void plainNumbers(void) { setlocale(LC_NUMERIC, "C"); }
*/
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"karst/editor/input"
)

func init() { runtime.LockOSThread() }

// ErrNoDisplay is why Open fails where there is no desktop.
var ErrNoDisplay = errors.New("no display to open a window on")

// Sizes of the window, in interface units.
const (
	defaultWidth, defaultHeight = 1600, 900
	leastWidth, leastHeight     = 640, 400
)

// Options configures Open.
type Options struct {
	Title         string
	Width, Height int           // interface units, cut to fit the screen; zero is 1600 by 900
	Icons         []image.Image // in several sizes; none gives Karst's own
}

// A Window is the program's window. There is one at a time. It is a gpu.Surface and a clipboard for the editor.
type Window struct {
	glfw    *glfw.Window
	title   string
	cursor  input.Cursor
	cursors map[input.Cursor]*glfw.Cursor

	queue, given []input.Event
	x, y         float32 // the pointer, in pixels
	mods         input.Mods
	size         image.Point // as last reported
	scale        float32
	density      float32 // pixels per screen coordinate
	resized      bool

	pad       input.Pad // as last reported
	readPad   func() (pad input.Pad, connected bool)
	unfocused bool

	asking  bool
	answers chan func()

	wakeMu sync.Mutex  // keeps Wake from racing Close
	woken  atomic.Bool // tells a Wake from the end of a nap between readings of the gamepad
	closed bool
}

// Open opens the window. Its first event is a Resize.
func Open(o Options) (*Window, error) {
	if C.glfwInit() == 0 {
		return nil, noDisplay()
	}
	// GTK has adopted the user's locale, in which ImGui would print and read "1,5".
	C.plainNumbers()
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHintString(glfw.X11ClassName, "Karst")
	glfw.WindowHintString(glfw.X11InstanceName, "karst")
	size, least := startingSize(cmp.Or(o.Width, defaultWidth), cmp.Or(o.Height, defaultHeight))
	g, err := glfw.CreateWindow(size.X, size.Y, o.Title, nil, nil)
	if err != nil || g == nil {
		glfw.Terminate()
		return nil, errors.Join(errors.New("the desktop refused to open a window"), err)
	}
	w := &Window{glfw: g, title: o.Title, density: 1, readPad: readPad, cursors: map[input.Cursor]*glfw.Cursor{}, answers: make(chan func(), 1)}
	g.SetSizeLimits(least.X, least.Y, glfw.DontCare, glfw.DontCare)
	if runtime.GOOS != "darwin" { // where the bundle holds the icon
		if len(o.Icons) == 0 {
			o.Icons = []image.Image{Icon(128), Icon(48), Icon(32), Icon(16)}
		}
		g.SetIcon(o.Icons)
	}
	w.listen()
	g.Show()
	w.noteSize()
	return w, nil
}

func noDisplay() error {
	const instead = `"karst render" and "karst shot" make pictures without one`
	switch display := os.Getenv("DISPLAY"); {
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		return fmt.Errorf("%w: start Karst from a desktop session; %s", ErrNoDisplay, instead)
	case display != "":
		return fmt.Errorf("%w: DISPLAY is %q, but no X server there accepts a connection. Start Karst from a terminal on your desktop; %s",
			ErrNoDisplay, display, instead)
	case os.Getenv("WAYLAND_DISPLAY") != "":
		return fmt.Errorf("%w: on Wayland, Karst needs XWayland (sudo apt install xwayland, then log in again); %s", ErrNoDisplay, instead)
	}
	return fmt.Errorf("%w: DISPLAY is not set. Start Karst from a desktop session, or connect with ssh -X; %s", ErrNoDisplay, instead)
}

// startingSize converts a size in units, and the least size, to screen coordinates that fit the main monitor.
func startingSize(width, height int) (size, least image.Point) {
	scale, room := float32(1), image.Pt(width, height)
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		if runtime.GOOS != "darwin" { // whose screen coordinates are already units
			scale, _ = monitor.GetContentScale()
		}
		if _, _, w, h := monitor.GetWorkarea(); w > 0 && h > 0 {
			room = image.Pt(w, h)
		}
	}
	fit := func(w, h int) image.Point {
		return image.Pt(min(int(float32(w)*scale), room.X), min(int(float32(h)*scale), room.Y))
	}
	return fit(max(width, leastWidth), max(height, leastHeight)), fit(leastWidth, leastHeight)
}

// Close closes the window. Close the gpu.Device that draws to it first.
func (w *Window) Close() {
	w.wakeMu.Lock()
	defer w.wakeMu.Unlock()
	if !w.closed {
		w.closed = true
		w.glfw.Destroy()
		glfw.Terminate()
	}
}

func postEmptyEvent() { C.glfwPostEmptyEvent() }

// InstanceExtensions is for gpu.Open.
func (w *Window) InstanceExtensions() []string {
	if !glfw.VulkanSupported() {
		return nil
	}
	return w.glfw.GetRequiredInstanceExtensions()
}

// CreateSurface is for gpu.Open.
func (w *Window) CreateSurface(instance unsafe.Pointer) (uint64, error) {
	var surface C.uint64_t
	if result := C.glfwCreateWindowSurface(instance, w.glfw.Handle(), nil, &surface); result != 0 {
		dropError()
		return 0, fmt.Errorf("no Vulkan driver can draw to this display (error %d); install your GPU's desktop driver, or on Debian and Ubuntu: sudo apt install mesa-vulkan-drivers", int(result))
	}
	return uint64(surface), nil
}

// dropError takes the error that the binding keeps after a failed call, and would panic with in a later one.
func dropError() {
	defer func() { _ = recover() }()
	glfw.GetTime()
}

// Size gives the framebuffer's size in pixels, as of the last Resize event. It is zero while minimised.
func (w *Window) Size() (width, height int) { return w.size.X, w.size.Y }

// Scale gives the pixels per interface unit, as of the last Resize event.
func (w *Window) Scale() float32 { return w.scale }

// Minimised reports whether the window shows nothing, so that drawing can stop.
func (w *Window) Minimised() bool { return w.size.X == 0 || w.size.Y == 0 }

// SetTitle changes the title. It is cheap when the title is the same.
func (w *Window) SetTitle(title string) {
	if title != w.title {
		w.title = title
		w.glfw.SetTitle(title)
	}
}

// GetClipboard gives the clipboard's text, or "" if it holds none.
func (w *Window) GetClipboard() string { return glfw.GetClipboardString() }

// SetClipboard puts text on the clipboard.
func (w *Window) SetClipboard(text string) { glfw.SetClipboardString(text) }

var standardCursors = map[input.Cursor]glfw.StandardCursor{
	input.CursorText: glfw.IBeamCursor, input.CursorCrosshair: glfw.CrosshairCursor, input.CursorHand: glfw.HandCursor,
	input.CursorResizeX: glfw.HResizeCursor, input.CursorResizeY: glfw.VResizeCursor,
}

// SetCursor changes the pointer's shape, or captures it. It is cheap when the shape is the same.
func (w *Window) SetCursor(c input.Cursor) {
	if c == w.cursor {
		return
	}
	released := w.cursor == input.CursorCaptured
	w.cursor = c
	mode := glfw.CursorNormal
	switch c {
	case input.CursorHidden:
		mode = glfw.CursorHidden
	case input.CursorCaptured:
		mode = glfw.CursorDisabled
	}
	w.glfw.SetInputMode(glfw.CursorMode, mode)
	if shape, ok := standardCursors[c]; ok && w.cursors[c] == nil {
		w.cursors[c] = glfw.CreateStandardCursor(shape)
	}
	w.glfw.SetCursor(w.cursors[c])
	if released {
		w.moved(w.glfw.GetCursorPos())
	}
}
