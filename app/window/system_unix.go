//go:build unix

package window

// keepPadLibraries has nothing to keep here, where GLFW reads gamepads without a library.
func keepPadLibraries() {}

// prepareDialogThread has nothing to do here. On macOS the dialogs pass themselves to the main thread.
func prepareDialogThread() {}
