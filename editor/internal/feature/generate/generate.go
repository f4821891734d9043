// Package generate is generator layers and scripts: the Generator panel, the box in the viewport, and following a script's files.
package generate

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/exchange"
	"karst/internal/watch"
	"karst/procgen"
	"karst/procgen/script"
	"karst/scene"
	"karst/tools/generators"
	"karst/world"
	"karst/world/layers"
)

const panelTitle = "Generator"

type generate struct {
	feature.Env
	controls
	scripts       scripts
	prefabFolders func() []string
}

// New returns the feature. prefabFolders gives those of the prefab library, where scripts find prefabs.
func New(env feature.Env, prefabFolders func() []string) feature.Feature {
	return (&generate{Env: env, prefabFolders: prefabFolders}).feature()
}

func (e *generate) feature() feature.Feature {
	return feature.Feature{
		Actions: slices.Concat(e.generatorActions(), e.scriptActions()),
		Panels: []shell.Panel{{Title: panelTitle, Place: shell.LeftTop, Rank: 2, Icon: icons.ImageLandscape,
			Help: "The seed and the settings of the generated cave, land or script.", Body: e.generatorPanel}},
		Start: func() { e.scripts.watcher = watch.New(e.Host.Wake) },
		Reset: e.reset, Close: func() { e.scripts.watcher.Close() }, Poll: e.followScripts, Drop: e.drop,
		HoldsProposal: func() bool { return e.busy() || e.mover.gizmo.Dragging && e.Stage.Tool() == e.mover },
		Overlay: func() {
			e.generatorBox()
			e.pinHandles()
			e.scriptFault()
			e.regenerate() // after the controls, so that what they asked for is in this frame's picture
		},
		Due:     func() bool { return e.due() || e.scripts.waiting() },
		Working: func() bool { return e.busy() || e.scripts.waiting() },
	}
}

func (e *generate) reset() {
	e.job.Stop()
	for id := range e.scripts.links {
		e.unlink(id)
	}
	e.controls = controls{mover: &moveTool{e: e, gizmo: stage.Gizmo{Upright: true}}}
	e.scripts = scripts{watcher: e.scripts.watcher, links: map[world.LayerID]*scriptLink{}, chosen: map[string]bool{}}
}

func (e *generate) drop(path string) bool {
	taken := strings.EqualFold(filepath.Ext(path), script.Extension)
	if taken {
		e.followScript(unadded, path)
	}
	return taken
}

// controls takes a change in the Generator panel to the document. A generator
// may be slow to build, as a script's is, so the controls run ahead of the world.
type controls struct {
	layer   world.LayerID // the last that the panel showed
	request *request      // what the controls show, until the world has it
	job     *shell.Job
	built   *built

	mover     *moveTool
	stackable stackable
	pinDrag   pinDrag
	grip      grip
	typedSeed string
	lastBox   world.Box // comes back when an endless generator is boxed again
}

// A request is a spec for a layer.
type request struct {
	layer world.LayerID
	from  procgen.Generator // the request lapses if the layer comes to have another, as after an undo
	spec  world.GeneratorSpec
	label string
	tried bool
}

// built is how a request came out.
type built struct {
	*request
	base, result *scene.Document // the one that it was built on, and that with the new generator
	err          error
}

// due reports that the next frame has something to do.
func (s *controls) due() bool {
	return s.built != nil || s.job == nil && s.request != nil && !s.request.tried
}

func (s *controls) busy() bool { return s.job != nil || s.due() }

func generatorOf(l world.Layer) (procgen.Generator, bool) {
	g, ok := l.Generator.(procgen.Generator)
	return g, ok
}

// shownLayer returns the active layer if it is a generator, or else the one that the panel showed last, or the top one.
func (e *generate) shownLayer() (world.Layer, procgen.Generator, bool) {
	w := e.Doc.ShownWorld()
	active, _ := e.Selection.Layer()
	candidates := []int{active, w.LayerIndex(e.layer)}
	for i := range slices.Backward(w.Layers) {
		candidates = append(candidates, i)
	}
	for _, i := range candidates {
		if i >= 0 {
			if g, ok := generatorOf(w.Layers[i]); ok {
				return w.Layers[i], g, true
			}
		}
	}
	return world.Layer{}, nil, false
}

// requestedSpec returns a copy of the spec that a layer has, or is about to have.
func (e *generate) requestedSpec(l world.Layer) world.GeneratorSpec {
	if w := e.request; w != nil && w.layer == l.ID {
		return w.spec.Clone()
	}
	return l.Generator.Spec()
}

// changeGenerator asks for a change to a layer's spec. All that is asked during one drag makes one step.
func (e *generate) changeGenerator(id world.LayerID, label string, change func(*world.GeneratorSpec)) {
	w := e.Doc.ShownWorld()
	i, err := layers.Unlocked(w, id)
	if e.Notices.Failed(err) {
		return
	}
	if g, ok := generatorOf(w.Layers[i]); ok {
		spec := e.requestedSpec(w.Layers[i])
		change(&spec)
		e.request = &request{layer: id, from: g, spec: spec, label: label}
	}
}

// giveUp drops all that has been asked for and is not yet a step.
func (e *generate) giveUp() {
	e.job.Stop()
	e.request, e.built = nil, nil
	e.Doc.Discard()
}

// buildPatience is how long a frame waits for a generator, so that a quick one never shows as a job.
const buildPatience = 4 * time.Millisecond

// regenerate builds the newest request and proposes the result. It runs once a frame.
func (e *generate) regenerate() {
	s := &e.controls
	e.adoptBuilt()
	switch w := s.request; {
	case w == nil || s.job != nil || s.built != nil:
	case w.tried:
		if !imgui.IsAnyItemActive() {
			s.request = nil // it failed, and the controls go back to what the world has
		}
	default:
		w.tried = true
		base, folders, opened := e.Doc.Shown(), e.scriptFolders(), e.Doc.Opened
		s.job = e.Jobs.Attempt(w.label, buildPatience, func(ctx context.Context, _ func(float64)) func() {
			result, err := generators.Set(ctx, base, w.layer, w.spec, folders)
			return func() {
				if e.Doc.Opened != opened {
					return
				}
				s.job = nil
				if ctx.Err() == nil {
					s.built = &built{w, base, result, err}
				}
			}
		})
		e.adoptBuilt()
	}
}

func (e *generate) adoptBuilt() {
	s, w := &e.controls, e.Doc.ShownWorld()
	b := s.built
	if b == nil || e.Stage.Pointer.Using || e.Doc.Unfinished || e.Stage.Tool().HoldsProposal() || e.Jobs.Modal() != nil {
		return
	}
	s.built = nil
	i, err := layers.Unlocked(w, b.layer)
	if err != nil || w.Layers[i].Generator != world.Generator(b.from) || e.scriptFailed(b.layer, b.err) {
		return
	}
	if !b.base.Same(e.Doc.Shown()) {
		b.tried = false // something else changed meanwhile, which must not be lost
		return
	}
	w = b.result.World
	if s.request == b.request {
		s.request = nil
	} else if s.request != nil && s.request.from == b.from {
		s.request.from, _ = generatorOf(w.Layers[w.LayerIndex(b.layer)])
	}
	e.Doc.Propose(b.label, b.result)
}

// addGenerator makes a new layer, in the selection's box if there is one: see [generators.Fresh].
func (e *generate) addGenerator(info procgen.Info) {
	before, box, folders := e.Doc.Current(), e.Selection.Voxels.Bounds(), e.scriptFolders()
	var id world.LayerID
	var stacked bool
	feature.Perform(e.Env, "Adding "+info.Title, func(ctx context.Context, _ func(float64)) (d *scene.Document, _ error) {
		g, table, stack, err := generators.Fresh(before.World, info, box)
		if err != nil {
			return nil, err
		}
		if d, id = generators.Add(before, g, table); stack {
			stacked = true
			return generators.Stack(ctx, d, id, folders)
		}
		return d, nil
	}, func(d *scene.Document) {
		e.Doc.Commit("Add "+info.Title, d)
		e.Selection.ChooseLayer(id)
		e.Panels.Reveal(panelTitle)
		if stacked {
			e.showStacked(before, id)
		} else if l := d.World.Layers[d.World.LayerIndex(id)]; generators.Round(l.Generator) && box.Empty() {
			e.visit(l) // or the camera may be deep inside it
		}
	})
}

// maxRolledSeed keeps a rolled seed short enough to note down.
const maxRolledSeed = 999_999

func (e *generate) reroll() {
	l, _, _ := e.shownLayer()
	e.changeGenerator(l.ID, "Reroll "+l.Name, func(spec *world.GeneratorSpec) {
		for was := spec.Seed; spec.Seed == was; {
			spec.Seed = 1 + rand.Int64N(maxRolledSeed)
		}
	})
}

// loadInput reads a file for a layer's generator.
func (e *generate) loadInput(id world.LayerID, in procgen.Input, path string) {
	read := func(context.Context) (world.File, error) { return exchange.ReadInput(path) }
	e.Jobs.Start("Reading "+exchange.Stem(path), feature.Task(e.Env, read, func(file world.File) {
		e.changeGenerator(id, "Load "+exchange.Stem(path), func(spec *world.GeneratorSpec) {
			if spec.Files == nil {
				spec.Files = map[string]world.File{}
			}
			spec.Files[in.Key] = file
		})
	}))
}
