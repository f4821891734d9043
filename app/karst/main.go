// Command karst is the voxel world editor, and all of its commands.
package main

import (
	"os"
	"path/filepath"

	"github.com/pkg/browser"

	"karst/app"
	"karst/app/window"
	"karst/editor"
)

// dialogFlag, as the first argument, says that nobody sees standard error. The desktop entry gives it.
const dialogFlag = "--error-dialog"

func main() {
	args, seen := os.Args[1:], findTerminal()
	if len(args) > 0 && args[0] == dialogFlag {
		args, seen = args[1:], false
	}
	if seen {
		os.Exit(app.Main(args, open))
	}
	said := overhearStderr()
	status := app.Main(args, open)
	if message := said(); status != 0 {
		window.ShowError(message)
	}
	os.Exit(status)
}

func open() (app.Window, error) {
	w, err := window.Open()
	return desktop{Window: w}, err
}

// desktop puts the editor's questions to the system's file dialog.
type desktop struct {
	*window.Window
	window.Speaker
}

func (desktop) Browse(path string) error { return browser.OpenFile(path) }

func (d desktop) AskFile(q editor.FileQuestion, answer func(path string, err error)) {
	dialog := window.FileDialog{Title: q.Title, Folder: q.Suggestion}
	switch q.Purpose {
	case editor.OpenFile:
		dialog.Purpose = window.OpenFile
	case editor.SaveFile:
		dialog.Purpose, dialog.Folder, dialog.Name = window.SaveFile, filepath.Dir(q.Suggestion), filepath.Base(q.Suggestion)
	case editor.ChooseFolder:
		dialog.Purpose = window.ChooseFolder
	}
	if q.Extensions != nil {
		dialog.Filters = []window.Filter{{Name: q.Kind, Extensions: q.Extensions}}
	}
	d.Ask(dialog, answer)
}
