package window

import "golang.org/x/sys/windows"

// keepPadLibraries stops GLFW from unloading the gamepad libraries when the window closes.
// Wine's have threads of their own, which would then crash the process as it ends.
func keepPadLibraries() {
	for _, name := range []string{"xinput1_4.dll", "dinput8.dll"} {
		_ = windows.NewLazySystemDLL(name).Load() // one that is missing has no thread
	}
}

// prepareDialogThread starts COM on this thread, which the folder dialog and the shell's extensions need.
func prepareDialogThread() {
	_ = windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED|windows.COINIT_DISABLE_OLE1DDE) // a dialog reports its own failure
}
