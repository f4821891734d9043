// Package window is the desktop: one GLFW window that gives input events and a Vulkan surface, the
// clipboard, the native file dialog and the sound device. It alone links X11, GL, GTK and ALSA.
//
// Everything but Wake and the [Speaker] must be called from the main goroutine, which importing this package ties to
// the main thread.
package window

/*
// GLFW opens the Vulkan loader by its bare name, which macOS does not look for where Homebrew puts it.
#cgo darwin LDFLAGS: -Wl,-rpath,/opt/homebrew/lib -Wl,-rpath,/usr/local/lib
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
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"karst/editor/input"
)

func init() {
	runtime.LockOSThread()
	// GTK has adopted the user's locale by now, in which ImGui would print and read "1,5", offscreen too.
	C.plainNumbers()
}

// errNoDisplay is why Open fails where there is no desktop.
var errNoDisplay = errors.New("no display to open a window on")

// Sizes of the window, in interface units.
const (
	defaultWidth, defaultHeight = 1600, 900
	leastWidth, leastHeight     = 640, 400
)

// A Window is the program's window. There is one at a time. It is a gpu.Surface and a clipboard for the editor.
type Window struct {
	glfw    *glfw.Window
	title   string
	cursor  input.Cursor
	cursors map[input.Cursor]*glfw.Cursor

	queue, given []input.Event
	x, y         float32 // the pointer, in pixels
	mods         input.Mods
	legends      input.Legends // as last reported
	layout       input.Layout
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
func Open() (*Window, error) { return open(defaultWidth, defaultHeight) }

// open takes a size in interface units, which is cut to fit the screen.
func open(width, height int) (*Window, error) {
	const title = "Karst"
	if C.glfwInit() == 0 {
		return nil, noDisplay()
	}
	keepPadLibraries()
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHintString(glfw.X11ClassName, "Karst")
	glfw.WindowHintString(glfw.X11InstanceName, "karst")
	size, least, cut := startingSize(width, height)
	if cut && runtime.GOOS == "windows" { // which would leave the frame hanging over the screen's edge
		glfw.WindowHint(glfw.Maximized, glfw.True)
	}
	g, err := glfw.CreateWindow(size.X, size.Y, title, nil, nil)
	if err != nil || g == nil {
		glfw.Terminate()
		return nil, errors.Join(errors.New("the desktop refused to open a window"), err)
	}
	w := &Window{glfw: g, title: title, density: 1, readPad: readPad, cursors: map[input.Cursor]*glfw.Cursor{}, answers: make(chan func(), 1)}
	g.SetSizeLimits(least.X, least.Y, glfw.DontCare, glfw.DontCare)
	if runtime.GOOS != "darwin" { // whose windows have no icons
		g.SetIcon(icons())
	}
	w.listen()
	g.Show()
	w.noteSize()
	w.noteLayout()
	return w, nil
}

func noDisplay() error {
	const instead = `"karst render" and "karst shot" make pictures without one`
	switch display := os.Getenv("DISPLAY"); {
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		return fmt.Errorf("%w: start Karst from a desktop session; %s", errNoDisplay, instead)
	case display != "":
		return fmt.Errorf("%w: DISPLAY is %q, but no X server there accepts a connection. Start Karst from a terminal on your desktop; %s",
			errNoDisplay, display, instead)
	case os.Getenv("WAYLAND_DISPLAY") != "":
		return fmt.Errorf("%w: on Wayland, Karst needs XWayland (sudo apt install xwayland, then log in again); %s", errNoDisplay, instead)
	}
	return fmt.Errorf("%w: DISPLAY is not set. Start Karst from a desktop session, or connect with ssh -X; %s", errNoDisplay, instead)
}

// startingSize converts a size in units, and the least size, to screen coordinates that fit the main monitor.
// cut is whether the size fills it either way.
func startingSize(width, height int) (size, least image.Point, cut bool) {
	scale, room := float32(1), image.Pt(math.MaxInt32, math.MaxInt32)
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
	size = fit(width, height)
	return size, fit(leastWidth, leastHeight), size.X == room.X || size.Y == room.Y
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
		return 0, fmt.Errorf("no Vulkan driver can draw to this display (error %d); %s", int(result), driverAdvice())
	}
	return uint64(surface), nil
}

func driverAdvice() string {
	switch runtime.GOOS {
	case "windows":
		return "install the current graphics driver from NVIDIA, AMD or Intel"
	case "darwin":
		return "the window needs the loader as well as MoltenVK: brew install molten-vk vulkan-loader"
	}
	return "install your GPU's desktop driver, or on Debian and Ubuntu: sudo apt install mesa-vulkan-drivers"
}

// dropError takes the error that the binding keeps after a failed call, and would panic with in a later one.
func dropError() {
	defer func() { _ = recover() }()
	glfw.GetTime()
}

// Size gives the framebuffer's size in pixels, as of the last Resize event. It is zero while minimised.
func (w *Window) Size() (width, height int) { return w.size.X, w.size.Y }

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
