package window

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/sqweek/dialog"

	"karst/internal/crash"
)

// Purpose says what a file dialog asks for.
type Purpose int

// The purposes.
const (
	OpenFile Purpose = iota
	SaveFile
	ChooseFolder
)

// A Filter is a type of file that a dialog offers.
type Filter struct {
	Name       string   // as in "MagicaVoxel models"
	Extensions []string // without the dot
}

// A FileDialog describes a native dialog.
type FileDialog struct {
	Purpose Purpose
	Title   string   // GTK shows its own instead
	Folder  string   // to start in
	Name    string   // to suggest when saving
	Filters []Filter // a name saved without one of their extensions gets the first
}

// dialogThread runs each dialog, so that the window goes on drawing. It is always the same thread,
// because the toolkits keep state in it.
var dialogThread = sync.OnceValue(func() chan<- func() {
	work := make(chan func())
	crash.Go(func() {
		runtime.LockOSThread()
		prepareDialogThread()
		for f := range work {
			f()
		}
	})
	return work
})

// Ask opens a file dialog and returns at once. A later Wait calls answer, with an empty
// path and no error if the user cancelled. While one dialog is open, another is answered as cancelled.
func (w *Window) Ask(d FileDialog, answer func(path string, err error)) {
	if w.asking {
		answer("", nil)
		return
	}
	w.asking = true
	dialogThread() <- func() {
		path, err := d.run()
		if errors.Is(err, dialog.ErrCancelled) {
			path, err = "", nil
		}
		w.answers <- func() { answer(path, err) }
		w.Wake()
	}
}

// ShowError puts a message in a box, and waits until it is dismissed. It needs no window, and with
// no desktop it does nothing.
func ShowError(message string) {
	defer func() { _ = recover() }() // the library panics when its toolkit did not start
	dialog.Message("%s", message).Title("Karst").Error()
}

func (d FileDialog) run() (path string, err error) {
	defer func() {
		// The library panics when its toolkit did not start.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the file dialog could not open (%v); drop the file on the window, or name it on the command line", cause)
		}
	}()
	if d.Purpose == ChooseFolder {
		return dialog.Directory().Title(d.Title).SetStartDir(d.Folder).Browse()
	}
	for {
		b := dialog.File().Title(d.Title).SetStartDir(d.Folder)
		for _, f := range d.Filters {
			b.Filter(f.Name, spellings(f.Extensions)...)
		}
		if d.Purpose == OpenFile {
			return b.Load()
		}
		typed, err := b.SetStartFile(d.Name).Save()
		if err != nil {
			return "", err
		}
		// The dialog asked about replacing only the name as it was typed.
		path := d.withExtension(typed)
		if _, err := os.Lstat(path); path == typed || err != nil ||
			dialog.Message("%s already exists. Replace it?", filepath.Base(path)).Title("Replace file").YesNo() {
			return path, nil
		}
		d.Folder, d.Name = filepath.Split(path)
	}
}

// spellings adds each extension in capitals where GTK would otherwise hide a file such as CASTLE.VOX.
func spellings(extensions []string) []string {
	all := slices.Clone(extensions)
	if runtime.GOOS == "linux" {
		for _, extension := range extensions {
			all = append(all, strings.ToUpper(extension))
		}
	}
	return all
}

// withExtension does not take the end of a name such as "cave v1.2" for an extension.
func (d FileDialog) withExtension(path string) string {
	var offered []string
	for _, f := range d.Filters {
		offered = append(offered, f.Extensions...)
	}
	if len(offered) == 0 || slices.ContainsFunc(offered, func(e string) bool { return strings.EqualFold("."+e, filepath.Ext(path)) }) {
		return path
	}
	return path + "." + offered[0]
}
