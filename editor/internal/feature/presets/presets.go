// Package presets saves the tool in hand with its settings under a name, and takes it up again.
package presets

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/scene/property"
	"karst/tools/preset"
	"karst/world"
)

type presets struct {
	feature.Env
	folder preset.Folder
	all    []preset.Preset // as of the last time that a list of them opened
	last   string          // the name of the one that was last used or saved
}

// New returns the feature.
func New(env feature.Env) feature.Feature {
	e := &presets{Env: env}
	if env.Dirs.Config != "" {
		e.folder = preset.Folder(filepath.Join(env.Dirs.Config, "presets"))
	}
	e.Stage.BesideTitle = e.button
	e.Actions.Offer(e.commands)
	own := func() bool { p := e.present(); return p != nil && p.Path != "" }
	return feature.Feature{Actions: []shell.Action{
		{ID: "preset.menu", Title: "Presets", Submenu: e.menu},
		{ID: "preset.save", Title: "Save tool preset…", Help: "Keep the tool in hand and all its settings under a name, for every project.",
			Enabled: func() bool { return e.settings().Tool != "" }, Run: e.askToSave},
		{ID: "preset.overwrite", Title: "Overwrite tool preset…", Help: "Give the preset that was last used the settings as they are now.",
			Enabled: func() bool { p := e.present(); return p != nil && p.Err == nil && p.Tool == e.settings().Tool }, Run: e.askToOverwrite},
		{ID: "preset.rename", Title: "Rename tool preset…", Help: "The one that was last used, if it is your own.", Enabled: own, Run: e.askToRename},
		{ID: "preset.delete", Title: "Delete tool preset…", Help: "The one that was last used, if it is your own.", Enabled: own, Run: e.askToDelete},
	}}
}

func (e *presets) settings() stage.Settings {
	if t, ok := e.Stage.Tool().(stage.Adjustable); ok {
		return t.Settings()
	}
	return stage.Settings{}
}

func (e *presets) present() *preset.Preset { return preset.Find(e.all, e.last) }

func (e *presets) refresh() {
	var err error
	e.all, err = e.folder.List()
	e.Notices.Failed(err)
}

// command returns what takes a preset up. As an action, it waits for a stroke that is under way.
func (e *presets) command(p preset.Preset) *shell.Action {
	return &shell.Action{ID: "preset.use", Title: "Preset: " + p.Name, Help: "A tool preset for " + p.Tool, Run: func() { e.use(p) }}
}

func (e *presets) commands() (all []*shell.Action) {
	e.refresh()
	for _, p := range e.all {
		all = append(all, e.command(p))
	}
	return all
}

// acting leaves out the values that have no effect as the others stand, so that a preset neither holds nor disturbs those.
func acting(of property.List, values property.Values) property.Values {
	text := func(key string) string {
		p, _ := of.Find(key) // a tool needs only its own
		return p.Format(values.Get(key))
	}
	kept := values
	for _, p := range of {
		if !inspect.Acts(p, text) {
			kept = kept.Without(p.Key)
		}
	}
	return kept
}

func (e *presets) refuse(err error) {
	e.Dialogs.Tell("That preset cannot be used", words.Capitalised(err.Error()))
}

func (e *presets) use(p preset.Preset) {
	if e.last = p.Name; p.Err != nil {
		e.refuse(p.Err)
		return
	}
	// Only the actions of tools show whether they are on, so a file can run nothing else.
	if a := e.Actions.Get("tool." + p.Tool); a.Checked != nil {
		e.Actions.Run(a)
	}
	s, tool := e.settings(), e.Stage.Tool()
	if s.Tool != p.Tool {
		e.refuse(fmt.Errorf("%s is for %.60q, and no tool that has settings is called that. Save a preset of the tool to see its name", p.Path, p.Tool))
		return
	}
	type recalled struct {
		values property.Values
		table  world.Materials
		err    error
	}
	w := e.Doc.World()
	feature.Perform(e.Env, "Reading the preset", func(context.Context, func(float64)) (r recalled, _ error) {
		r.values, r.table, r.err = p.Values(s.Properties, w.Materials)
		return r, nil
	}, func(r recalled) {
		if r.err == nil && e.Stage.Tool() == tool {
			r.err = tool.(stage.Adjustable).Adjust(acting(s.Properties, r.values))
		}
		if r.err != nil {
			e.refuse(r.err)
			return
		}
		news := "Preset: " + p.Name
		if added := len(r.table) - len(w.Materials); added > 0 {
			e.Doc.CommitWorld("Materials of "+p.Name, w.WithMaterials(r.table))
			news += ". It brought " + words.Counted(added, "material") + "."
		}
		e.Notices.Toast(kit.Info, news)
	})
}

func (e *presets) save(name string) {
	s := e.settings()
	if s.Tool == "" {
		return
	}
	name, kept, err := e.folder.Save(name, preset.New(s.Tool, s.Properties, acting(s.Properties, s.Values), e.Doc.World().Materials))
	if kept != "" {
		e.Dialogs.Tell("The old file was kept", "It was not a preset that this tool could use, so it is now "+kept+".")
	}
	if e.refresh(); !e.Notices.Failed(err) {
		e.last = name
		e.Notices.Toast(kit.Success, "Saved the preset “"+name+"”.")
	}
}

// askName asks for one. warning says what is in the way of the preset that has it already, and whether that is final.
func (e *presets) askName(title, verb, name string, warning func(other *preset.Preset) (text string, final bool), then func(name string)) {
	e.refresh()
	warned := func() (string, bool) {
		if other := preset.Find(e.all, name); other != nil {
			return warning(other)
		}
		return "", strings.TrimSpace(name) == ""
	}
	e.Dialogs.Ask(&shell.Dialog{
		Title: title, Body: func() { kit.FocusedField(&name, "Name") },
		Notice:  func() kit.Notice { text, _ := warned(); return kit.Notice{Text: text, Ink: kit.ColorAccent} },
		Blocked: func() bool { _, final := warned(); return final },
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary(verb, func() { then(name) })},
	})
}

func replacing(p *preset.Preset) string {
	if p.Path == "" {
		return "Yours takes the place of the “" + p.Name + "” that comes with Karst, until you delete or rename it."
	}
	return "It replaces your preset “" + p.Name + "”."
}

func (e *presets) askToSave() {
	e.askName("Save tool preset", "Save", "", func(other *preset.Preset) (string, bool) { return replacing(other), false }, e.save)
}

func (e *presets) askToOverwrite() {
	p := *e.present()
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Overwrite “" + p.Name + "”?", Message: replacing(&p),
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Overwrite", func() { e.save(p.Name) })},
	})
}

func (e *presets) askToRename() {
	p := *e.present()
	e.askName("Rename “"+p.Name+"”", "Rename", p.Name, func(other *preset.Preset) (string, bool) {
		if other.Path == p.Path {
			return "", false
		}
		return "There is a preset of that name already.", true
	}, func(typed string) {
		name, err := e.folder.Rename(p, typed)
		if e.refresh(); !e.Notices.Failed(err) {
			e.last = name
		}
	})
}

func (e *presets) askToDelete() {
	p := *e.present()
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Delete “" + p.Name + "”?", Message: "Its file is deleted for good. The tool keeps its settings.",
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Danger("Delete", func() {
			e.Notices.Failed(os.Remove(p.Path))
			e.last = ""
			e.refresh()
		})},
	})
}

// button opens the menu from the Tool panel.
func (e *presets) button() {
	kit.AlignRight(imgui.FrameHeight())
	clicked := kit.IconButton(icons.ActionBookmarkBorder, false, kit.Tip{Title: "Presets", Help: "Take up a tool with saved settings, or save these."})
	kit.ContextMenu("presets", clicked, e.menu)
}

// menu has the presets of the tool in hand, and then the rest by their tools.
func (e *presets) menu() {
	if imgui.IsWindowAppearing() {
		e.refresh()
	}
	inHand := e.settings().Tool
	byTool := map[string][]preset.Preset{}
	var others []string
	for _, p := range e.all {
		title := "Cannot be used"
		if a := e.Actions.Get("tool." + p.Tool); p.Err == nil && a.Checked != nil {
			title = a.Title
		}
		if p.Err == nil && p.Tool == inHand {
			title = ""
		} else if byTool[title] == nil {
			others = append(others, title)
		}
		byTool[title] = append(byTool[title], p)
	}
	e.items(byTool[""])
	kit.Menu("For other tools", func() {
		for _, title := range slices.Sorted(slices.Values(others)) {
			kit.Menu(title, func() { e.items(byTool[title]) })
		}
	})
	imgui.Separator()
	for _, id := range []string{"preset.save", "preset.overwrite", "preset.rename", "preset.delete"} {
		a := *e.Actions.Get(id)
		if p := e.present(); p != nil && id != "preset.save" {
			a.Title = strings.Replace(a.Title, "tool preset", "“"+kit.Elide(p.Name, kit.Px(160))+"”", 1)
		}
		e.Actions.MenuItem(&a)
	}
}

func (e *presets) items(some []preset.Preset) {
	var names []string
	for _, p := range some {
		names = append(names, p.Name)
	}
	if i := kit.MenuList(names, slices.Index(names, e.last)); i >= 0 {
		e.Actions.Run(e.command(some[i]))
	}
}
