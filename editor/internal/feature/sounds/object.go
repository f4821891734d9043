package sounds

import (
	"context"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/guard"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/internal/atomicfile"
	"karst/scene"
	"karst/scene/property"
	"karst/sound/clip"
	"karst/tools/objects"
)

func fileOf(o *scene.Object) property.File { return o.Get(scene.SoundFile.Key).File() }

func playsFile(o *scene.Object) bool { return o.Get("plays").Int() == scene.PlaysFile }

// mute reports that an object has nothing to play.
func mute(o *scene.Object) bool { return playsFile(o) && fileOf(o).Contents == nil }

func symbol(p scene.Placed) (kit.Icon, color.NRGBA) {
	if mute(p.Object) {
		return icons.AVVolumeOff, kit.ColorMuted
	}
	return icons.AVVolumeUp, kit.ColorText
}

// drawReach rings the sound where it begins to fade, and where it has gone.
func (e *sounds) drawReach(list *imgui.DrawList, p scene.Placed) {
	up := e.Doc.ShownWorld().Globe().Up(p.InWorld.At)
	for _, ring := range []struct {
		key   string
		shows float64
	}{{"near", 0.9}, {"reach", 0.5}} {
		for _, edge := range scene.Ring(p.InWorld.At, up, p.Get(ring.key).Number(), 64) {
			e.Stage.DrawEdged(list, edge, kit.Faded(kit.ColorAccent, ring.shows))
		}
	}
}

func (e *sounds) chosenFile() property.File {
	if p, one := e.Selection.Object(scene.Sound); one && playsFile(p.Object) {
		return fileOf(p.Object)
	}
	return property.File{}
}

func (e *sounds) canAudition() bool {
	p, one := e.Selection.Object(scene.Sound)
	return one && !mute(p.Object) && e.speaker != nil && e.failure == nil
}

func (e *sounds) toggleAudition() {
	switch p, _ := e.Selection.Object(scene.Sound); {
	case e.audition != 0:
		e.audition = 0
	case e.prefs.Mute:
		e.Notices.Toast(kit.Warning, "Karst is muted. "+e.Actions.Key("sound.mute")+" brings the sound back.")
	default:
		e.audition = p.ID
	}
}

// firstRows say what the sound plays, and let it be tried.
func (e *sounds) firstRows(p scene.Placed) {
	plays, _ := scene.Sound.Properties.Find("plays") // it has that
	e.objects.KeyRow(p.Object, plays.Key, func() {
		if v, changed := inspect.Row(plays, p.Get(plays.Key)); changed {
			e.objects.Set(plays, v)
		}
	})
	inspect.Unkeyed(func() {
		if playsFile(p.Object) {
			e.fileRows(fileOf(p.Object))
		}
		label, icon := "Listen", kit.Icon(icons.AVPlayArrow)
		if e.audition != 0 {
			label, icon = "Stop", icons.AVStop
		}
		kit.Row("")
		imgui.BeginDisabledV(!e.canAudition())
		if kit.ButtonWith(label, icon, kit.Secondary, kit.Fill) {
			e.toggleAudition()
		}
		imgui.EndDisabled()
		if kit.Tooltip(e.Actions.Tip("sound.audition")); e.failure != nil {
			kit.Hint(e.silence())
		}
	})
}

func (e *sounds) fileRows(f property.File) {
	chosen := e.Selection.Objects()
	give := func(path string) { e.read(path, func(f property.File) { e.giveFile(f, chosen...) }) }
	kit.RowWithButton(scene.SoundFile.Title)
	name, icon := "Choose…", kit.Icon(icons.FileFolderOpen)
	if f.Path != "" { // the name needs the icon's room
		name, icon = kit.Elide(filepath.Base(f.Path), imgui.CalcItemWidth()-kit.Px(16)), nil
	}
	if kit.ButtonWith(name, icon, kit.Secondary, imgui.CalcItemWidth()/kit.Scale()) {
		inspect.AskFile(e.Env, scene.SoundFile, f.Path, give)
	}
	kit.Tipped(scene.SoundFile.Title, strings.TrimSpace("A WAV, FLAC, MP3 or Ogg file. The project carries a copy.\n"+f.Path))
	if kit.ButtonBeside(icons.NavigationRefresh, filepath.IsAbs(f.Path), kit.Tip{Title: "Read it again", Help: "Take the file as it is now on the disk."}) {
		give(f.Path)
	}
	if f.Path == "" {
		return
	}
	switch c, err := e.clips.Get(f); {
	case err != nil:
		kit.Wrapped(words.Sentence(err.Error()), kit.Small, kit.ColorAccent)
	case c != nil:
		kit.Row("")
		kit.Hint(c.String())
	}
}

// read passes on a file that can be played, and otherwise says why it cannot.
func (e *sounds) read(path string, then func(property.File)) {
	e.Doc.Settle()
	clips := e.clips
	feature.Perform(e.Env, "Reading the sound", func(ctx context.Context, _ func(float64)) (property.File, error) {
		f, c, err := clip.Read(ctx, path)
		if err == nil {
			clips.Put(f, c)
		}
		return f, err
	}, then)
}

func (e *sounds) giveFile(f property.File, to ...scene.ID) {
	// The objects may have gone while the file was being chosen.
	to = slices.DeleteFunc(slices.Clone(to), func(id scene.ID) bool { return e.Doc.Shown().Objects.Get(id) == nil })
	if len(to) == 0 {
		return
	}
	e.objects.Do("Play "+filepath.Base(f.Path), func(d *scene.Document) objects.Plan {
		return objects.Edit(d, to, func(o *scene.Object) error {
			if was := fileOf(o); was.Path != f.Path || was.Contents == nil || *was.Contents != *f.Contents {
				o.Values = o.Values.With(scene.SoundFile.Key, property.FileValue(f))
			}
			return nil
		})
	}, nil)
}

// drop gives a recording to the chosen sound if that has none, and otherwise to a new one in view.
func (e *sounds) drop(path string) bool {
	extension := filepath.Ext(path)
	// The last are taken only to be told which formats are read.
	known := append([]string{"wave", "aif", "aiff", "m4a", "aac", "wma"}, scene.SoundFile.Extensions...)
	if !slices.Contains(known, strings.ToLower(strings.TrimPrefix(extension, "."))) {
		return false
	}
	e.read(path, func(f property.File) {
		if p, one := e.Selection.Object(scene.Sound); one && mute(p.Object) {
			e.giveFile(f, p.ID)
			return
		}
		o := scene.Sound.New(e.objects.SpotInView())
		if name := strings.TrimSpace(strings.TrimSuffix(filepath.Base(path), extension)); name != "" && name != scene.LookName {
			o.Name = name
		}
		o.Values = o.Values.With(scene.SoundFile.Key, property.FileValue(f))
		e.objects.Add(o)
	})
	return true
}

func (e *sounds) saveCopy() {
	f := e.chosenFile()
	name := filepath.Base(f.Path)
	question := shell.FileQuestion{Purpose: shell.SaveFile, Title: "Save a copy of the sound", Suggestion: filepath.Join(filepath.Dir(e.Doc.Beside("")), name),
		Kind: "Sounds", Extensions: []string{strings.TrimPrefix(filepath.Ext(name), ".")}}
	e.Dialogs.AskFile(question, func(path string) {
		guard.Write(e.Env, path, func() {
			e.Jobs.Start("Saving the sound", feature.Task(e.Env, func(context.Context) (string, error) { return path, atomicfile.WriteBytes(path, []byte(*f.Contents)) },
				func(path string) { e.Notices.Toast(kit.Success, "Saved "+filepath.Base(path)+".") }))
		})
	})
}
