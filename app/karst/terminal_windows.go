package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// findTerminal reports whether anyone can see standard error. karst.exe has no console of its own,
// so whatever is not redirected goes to that of the program that started it, if there is one.
func findTerminal() bool {
	if usable(os.Stdout) && usable(os.Stderr) {
		return true
	}
	const parentProcess = 0xffffffff // ATTACH_PARENT_PROCESS
	_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(parentProcess)
	for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
		if usable(*stream) {
			continue
		}
		if console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0); err == nil {
			*stream = console
		}
	}
	return usable(os.Stderr)
}

func usable(f *os.File) bool {
	kind, err := windows.GetFileType(windows.Handle(f.Fd()))
	return err == nil && kind != windows.FILE_TYPE_UNKNOWN
}
