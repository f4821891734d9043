//go:build unix

package window

// keepPadLibraries has nothing to keep here, where GLFW reads gamepads without a library.
func keepPadLibraries() {}
