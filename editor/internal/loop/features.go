package loop

import (
	"slices"
	"weak"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/render"
	"karst/world"
)

// features asks each of a list the same thing.
type features struct {
	env feature.Env
	all []feature.Feature

	renumberings map[weak.Pointer[world.World]]renumbering // by the world of the step that each made
}

func (s *features) call(hook func(*feature.Feature) func()) {
	for i := range s.all {
		if do := hook(&s.all[i]); do != nil {
			do()
		}
	}
}

// any stops at the first that reports true.
func (s *features) any(hook func(*feature.Feature) func() bool) bool {
	for i := range s.all {
		if holds := hook(&s.all[i]); holds != nil && holds() {
			return true
		}
	}
	return false
}

func (s *features) HoldsProposal() bool {
	return s.env.Stage.Tool().HoldsProposal() || s.any(func(f *feature.Feature) func() bool { return f.HoldsProposal })
}

func (s *features) Cancel() { s.any(func(f *feature.Feature) func() bool { return f.Cancel }) }

func (s *features) Finish() {
	s.env.Stage.Tool().Finish()
	s.call(func(f *feature.Feature) func() { return f.Finish })
	s.env.Doc.Settle()
}

func (s *features) Jump(step int) {
	from := s.env.Doc.History.At()
	if s.env.Doc.Jump(step) {
		s.renumberAcross(from, step)
		s.call(func(f *feature.Feature) func() { return f.Jumped })
	}
}

func (s *features) Subject() *feature.Subject {
	if holder, ok := s.env.Stage.Tool().(feature.Holder); ok {
		if subject := holder.Subject(); subject != nil {
			return subject
		}
	}
	for _, f := range s.all {
		if f.Subject == nil {
			continue
		}
		if subject := f.Subject(); subject != nil {
			return subject
		}
	}
	return new(feature.Subject)
}

func (s *features) status() (all []shell.Status) {
	for _, f := range s.all {
		if f.Status != nil {
			all = append(all, f.Status()...)
		}
	}
	return all
}

func (s *features) preview(scene *render.Scene) {
	for _, f := range s.all {
		if f.Preview != nil {
			f.Preview(scene)
		}
	}
}

func (s *features) event(event input.Event) {
	if event.Kind == input.Drop {
		s.drop(event.Paths)
		return
	}
	for _, f := range s.all {
		if f.Event != nil {
			f.Event(event)
		}
	}
}

// drop offers a path to the features from the last, so that the first, which opens worlds, gets whatever no other knows.
func (s *features) drop(paths []string) {
	if s.env.Dialogs.Blocked() || len(paths) == 0 {
		return
	}
	if len(paths) > 1 {
		s.env.Notices.Toast(kit.Warning, "Karst takes one file at a time, so it took the first.")
	}
	for _, f := range slices.Backward(s.all) {
		if f.Drop != nil && f.Drop(paths[0]) {
			return
		}
	}
}
