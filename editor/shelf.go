package editor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/vox/prefab"
)

// The shelf is the prefab library as the editor shows it.
type shelf struct {
	e          *Editor
	library    *prefab.Library
	snapshot   *prefab.Snapshot
	thumbnails thumbnails
	query      string
	chosen     []string // sources; the first is the one to place, and all are scattered
	changed    []*prefab.Model
	imported   *prefab.Model       // the last mesh, which is in no library
	strays     map[string][]string // by a file's path: the other paths under which the document has placed it
	relinkDue  bool                // a document has been opened whose prefabs may have changed on disk
}

func (s *shelf) open(e *Editor) {
	s.e = e
	s.library = prefab.Open(prefab.Options{Folders: s.folders(), Wake: e.host.Wake})
	s.snapshot = s.library.Snapshot()
}

func (s *shelf) close() {
	s.library.Close()
	s.thumbnails.close()
}

func (s *shelf) folders() []string {
	if s.e.dirs.Prefabs == "" {
		return s.e.prefs.PrefabFolders
	}
	return append([]string{s.e.dirs.Prefabs}, s.e.prefs.PrefabFolders...)
}

func (s *shelf) setFolders(folders []string) {
	s.e.prefs.PrefabFolders = folders
	s.library.SetFolders(s.folders())
	s.e.failed(s.e.prefs.save(s.e.dirs.Config))
}

func (s *shelf) addFolder(path string) {
	if path, _ = filepath.Abs(path); !slices.Contains(s.folders(), path) {
		s.setFolders(append(slices.Clip(s.e.prefs.PrefabFolders), path))
	}
	s.e.panels.reveal = prefabsPanel
	s.e.kit.Toast(kit.Success, "The prefab library watches "+path+".")
}

// models returns the chosen prefabs that have loaded, or else the first there is.
func (s *shelf) models() (models []*prefab.Model) {
	if len(s.chosen) == 0 && len(s.snapshot.Entries) > 0 {
		s.chosen = []string{s.snapshot.Entries[0].Source}
	}
	for _, source := range s.chosen {
		if entry, ok := s.snapshot.Find(source); ok && entry.Model != nil {
			models = append(models, entry.Model)
		} else if s.imported != nil && s.imported.Source == source {
			models = append(models, s.imported)
		}
	}
	return models
}

// hold gives the place tool a model that is not in the library.
func (s *shelf) hold(m *prefab.Model) {
	s.imported, s.chosen = m, []string{m.Source}
	s.e.useTool(s.e.toolbox.place)
}

// poll takes in the library's news, and makes placed prefabs follow their files.
func (s *shelf) poll() {
	e := s.e
	snapshot, changed := s.library.Poll()
	if snapshot != s.snapshot {
		s.snapshot = snapshot
		s.thumbnails.keepOnly(snapshot)
	}
	s.changed = append(s.changed, changed...)
	if e.doc.draft != nil || e.doc.unfinished || e.pointer.using || e.modalJob() != nil {
		return // the world is about to be replaced; this waits for that
	}
	if s.relinkDue && !snapshot.Loading {
		s.relinkDue = false
		s.changed, s.strays = append(s.changed, s.editedMeanwhile()...), s.findStrays()
	}
	for _, m := range s.changed {
		for _, source := range s.strays[m.Source] {
			s.changed = append(s.changed, modelAt(m, source))
		}
	}
	for _, m := range s.changed {
		if w, err := m.Refresh(e.doc.world()); !e.failed(err) && w != e.doc.world() {
			e.doc.commit("Update "+m.Name, w)
			e.kit.Toast(kit.Info, "“"+m.Name+"” changed on disk, and its copies have followed.")
		}
	}
	s.changed = nil
}

// editedMeanwhile returns the placed models whose files are newer than the project's.
func (s *shelf) editedMeanwhile() (models []*prefab.Model) {
	for _, l := range s.e.doc.world().Layers {
		for _, p := range l.Placements {
			if entry, ok := s.snapshot.Find(p.Prefab.Source); ok && entry.Model != nil && !slices.Contains(models, entry.Model) {
				models = append(models, entry.Model)
			}
		}
	}
	return slices.DeleteFunc(models, func(m *prefab.Model) bool { return !newerThan(m.Source, s.e.doc.path()) })
}

// findStrays finds the files of placed prefabs whose paths lead to none, as after the move of a
// folder. A file must have the prefab's name and its very voxels, so no other is taken for it.
func (s *shelf) findStrays() map[string][]string {
	w, strays, seen := s.e.doc.world(), map[string][]string{}, map[string]bool{}
	for _, l := range w.Layers {
		for _, p := range l.Placements {
			source := p.Prefab.Source
			if seen[source] {
				continue
			}
			seen[source] = true
			if _, listed := s.snapshot.Find(source); listed {
				continue
			}
			name := source[strings.LastIndexAny(source, `/\`)+1:]
			for _, entry := range s.snapshot.Entries {
				if entry.Model == nil || filepath.Base(entry.Source) != name {
					continue
				}
				if next, err := modelAt(entry.Model, source).Refresh(w); err == nil && next == w {
					strays[entry.Source] = append(strays[entry.Source], source)
					break
				}
			}
		}
	}
	return strays
}

func modelAt(m *prefab.Model, source string) *prefab.Model {
	moved := *m
	moved.Source = source
	return &moved
}

func newerThan(path, other string) bool {
	a, errA := os.Stat(path)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && a.ModTime().After(b.ModTime())
}

func (s *shelf) panel() {
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - kit.Px(32))
	kit.TextField("search", &s.query, "Search")
	imgui.SameLine()
	if kit.IconButton(icons.FileFolder, false, kit.Tip{Title: "Folders", Help: "The folders whose .vox files are in the library."}) {
		s.showFolders()
	}
	entries := s.snapshot.Search(s.query)
	if len(entries) == 0 && !s.snapshot.Loading {
		kit.Hint("No prefab has that in its name.")
	}
	if imgui.BeginChildStr("prefabs") {
		const gap, least = 6, 68 // units
		room := imgui.ContentRegionAvail().X / kit.Scale()
		columns := max(int((room+gap)/(least+gap)), 1)
		width := float32(int((room+gap)/float32(columns))) - gap - 1
		grid(len(entries), width, gap, func(i int) { s.entryTile(entries[i], width) })
	}
	imgui.EndChild()
}

func (s *shelf) entryTile(entry prefab.Entry, width float32) {
	e := s.e
	inUse := e.tool == e.toolbox.place || e.tool == e.toolbox.scatter
	desc := tileDesc{label: entry.Name, icon: kit.IconCube, width: width, aspect: 1, selected: inUse && slices.Contains(s.chosen, entry.Source)}
	help := []string{entry.Group}
	if m := entry.Model; m != nil {
		desc.picture = s.thumbnails.of(m)
		help = append(help, dimensions(m.Bounds.Size())+", "+counted(m.Count, "voxel"))
	}
	if entry.Err != nil {
		desc.badge, help = icons.AlertWarning, append(help, sentence(entry.Err.Error()))
	}
	clicked := tile(entry.Source, desc)
	kit.Tooltip(kit.Tip{Title: entry.Name, Help: strings.Join(help, "\n")})
	switch {
	case !clicked || entry.Model == nil:
	case e.tool != e.toolbox.scatter:
		s.chosen = []string{entry.Source}
		e.useTool(e.toolbox.place)
	case e.pointer.mods&(input.Ctrl|input.Shift) == 0:
		s.chosen = []string{entry.Source}
	case desc.selected:
		s.chosen = slices.DeleteFunc(s.chosen, func(source string) bool { return source == entry.Source })
	default:
		s.chosen = append(s.chosen, entry.Source)
	}
}

func (s *shelf) showFolders() {
	e := s.e
	e.ask(&dialog{
		title: "Prefab folders", width: 560, message: "Every .vox in these folders and their subfolders is a prefab. Save one from another program, and it updates here.",
		answers: []answer{dismiss("Close", nil)},
		body: func() {
			for i, folder := range s.snapshot.Folders {
				imgui.PushIDInt(int32(i))
				imgui.BeginDisabledV(!slices.Contains(e.prefs.PrefabFolders, folder.Path))
				if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Stop watching it", Help: "Its files stay."}) {
					s.setFolders(slices.DeleteFunc(slices.Clone(e.prefs.PrefabFolders), func(path string) bool { return path == folder.Path }))
				}
				imgui.EndDisabled()
				imgui.SameLine()
				imgui.AlignTextToFramePadding()
				kit.Wrapped(folder.Path, kit.Regular, kit.ColorText)
				if folder.Err != nil && (folder.Path != e.dirs.Prefabs || !errors.Is(folder.Err, fs.ErrNotExist)) {
					kit.Wrapped(sentence(folder.Err.Error()), kit.Small, kit.ColorDanger)
				}
				imgui.PopID()
			}
			if kit.ButtonWith("Add a folder…", icons.FileCreateNewFolder, kit.Secondary, 0) {
				e.askFile(FileQuestion{Purpose: ChooseFolder, Title: "Add a prefab folder"}, s.addFolder)
			}
		},
	})
}
