package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/exchange"
	"karst/internal/atomicfile"
	"karst/internal/watch"
	"karst/procgen/script"
	"karst/scene"
	"karst/world"
)

// scripts makes script layers follow their files.
type scripts struct {
	watcher *watch.Watcher
	known   *world.World // the last that links were matched to; nil in a document that has just been opened
	links   map[world.LayerID]*scriptLink
	chosen  map[string]bool // files that the user has named, which are followed wherever they are
}

// unadded is the key of the link to a script that is to become a layer once it runs.
const unadded world.LayerID = 0

// A scriptLink joins a layer to a file.
type scriptLink struct {
	source string   // the path that the layer has
	path   string   // the file that it follows; empty for none
	loaded []string // the files that the last run from the disk read
	fault  *script.Error
	due    bool
	asked  bool // the user asked for this run, and hears of it even if nothing changed
	stale  bool // this run is only to find the files, which are older than the project's copy
	opened bool // this run is for a project that has just been opened
	job    *shell.Job
	result func() // waits for a moment when the world is not being edited
}

func (l *scriptLink) paths() []string {
	if l.path == "" {
		return nil
	}
	paths := append([]string{l.path}, l.loaded...)
	if l.fault != nil {
		paths = append(paths, l.fault.Paths...)
	}
	return paths
}

func scriptOf(l world.Layer) (*script.Generator, bool) {
	g, ok := l.Generator.(*script.Generator)
	return g, ok
}

func (e *generate) scriptFolders() script.Folders {
	f := script.Folders{Prefabs: slices.Clone(e.prefabFolders())}
	if path := e.Doc.Path(); path != "" {
		f.Project = filepath.Dir(path)
	}
	return f
}

// watchScripts tells the watcher of every file that a link has.
func (e *generate) watchScripts() {
	var paths []string
	for _, link := range e.scripts.links {
		paths = append(paths, link.paths()...)
	}
	e.scripts.watcher.Follow(paths)
}

func (e *generate) unlink(id world.LayerID) {
	if link := e.scripts.links[id]; link != nil {
		link.job.Stop()
		delete(e.scripts.links, id)
	}
}

// matchScripts gives each script layer a link, and no other layer one.
func (e *generate) matchScripts() {
	s, w := &e.scripts, e.Doc.World()
	opened := s.known == nil
	if s.known == w {
		return
	}
	for id := range s.links {
		if i := w.LayerIndex(id); id != unadded && (i < 0 || !isScript(w.Layers[i])) {
			e.unlink(id)
		}
	}
	s.known = w
	for _, l := range w.Layers {
		if g, ok := scriptOf(l); ok && (s.links[l.ID] == nil || s.links[l.ID].source != g.Path()) {
			e.unlink(l.ID)
			s.links[l.ID] = e.newLink(g, opened)
		}
	}
	e.watchScripts()
}

func isScript(l world.Layer) bool { _, ok := scriptOf(l); return ok }

// newLink finds a layer's file. In a project that was just opened, the layer catches up with files that are newer.
func (e *generate) newLink(g *script.Generator, opened bool) *scriptLink {
	link := &scriptLink{source: g.Path(), path: g.Path(), loaded: localPaths(g)}
	if !e.scripts.chosen[g.Path()] {
		var found bool
		if link.path, found = e.scriptFolders().Locate(g); !found {
			link.path = ""
		}
	}
	if opened && link.path != "" {
		link.opened, link.stale = true, !e.anyNewer(link.paths())
		link.due = !link.stale || link.path != link.source || len(link.loaded) < len(g.Paths())
	}
	return link
}

// localPaths returns those of a script's files that may be looked at.
func localPaths(g *script.Generator) []string {
	return slices.DeleteFunc(g.Paths(), func(path string) bool { return !script.Local(path) })
}

func (e *generate) anyNewer(paths []string) bool {
	project, err := os.Stat(e.Doc.Path())
	return err == nil && slices.ContainsFunc(paths, func(path string) bool {
		file, err := os.Stat(path)
		return err == nil && file.ModTime().After(project.ModTime())
	})
}

// waiting reports that a script has a result that the world is yet to take.
func (s *scripts) waiting() bool {
	for _, link := range s.links {
		if link.result != nil {
			return true
		}
	}
	return false
}

// followScripts runs once a frame.
func (e *generate) followScripts() {
	s := &e.scripts
	e.matchScripts()
	saved := s.watcher.Saved()
	for _, id := range slices.Sorted(maps.Keys(s.links)) {
		link := s.links[id]
		if len(saved) > 0 && slices.ContainsFunc(link.paths(), func(path string) bool { return slices.Contains(saved, path) }) {
			link.due, link.stale, link.opened, link.result = true, false, false, nil
			link.job.Stop() // it may be a runaway that this save has mended
		}
		if then := link.result; e.Calm() && then != nil {
			link.result = nil
			then()
			e.watchScripts()
		}
		if link.due && link.job == nil {
			e.runScript(id, link)
		}
	}
}

func (e *generate) runScript(id world.LayerID, link *scriptLink) {
	var from *script.Generator
	if w := e.Doc.World(); id != unadded {
		l := w.Layers[w.LayerIndex(id)]
		if from, _ = scriptOf(l); l.Locked {
			return // it stays due
		}
	}
	path, folders, opened := link.path, e.scriptFolders(), link.opened
	link.due = false
	link.job = e.Jobs.Start("Running "+filepath.Base(path), func(ctx context.Context, _ func(float64)) func() {
		var g *script.Generator
		var err error
		switch {
		case from == nil:
			g, err = script.Load(ctx, path, script.Options{Folders: folders, Seed: 1})
		case opened:
			g, err = from.CatchUp(ctx, path, folders)
		default:
			g, err = from.Reload(ctx, path, folders)
		}
		return func() {
			link.job = nil
			if ctx.Err() == nil {
				link.result = func() { e.scriptRan(id, link, from, g, err) }
			} else if id == unadded && !link.due && e.scripts.links[id] == link {
				e.unlink(id) // the user cancelled it
			}
		}
	})
}

func (e *generate) scriptRan(id world.LayerID, link *scriptLink, from, g *script.Generator, err error) {
	w, name := e.Doc.World(), filepath.Base(link.path)
	if id != unadded && w.Layers[w.LayerIndex(id)].Generator != world.Generator(from) {
		link.due = true // the layer changed meanwhile
		return
	}
	asked, stale := link.asked, link.stale
	link.asked, link.stale = false, false
	if err != nil {
		if !stale {
			e.scriptFailed(id, err)
		}
		return
	}
	link.fault, link.loaded = nil, slices.DeleteFunc(g.Paths(), func(path string) bool { return !filepath.IsAbs(path) })
	switch {
	case id == unadded:
		e.adoptScript(g)
	case stale && !e.anyNewer(link.loaded):
	case g.Spec().Fingerprint() == from.Spec().Fingerprint() && from.Err() == nil && (!asked || g.Path() == from.Path()):
		if asked {
			e.Notices.Toast(kit.Info, "“"+name+"” has not changed.")
		}
	default:
		before := e.Doc.Current()
		feature.Perform(e.Env, "Updating "+name, func(ctx context.Context, _ func(float64)) (*scene.Document, error) {
			return g.Replace(ctx, before, id)
		}, func(d *scene.Document) {
			link.source = g.Path()
			e.Doc.Commit("Update "+exchange.Stem(name), d)
			e.Notices.Toast(kit.Info, "Reloaded “"+name+"”.")
		})
	}
}

// scriptFailed shows an error, if there is one, and reports whether there was. A script's stays until it next runs.
func (e *generate) scriptFailed(id world.LayerID, err error) bool {
	var ours bool
	if link := e.scripts.links[id]; link != nil {
		link.fault, ours = errors.AsType[*script.Error](err)
	}
	return ours || e.Notices.Failed(err)
}

func (e *generate) adoptScript(g *script.Generator) {
	e.unlink(unadded)
	before, title := e.Doc.Current(), g.Info().Title
	var id world.LayerID
	feature.Perform(e.Env, "Adding "+title, func(ctx context.Context, _ func(float64)) (d *scene.Document, err error) {
		d, id, err = g.AddTo(ctx, before)
		return d, err
	}, func(d *scene.Document) {
		e.Doc.Commit("Add "+title, d)
		e.Selection.ChooseLayer(id)
		e.Panels.Reveal(panelTitle)
		box, bounded := g.Bounds()
		if cameras := g.Cameras(); len(cameras) > 0 {
			e.Stage.Rig.Set(cameras[0])
		} else if bounded && !box.Empty() {
			e.Stage.FrameBox(box)
		}
	})
}

// followScript makes a layer follow a file that the user has named, and runs it. With no layer given, it
// is the one that the file made before, or else a new one.
func (e *generate) followScript(id world.LayerID, path string) {
	path, err := filepath.Abs(path)
	if e.Notices.Failed(err) {
		return
	}
	e.matchScripts()
	if id == unadded {
		id, _ = e.scriptFolders().LayerOf(e.Doc.World(), path) // in doubt it is added, which loses nothing
	}
	link := &scriptLink{path: path, due: true, asked: true}
	if old := e.scripts.links[id]; old != nil {
		link.source = old.source
	} else if id != unadded {
		return // the layer went while its file was being chosen
	}
	e.unlink(id)
	e.scripts.links[id], e.scripts.chosen[path] = link, true
	e.watchScripts()
	e.runScript(id, link)
}

// applyScript runs a script once over the world, into a layer of plain voxels.
func (e *generate) applyScript(path string) {
	name, d, folders := filepath.Base(path), e.Doc.Current(), e.scriptFolders()
	e.Jobs.Start("Running "+name, func(ctx context.Context, _ func(float64)) func() {
		applied, err := script.Apply(ctx, d, path, script.Options{Folders: folders, Seed: 1})
		return func() {
			switch {
			case ctx.Err() != nil:
			case err != nil:
				e.Dialogs.Tell(name+" cannot be applied", err.Error())
			case len(applied.Output) > 0:
				e.Dialogs.Tell("From "+name, firstLines(applied.Output)...)
			case applied.Document == d:
				e.Notices.Toast(kit.Info, "“"+name+"” made nothing.")
			}
			if ctx.Err() == nil && err == nil {
				e.Doc.Commit("Apply "+exchange.Stem(name), applied.Document)
				e.Selection.ChooseLayer(cmp.Or(applied.Layer, e.Selection.LayerID()))
			}
		}
	}).Modal = true
}

// extractScript writes the script that a layer carries to a file, which the layer then follows.
func (e *generate) extractScript(id world.LayerID, g *script.Generator, path string) {
	if filepath.Ext(path) == "" {
		// The dialog did not ask about replacing a file of this name.
		path += script.Extension
		if _, err := os.Lstat(path); err == nil {
			e.Notices.Failed(fmt.Errorf("there is a file called %s already; give that whole name to replace it", filepath.Base(path)))
			return
		}
	}
	if !e.Notices.Failed(atomicfile.WriteBytes(path, []byte(g.Text()))) {
		e.followScript(id, path)
	}
}
