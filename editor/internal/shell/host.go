// Package shell is the frame about the viewport: actions with their keys, menus and bars, jobs, dialogs,
// notices, panels and preferences. It names no feature, and knows nothing of documents.
package shell

// A Host is what the editor needs from whatever shows it.
type Host interface {
	// AskFile shows a file dialog and returns at once. It calls answer later, between
	// frames, with an empty path if the user cancelled.
	AskFile(q FileQuestion, answer func(path string, err error))
	// Browse has the system's browser show a web page that is a file. It may take long, and any goroutine may call it.
	Browse(path string) error
	// Wake asks for a frame. Any goroutine may call it.
	Wake()
	GetClipboard() string
	SetClipboard(text string)
}

// A FileQuestion describes a file dialog.
type FileQuestion struct {
	Purpose    FilePurpose
	Title      string
	Suggestion string // a path, or a folder to start in
	Kind       string // as in "MagicaVoxel models"
	Extensions []string
}

// FilePurpose says what a file dialog asks for.
type FilePurpose int

// The purposes.
const (
	OpenFile FilePurpose = iota
	SaveFile
	ChooseFolder
)

// Dirs is where the editor keeps the user's things. An empty one keeps nothing.
type Dirs struct {
	Config   string // preferences and the layout of panels
	State    string // recovery journals and the list of recent projects
	Cache    string // the index of the system's fonts
	Prefabs  string // the first folder of the prefab library, which saved prefabs go to
	Looks    string // the user's own, as TOML files
	Pictures string // for screenshots of a world that has no file; if empty, the working folder
	Manual   string // the manual's first page
}
