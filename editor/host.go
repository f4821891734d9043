package editor

// Dirs is where the editor keeps the user's things. An empty one keeps nothing.
type Dirs struct {
	Config  string // preferences and the layout of panels
	State   string // recovery journals and the list of recent projects
	Prefabs string // the first folder of the prefab library, which saved prefabs go to
}
