package looks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/render"
	"karst/render/look"
	"karst/scene/property"
)

// readSource returns the file at a path with its contents, if a setting can use them. If one of known has
// the same contents it is given those, so that an unchanged file is no change and is held once.
func readSource(key, path string, known []property.File) (property.File, error) {
	contents, err := look.ReadContents(path)
	f := property.File{Path: path, Contents: contents}
	if err != nil {
		return f, err
	}
	for _, other := range known {
		if other.Path == path && other.Contents != nil && *other.Contents == *f.Contents {
			return other, nil
		}
	}
	if err := render.CheckFile(key, f); err != nil {
		return property.File{Path: path}, err
	}
	return f, nil
}

// read does some reading of files off the interface's thread, and makes the change that follows once nothing is being edited.
func (e *Looks) read(label string, work func(known []property.File) (change func())) {
	known := e.Doc.Current().Files()
	e.Jobs.Attempt(label, shell.DragPatience, feature.Task(e.Env, func(context.Context) (func(), error) { return work(known), nil }, e.whenCalm))
}

// carry reads the files that a look names. One that cannot be used keeps the contents that the project has for it, if any.
func (e *Looks) carry(l look.Look, then func(look.Look, error)) {
	e.read("Reading the look's files", func(known []property.File) func() {
		files, failed := map[string]property.File{}, map[string]error{}
		var last error
		for setting, named := range l.Files() {
			if _, done := files[named.Path]; done {
				continue
			}
			f, err := readSource(setting.Key, named.Path, known)
			if i := slices.IndexFunc(known, func(k property.File) bool { return k.Path == f.Path && k.Contents != nil }); err != nil && i >= 0 {
				f = known[i]
			}
			files[f.Path], failed[f.Path], last = f, err, cmp.Or(err, last)
		}
		return func() {
			for path, err := range failed {
				e.sources.failed[path] = err
				if _, followed := e.sources.keys[path]; !followed {
					e.sources.due[path] = true // a save between the reading and the watching would be missed
				}
			}
			then(l.WithFiles(func(f property.File) property.File { return files[f.Path] }), last)
		}
	})
}

// chooseFile gives a setting a file and its contents, in one step. A file that cannot be used
// is named all the same, and taken once it is mended, unless it would put out one that works.
func (e *Looks) chooseFile(key, path string) {
	var alone look.Look
	if e.Notices.Failed(alone.SetGiven(key, path)) {
		return
	}
	setting := look.Settings.Only(key)[0]
	e.carry(alone, func(carried look.Look, err error) {
		if was := e.present(); e.Notices.Failed(err) && setting.Get(&was).File().Contents != nil {
			return
		}
		e.change(settingName(key), func(l *look.Look) {
			e.Notices.Failed(setting.Set(l, setting.Get(&carried)))
			if key == "sky.panorama" {
				l.Sky.Kind = look.PanoramaSky
			}
			if unmet := l.Unmet(setting.Property); unmet != "" && err == nil {
				e.Notices.Toast(kit.Info, fmt.Sprintf("To show, “%s” needs %s.", fileName(path), unmet))
			}
		})
		e.Doc.SettleSettings()
	})
}

// fileName is the last part of a path, which may be another system's.
func fileName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// missing returns the paths of the files that are neither carried nor there.
func (e *Looks) missing() (paths []string) {
	for _, f := range e.Doc.Current().Files() {
		if e.isMissing(f) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func (e *Looks) isMissing(f property.File) bool {
	return f.Contents == nil && (look.Unplaced(f.Path) || errors.Is(e.sources.failed[f.Path], fs.ErrNotExist))
}

// offerToFind says which files are missing, if any is.
func (e *Looks) offerToFind() {
	missing := e.missing()
	if len(missing) == 0 {
		return
	}
	var names []string
	for _, path := range missing {
		names = append(names, "“"+fileName(path)+"”")
	}
	d := &shell.Dialog{
		Title: "A file is missing", Width: 480,
		Message: "The project's looks use " + names[0] + ", which is neither in the project nor where it was. Find it, and the project carries it from then on.",
		Answers: []shell.Answer{shell.Dismiss("Do without", nil), shell.Primary("Find…", func() { e.askToFind(missing[0]) })},
	}
	if len(names) > 1 {
		const most = 6
		if len(names) > most {
			names = append(names[:most-1], words.Counted(len(names)-most+1, "other"))
		}
		d.Title = words.Counted(len(missing), "file") + " are missing"
		d.Message = "The project's looks use " + words.Listed(names) + ", which are neither in the project nor where they were. Find " + names[0] +
			", and the others are looked for beside it. The project carries them from then on."
	}
	e.Dialogs.Ask(d)
}

func (e *Looks) askToFind(lost string) {
	setting, opened := look.Settings.Only(e.sources.keys[lost])[0], e.Doc.Opened
	e.Dialogs.AskFile(shell.FileQuestion{
		Purpose: shell.OpenFile, Title: "Find " + fileName(lost), Suggestion: filepath.Dir(e.Doc.Beside("")), Kind: setting.Title + " files", Extensions: setting.Extensions,
	}, func(path string) {
		if path, err := filepath.Abs(path); e.Doc.Opened == opened && !e.Notices.Failed(err) {
			e.find(lost, setting.Key, path)
		}
	})
}

// find carries the file at a path in place of a lost one, in every look, and the other missing files that are in its folder.
func (e *Looks) find(lost, key, path string) {
	missing, keys := e.missing(), e.sources.keys
	e.read("Reading "+fileName(path), func(known []property.File) func() {
		f, err := readSource(key, path, known)
		if err != nil {
			return func() { e.Notices.Failed(err) }
		}
		found := map[string]property.File{lost: f}
		for _, other := range missing {
			if other == lost {
				continue
			}
			if f, err := readSource(keys[other], filepath.Join(filepath.Dir(path), fileName(other)), known); err == nil {
				found[other] = f
			}
		}
		return func() {
			what := fileName(lost)
			if len(found) > 1 {
				what = words.Counted(len(found), "file")
			}
			e.Doc.Commit("Find "+what, e.Doc.Current().WithFiles(func(f property.File) property.File { return cmp.Or(found[f.Path], f) }))
			e.Notices.Toast(kit.Success, "The project now carries "+what+".")
			e.offerToFind()
		}
	})
}

// fileRows shows how each file of the project's looks stands.
func (e *Looks) fileRows() {
	files := e.Doc.Current().Files()
	if len(files) == 0 || !kit.Section("Files") {
		return
	}
	for i, f := range files {
		imgui.PushIDInt(int32(i))
		name, help := fileName(f.Path), f.Path
		switch err := e.sources.failed[f.Path]; {
		case e.isMissing(f):
			kit.Row(name)
			if kit.ButtonWith("Missing: find…", icons.AlertError, kit.Secondary, kit.Fill) {
				e.askToFind(f.Path)
			}
		case f.Contents == nil:
			kit.ValueRow(name, "Not carried")
			if err != nil {
				help = words.Sentence(err.Error())
			}
		default:
			kit.ValueRow(name, "Carried, "+words.ByteCount(int64(len(*f.Contents))))
			if err != nil {
				help = words.Sentence(err.Error()) + "\nThe project's copy is in use."
			} else {
				help += "\nThe project holds a copy, which follows the file as it is saved."
			}
		}
		kit.Tipped(name, help)
		imgui.PopID()
	}
}
