package editor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"karst/editor/internal/kit"
	"karst/exchange"
	"karst/internal/atomicfile"
	"karst/internal/watch"
	"karst/procgen"
	"karst/procgen/script"
	"karst/world"
)

// scriptState makes script layers follow their files.
type scriptState struct {
	watcher *watch.Watcher // from the first script on
	doc     *document
	known   *world.World // the last that links were matched to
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
	job    *job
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

// PrefabFolders returns the folders of the user's prefab library.
func PrefabFolders(d Dirs) []string {
	e := &Editor{dirs: d}
	_ = e.prefs.load(d.Config) // the defaults stand, and it is for the editor to say why
	return (&shelf{e: e}).folders()
}

func (e *Editor) scriptFolders() script.Folders {
	f := script.Folders{Prefabs: slices.Clone(e.shelf.folders())}
	if path := e.doc.path(); path != "" {
		f.Project = filepath.Dir(path)
	}
	return f
}

func (s *scriptState) close() {
	if s.watcher != nil {
		s.watcher.Close()
	}
}

// watchScripts tells the watcher of every file that a link has.
func (e *Editor) watchScripts() {
	s := &e.scripts
	var paths []string
	for _, link := range s.links {
		paths = append(paths, link.paths()...)
	}
	if s.watcher == nil && len(paths) > 0 {
		s.watcher = watch.New(e.host.Wake)
	}
	if s.watcher != nil {
		s.watcher.Follow(paths)
	}
}

func (e *Editor) unlink(id world.LayerID) {
	if link := e.scripts.links[id]; link != nil {
		link.job.stop()
		delete(e.scripts.links, id)
	}
}

// matchScripts gives each script layer a link, and no other layer one.
func (e *Editor) matchScripts() {
	s, w := &e.scripts, e.doc.world()
	opened := s.doc != e.doc
	if !opened && s.known == w {
		return
	}
	for id := range s.links {
		if i := w.LayerIndex(id); opened || id != unadded && (i < 0 || !isScript(w.Layers[i])) {
			e.unlink(id)
		}
	}
	if opened {
		s.doc, s.links, s.chosen = e.doc, map[world.LayerID]*scriptLink{}, map[string]bool{}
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
func (e *Editor) newLink(g *script.Generator, opened bool) *scriptLink {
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

func (e *Editor) anyNewer(paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return newerThan(path, e.doc.path()) })
}

// waiting reports that a script has a result that the world is yet to take.
func (s *scriptState) waiting() bool {
	for _, link := range s.links {
		if link.result != nil {
			return true
		}
	}
	return false
}

// followScripts runs once a frame.
func (e *Editor) followScripts() {
	s := &e.scripts
	e.matchScripts()
	var saved []string
	if s.watcher != nil {
		saved = s.watcher.Saved()
	}
	calm := e.doc.draft == nil && !e.pointer.using && !e.tool.drafting() && e.modalJob() == nil && !e.generator.busy()
	for _, id := range slices.Sorted(maps.Keys(s.links)) {
		link := s.links[id]
		if len(saved) > 0 && slices.ContainsFunc(link.paths(), func(path string) bool { return slices.Contains(saved, path) }) {
			link.due, link.stale, link.opened, link.result = true, false, false, nil
			link.job.stop() // it may be a runaway that this save has mended
		}
		if then := link.result; calm && then != nil {
			link.result = nil
			then()
			e.watchScripts()
		}
		if link.due && link.job == nil {
			e.runScript(id, link)
		}
	}
}

func (e *Editor) runScript(id world.LayerID, link *scriptLink) {
	var from *script.Generator
	if w := e.doc.world(); id != unadded {
		l := w.Layers[w.LayerIndex(id)]
		if from, _ = scriptOf(l); l.Locked {
			return // it stays due
		}
	}
	path, folders, opened := link.path, e.scriptFolders(), link.opened
	link.due = false
	link.job = e.startJob("Running "+filepath.Base(path), func(ctx context.Context, _ func(float64)) func() {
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
			if link.job = nil; ctx.Err() == nil {
				link.result = func() { e.scriptRan(id, link, from, g, err) }
			} else if id == unadded && !link.due && e.scripts.links[id] == link {
				e.unlink(id) // the user cancelled it
			}
		}
	})
}

func (e *Editor) scriptRan(id world.LayerID, link *scriptLink, from, g *script.Generator, err error) {
	w, name := e.doc.world(), filepath.Base(link.path)
	if id != unadded && w.Layers[w.LayerIndex(id)].Generator != world.Generator(from) {
		link.due = true // the layer changed meanwhile
		return
	}
	asked, stale := link.asked, link.stale
	if link.asked, link.stale = false, false; err != nil {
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
			e.kit.Toast(kit.Info, "“"+name+"” has not changed.")
		}
	default:
		if w, err = g.Replace(w, id); !e.failed(err) {
			link.source, e.doc.state.Cameras = g.Path(), g.Cameras(e.doc.state.Cameras)
			e.doc.commit("Update "+exchange.Stem(name), w)
			e.kit.Toast(kit.Info, "Reloaded “"+name+"”.")
		}
	}
}

// scriptFailed shows an error, if there is one, and reports whether there was. A script's stays until it next runs.
func (e *Editor) scriptFailed(id world.LayerID, err error) bool {
	link := e.scripts.links[id]
	if link == nil {
		return e.failed(err)
	}
	var ours bool
	if link.fault, ours = errors.AsType[*script.Error](err); ours {
		return true
	}
	return e.failed(err)
}

func (e *Editor) adoptScript(g *script.Generator) {
	before := e.doc.world()
	w, id, err := g.AddTo(before)
	if e.unlink(unadded); e.failed(err) {
		return
	}
	e.doc.commit("Add "+g.Info().Title, w)
	e.chooseLayer(id)
	e.panels.reveal, e.doc.state.Cameras = generatorPanel, g.Cameras(e.doc.state.Cameras)
	box, bounded := g.Bounds()
	if cameras := g.Cameras(nil); len(cameras) > 0 {
		e.scene.rig.Set(cameras[0])
	} else if bounded && !box.Empty() {
		e.frameBox(box)
	}
}

// followScript makes a layer follow a file that the user has named, and runs it. With no layer given, it
// is the one that the file made before, or else a new one.
func (e *Editor) followScript(id world.LayerID, path string) {
	path, err := filepath.Abs(path)
	if e.failed(err) {
		return
	}
	e.matchScripts()
	if id == unadded {
		id, _ = e.scriptFolders().LayerOf(e.doc.world(), path) // in doubt it is added, which loses nothing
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
func (e *Editor) applyScript(path string) {
	name, w, folders := filepath.Base(path), e.doc.world(), e.scriptFolders()
	e.startJob("Running "+name, func(ctx context.Context, _ func(float64)) func() {
		applied, err := script.Apply(ctx, w, path, script.Options{Folders: folders, Seed: 1})
		return func() {
			switch {
			case ctx.Err() != nil:
			case err != nil:
				e.tell(name+" cannot be applied", err.Error())
			case len(applied.Output) > 0:
				e.tell("From "+name, firstLines(applied.Output)...)
			case applied.Layer == 0:
				e.kit.Toast(kit.Info, "“"+name+"” drew nothing.")
			}
			if ctx.Err() == nil && applied.Layer != 0 {
				e.doc.commit("Apply "+exchange.Stem(name), applied.World)
				e.chooseLayer(applied.Layer)
			}
		}
	}).modal = true
}

// extractScript writes the script that a layer carries to a file, which the layer then follows.
func (e *Editor) extractScript(id world.LayerID, g *script.Generator, path string) {
	if filepath.Ext(path) == "" {
		// The dialog did not ask about replacing a file of this name.
		path += script.Extension
		if _, err := os.Lstat(path); err == nil {
			e.failed(fmt.Errorf("there is a file called %s already; give that whole name to replace it", filepath.Base(path)))
			return
		}
	}
	if !e.failed(atomicfile.WriteBytes(path, []byte(g.Text()))) {
		e.followScript(id, path)
	}
}

// remaker returns what builds a generator for another spec, on any goroutine. Only a script's can be cancelled.
func (e *Editor) remaker(from procgen.Generator) func(context.Context, world.GeneratorSpec) (procgen.Generator, error) {
	folders := e.scriptFolders()
	return func(ctx context.Context, spec world.GeneratorSpec) (procgen.Generator, error) {
		if g, ok := from.(*script.Generator); ok {
			return g.Remake(ctx, spec, folders)
		}
		return from.With(spec)
	}
}

// withGenerator gives the layer at an index another generator. A script may bring new materials.
func withGenerator(w *world.World, index int, g procgen.Generator) (*world.World, error) {
	l := w.Layers[index]
	if s, ok := g.(*script.Generator); ok {
		return s.Replace(w, l.ID)
	}
	l.Generator = g
	return w.WithLayer(index, l), nil
}
