package loop

import (
	"cmp"
	"weak"

	"karst/scene"
	"karst/tools/materials"
	"karst/world"
)

// A renumbering is what a step did to the ids of materials. Tools' settings name materials too, and are not in the history.
type renumbering struct{ forth, back materials.Renumbering }

func (s *features) CommitRenumbered(label string, d *scene.Document, to materials.Renumbering) {
	was := s.env.Doc.World().Materials
	s.env.Doc.Commit(label, d)
	if to == nil {
		return
	}
	if s.renumberings == nil {
		s.renumberings = map[weak.Pointer[world.World]]renumbering{}
	}
	s.renumberings[weak.Make(d.World)] = renumbering{to, to.Back(was, d.World.Materials)}
	s.renumber(to)
}

func (s *features) Amend(w *world.World) {
	if r, renumbers := s.renumberings[weak.Make(s.env.Doc.History.Document().World)]; renumbers {
		s.renumberings[weak.Make(w)] = r
	}
	s.env.Doc.Amend(w)
}

// renumberAcross follows a move from one step of the history to another.
func (s *features) renumberAcross(from, to int) {
	steps := s.env.Doc.History.Steps()
	madeBy := func(i int) renumbering {
		if steps[i].World == steps[i-1].World {
			return renumbering{}
		}
		return s.renumberings[weak.Make(steps[i].World)]
	}
	for i := from; i > to; i-- {
		s.renumber(madeBy(i).back)
	}
	for i := from + 1; i <= to; i++ {
		s.renumber(madeBy(i).forth)
	}
}

func (s *features) renumber(to materials.Renumbering) {
	if to == nil {
		return
	}
	s.env.Selection.Material = cmp.Or(to.Of(s.env.Selection.Material), 1)
	for _, f := range s.all {
		if f.Renumbered != nil {
			f.Renumbered(to.Of)
		}
	}
}
