// Package editor is Karst's window without the window: it takes input events and draws to a target,
// so that the real one, `karst shot` and the tests all drive it the same way.
//
// This package is a facade, and the ordered list of features. They are under internal/feature.
package editor

import (
	"errors"
	"time"

	"karst/editor/input"
	"karst/editor/internal/feature/prefabs"
	"karst/editor/internal/guard"
	"karst/editor/internal/loop"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/render"
	"karst/render/gpu"
	"karst/sound/scape"
	"karst/world"
)

type (
	// A Host is what the editor needs from whatever shows it: file dialogs, the clipboard, and a way to ask for a frame.
	Host = shell.Host
	// A FileQuestion describes a file dialog.
	FileQuestion = shell.FileQuestion
	// Dirs is where the editor keeps the user's things. An empty one keeps nothing.
	Dirs = shell.Dirs
	// A Speaker is a sound device.
	Speaker = scape.Speaker
)

// What a file dialog asks for.
const (
	OpenFile     = shell.OpenFile
	SaveFile     = shell.SaveFile
	ChooseFolder = shell.ChooseFolder
)

// Options configures an [Editor]. Device, Store and Host are needed.
type Options struct {
	Device *gpu.Device
	// Reopen closes a device that was lost, and opens another in its place. With none, a loss is an error.
	Reopen         func() (*gpu.Device, error)
	Store          *world.Store
	Host           Host
	Speaker        Speaker // with none, nothing is played
	Dirs           Dirs
	GPUBudgetBytes int64 // zero is the renderer's default
	// Background keeps the viewport going with a plainer picture while kernels compile. Without it, Update waits for them.
	Background bool
	// Path is the world to open. With none, the editor opens on a cavern and its start screen.
	Path string
	// Copied, if set, is told why the project at Path could be opened only as a copy. Without it a dialog says so.
	Copied func(why string)
	// Minecraft, if set, is the game's files and resource packs that colour schematics, in place of those in the preferences.
	Minecraft []string
}

// An Editor is for one goroutine, and there is one at a time.
type Editor struct{ loop *loop.Loop }

// New opens an editor. A world that cannot be read is an error.
func New(o Options) (*Editor, error) {
	p := parts{speaker: o.Speaker}
	l, err := loop.New(loop.Options{
		Store: o.Store, Host: o.Host, Dirs: o.Dirs, Features: p.features, Arrangement: arrangement,
		GPU: stage.GPU{Device: o.Device, Reopen: o.Reopen, Options: render.Options{BudgetBytes: o.GPUBudgetBytes, Background: o.Background}},
	})
	if err != nil {
		return nil, err
	}
	p.files.Minecraft.Given, p.files.Copied = o.Minecraft, o.Copied
	if err := p.files.OpenFirst(o.Path); err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return &Editor{l}, nil
}

// Close lets go of everything. Work that is unsaved, and was not discarded, stays in the recovery journal.
func (e *Editor) Close() error { return e.loop.Close() }

// Update acts on events, advances the picture and lays out the interface. elapsed is the time since the last call.
func (e *Editor) Update(events []input.Event, elapsed time.Duration) { e.loop.Update(events, elapsed) }

// Present draws the interface of the last Update on the target that the function gives, which may be nil.
// It drops a frame for which there is no GPU memory, and replaces a device that is lost. After an
// error nothing more can be shown: close the editor, and unsaved work stays in the recovery journal.
func (e *Editor) Present(target func(*gpu.Commands) (*gpu.Target, error)) error {
	return e.loop.Present(target)
}

// NextFrame says how soon Update is due if no event comes and the host is not woken. When due is false the editor is at rest.
func (e *Editor) NextFrame() (after time.Duration, due bool) { return e.loop.NextFrame() }

// Working reports whether a file, a thumbnail or chunks for the view are on their way.
func (e *Editor) Working() bool { return e.loop.Working() }

// Refined reports whether the viewport is at its full size, with so many samples or all it will take.
func (e *Editor) Refined(samples int) bool { return e.loop.Refined(samples) }

// Title returns the window's title.
func (e *Editor) Title() string {
	if e.loop.Doc.Session.Modified() {
		return e.loop.Doc.Name() + "* - Karst"
	}
	return e.loop.Doc.Name() + " - Karst"
}

// Cursor returns the pointer's shape.
func (e *Editor) Cursor() input.Cursor { return e.loop.Stage.Cursor() }

// Done reports that the user has quit, having saved or given up any changes.
func (e *Editor) Done() bool { return e.loop.Doc.Quit }

// Reads returns the files that the document came from or follows.
func (e *Editor) Reads() []string { return guard.Reads(e.loop.Env) }

// PrefabFolders returns those of the user's prefab library, as the preferences have them.
func PrefabFolders(d Dirs) []string { return prefabs.Folders(d) }
