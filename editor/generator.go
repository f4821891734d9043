package editor

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/exchange"
	"karst/procgen"
	"karst/world"
	"karst/world/layers"
)

// generatorState takes a change in the Generator panel to the document. A generator
// may be slow to build, as a script's is, so the controls run ahead of the world.
type generatorState struct {
	layer world.LayerID // the last that the panel showed
	open  bool          // the panel is in view
	wish  *wish         // what the controls show, until the world has it
	job   *job
	built *built

	grip      grip
	typedSeed string
	lastBox   world.Box // comes back when an endless generator is boxed again
}

// A wish is a spec for a layer.
type wish struct {
	layer world.LayerID
	from  procgen.Generator // the wish lapses if the layer comes to have another, as after an undo
	spec  world.GeneratorSpec
	label string
	tried bool
}

// built is how a wish came out.
type built struct {
	*wish
	generator procgen.Generator
	err       error
}

// due reports that the next frame has something to do.
func (s *generatorState) due() bool {
	return s.built != nil || s.job == nil && s.wish != nil && !s.wish.tried
}

func (s *generatorState) busy() bool { return s.job != nil || s.due() }

func generatorOf(l world.Layer) (procgen.Generator, bool) {
	g, ok := l.Generator.(procgen.Generator)
	return g, ok
}

// generatorLayer returns the active layer if it is a generator, or else the one that the panel showed last, or the top one.
func (e *Editor) generatorLayer() (world.Layer, procgen.Generator, bool) {
	w := e.doc.shown()
	active, _ := e.activeLayer()
	candidates := []int{active, w.LayerIndex(e.generator.layer)}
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

// wishedSpec returns a copy of the spec that a layer has, or is about to have.
func (e *Editor) wishedSpec(l world.Layer) world.GeneratorSpec {
	if w := e.generator.wish; w != nil && w.layer == l.ID {
		return w.spec.Clone()
	}
	return l.Generator.Spec()
}

// changeGenerator asks for a change to a layer's spec. All that is asked during one drag makes one step.
func (e *Editor) changeGenerator(id world.LayerID, label string, change func(*world.GeneratorSpec)) {
	w := e.doc.shown()
	i, err := layers.Unlocked(w, id)
	if e.failed(err) {
		return
	}
	if g, ok := generatorOf(w.Layers[i]); ok {
		spec := e.wishedSpec(w.Layers[i])
		change(&spec)
		e.generator.wish = &wish{layer: id, from: g, spec: spec, label: label}
	}
}

// buildPatience is how long a frame waits for a generator, so that a quick one never shows as a job.
const buildPatience = 4 * time.Millisecond

// regenerate builds the newest wish and proposes the result. It runs once a frame.
func (e *Editor) regenerate() {
	s := &e.generator
	e.adoptBuilt()
	switch w := s.wish; {
	case w == nil || s.job != nil || s.built != nil:
	case w.tried:
		if !imgui.IsAnyItemActive() {
			s.wish = nil // it failed, and the controls go back to what the world has
		}
	default:
		w.tried = true
		remake, done := e.remaker(w.from), make(chan struct{})
		s.job = e.startJob(w.label, func(ctx context.Context, _ func(float64)) func() {
			defer close(done)
			g, err := remake(ctx, w.spec)
			return func() {
				if s.job = nil; ctx.Err() == nil {
					s.built = &built{w, g, err}
				}
			}
		})
		select {
		case <-done:
			s.job.outcome <- <-s.job.outcome // it is a moment behind done
			e.finishJobs()
			e.adoptBuilt()
		case <-time.After(buildPatience):
		}
	}
}

func (e *Editor) adoptBuilt() {
	s, w := &e.generator, e.doc.shown()
	b := s.built
	if b == nil || e.pointer.using || e.tool.drafting() || e.modalJob() != nil {
		return
	}
	s.built = nil
	i, err := layers.Unlocked(w, b.layer)
	if err != nil || w.Layers[i].Generator != world.Generator(b.from) || e.scriptFailed(b.layer, b.err) {
		return
	}
	if w, err = withGenerator(w, i, b.generator); e.failed(err) {
		return
	}
	if s.wish == b.wish {
		s.wish = nil
	} else if s.wish != nil && s.wish.from == b.from {
		s.wish.from, _ = generatorOf(w.Layers[i])
	}
	if w.Endless() && w.Home.Empty() {
		w.Home = procgen.Home(b.spec.Name)
	}
	e.doc.propose(b.label, w)
}

// addGenerator puts a new layer over the other generators and under the hand edits. It is held in
// the selection's box. With no selection it is endless, unless it would swamp another generator.
func (e *Editor) addGenerator(info procgen.Info) {
	w, doc := e.doc.world(), e.doc
	spec, table, err := info.Spec(1, w.Materials)
	if e.failed(err) {
		return
	}
	if !e.selection.Empty() {
		spec.Within = e.selection.Bounds()
	} else if w.Generated() {
		spec.Within = procgen.Home(info.Name)
	}
	e.startJob("Adding "+info.Title, func(ctx context.Context, _ func(float64)) func() {
		g, err := procgen.New(spec)
		return func() {
			if ctx.Err() != nil || e.doc != doc || e.failed(err) {
				return
			}
			at := 0
			for i, l := range w.Layers {
				if l.Generator != nil {
					at = i + 1
				}
			}
			next, id := layers.Insert(w.WithMaterials(table), 0, world.Layer{Name: info.Title, Generator: g})
			if next, err = layers.Move(next, id, at); e.failed(err) {
				return
			}
			if next.Home.Empty() {
				next.Home = procgen.Home(info.Name)
			}
			e.doc.commit("Add "+info.Title, next)
			e.chooseLayer(id)
			e.panels.reveal = generatorPanel
		}
	}).modal = true
}

// maxRolledSeed keeps a rolled seed short enough to note down.
const maxRolledSeed = 999_999

func (e *Editor) reroll() {
	l, _, _ := e.generatorLayer()
	e.changeGenerator(l.ID, "Reroll "+l.Name, func(spec *world.GeneratorSpec) {
		for was := spec.Seed; spec.Seed == was; {
			spec.Seed = 1 + rand.Int64N(maxRolledSeed)
		}
	})
}

// loadInput reads a file for a layer's generator.
func (e *Editor) loadInput(id world.LayerID, in procgen.Input, path string) {
	doc := e.doc
	e.startJob("Reading "+exchange.Stem(path), func(ctx context.Context, _ func(float64)) func() {
		file, err := exchange.ReadInput(path)
		return func() {
			if ctx.Err() != nil || e.doc != doc || e.failed(err) {
				return
			}
			e.changeGenerator(id, "Load "+exchange.Stem(path), func(spec *world.GeneratorSpec) {
				if spec.Files == nil {
					spec.Files = map[string]world.File{}
				}
				spec.Files[in.Key] = file
			})
		}
	})
}
