package inspect

import (
	"context"
	"time"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
)

// A Gesture plans a change of a document. It may be called on any goroutine.
type Gesture func(*scene.Document) objects.Plan

// A follower lets the voxels follow a drag as fast as they can, while handles and rows follow it at once.
type follower struct {
	label   string
	wanted  scene.Objects
	pending bool // the document does not have them yet
	job     *shell.Job
}

// Busy reports that a proposed change is still being stamped.
func (s *Objects) Busy() bool { return s.follower.pending }

// Ahead returns the document with its objects as they will be once the voxels have caught up. Its world is not to be read.
func (s *Objects) Ahead() *scene.Document {
	d := s.Doc.Shown()
	if !s.Busy() {
		return d
	}
	return &scene.Document{World: d.World, Objects: s.follower.wanted, Settings: d.Settings}
}

// Propose shows a change that becomes one step with all the others of its drag, once the user lets go. It takes the place of
// one that has not begun. It reports whether the gesture was allowed; if not, the inspector says why.
func (s *Objects) Propose(label string, g Gesture) bool {
	plan := g(s.Ahead())
	if s.refuse(plan.Err()) {
		return false
	}
	s.follower.label, s.follower.wanted, s.follower.pending = label, plan.Objects(), true
	s.follow()
	return s.refusal == nil
}

// refuse shows why a change cannot be made, once however long it is dragged, and reports whether there is a reason.
func (s *Objects) refuse(err error) bool {
	if err != nil && (s.refusal == nil || s.refusal.Error() != err.Error()) {
		s.Notices.Failed(err)
	}
	s.refusal = err
	return err != nil
}

func (s *Objects) follow() {
	f := &s.follower
	if f.job != nil || !f.pending {
		return
	}
	from, wanted := s.Doc.Shown(), f.wanted
	if !from.Stamps(wanted) {
		next, err := from.WithObjects(context.Background(), wanted, nil)
		s.arrive(from, wanted, next, err)
		return
	}
	var job *shell.Job
	job = s.Jobs.Start(f.label, func(ctx context.Context, report func(float64)) func() {
		next, err := from.WithObjects(ctx, wanted, report)
		return func() {
			if s.follower.job != job {
				return
			}
			f.job = nil
			if ctx.Err() != nil {
				f.pending = false
				return
			}
			s.arrive(from, wanted, next, err)
			s.follow()
		}
	})
	f.job = job
	s.Jobs.Await(job, time.After(shell.DragPatience))
}

func (s *Objects) arrive(from *scene.Document, wanted scene.Objects, next *scene.Document, err error) {
	f, now := &s.follower, s.Doc.Shown()
	f.pending = f.wanted != wanted
	switch {
	case now.World != from.World || now.Objects != from.Objects:
		f.pending = false
		s.Notices.Toast(kit.Warning, f.label+" was given up, as the world changed meanwhile.")
	case !s.refuse(err):
		s.Doc.Propose(f.label, &scene.Document{World: next.World, Objects: next.Objects, Settings: now.Settings})
	}
}

// GiveUp drops the proposed changes that the voxels have not followed yet, and lets go of the gizmo.
func (s *Objects) GiveUp() {
	s.follower.job.Stop()
	s.follower = follower{}
	s.gizmo.Abort()
}

// Commit makes one step of some work on the document, after any change that is still being stamped. Editing waits
// for it. then, which may be nil, follows if it succeeds.
func (s *Objects) Commit(label string, work func(context.Context, *scene.Document, func(float64)) (*scene.Document, error), then func()) {
	if !s.Busy() {
		s.Doc.Settle()
	}
	from, wanted := s.Doc.Shown(), s.Ahead().Objects
	s.GiveUp()
	feature.Perform(s.Env, label, func(ctx context.Context, report func(float64)) (*scene.Document, error) {
		caughtUp, err := from.WithObjects(ctx, wanted, report)
		if err != nil {
			return nil, err
		}
		return work(ctx, caughtUp, report)
	}, func(d *scene.Document) {
		s.Doc.Commit(label, d)
		if then != nil {
			then()
		}
	})
}

// Do is [Objects.Commit] for a gesture. then, which may be nil, is given the objects that it made.
func (s *Objects) Do(label string, g Gesture, then func(made ...scene.ID)) {
	var made []scene.ID
	s.Commit(label, func(ctx context.Context, d *scene.Document, report func(float64)) (*scene.Document, error) {
		plan := g(d)
		made = plan.Made
		return plan.Do(ctx, report)
	}, func() {
		if then != nil {
			then(made...)
		}
	})
}

// Add makes one step of a new object, and chooses it.
func (s *Objects) Add(o scene.Object) {
	o.Name = s.Doc.Shown().Objects.FreeName(o.Name)
	s.Do("Add "+o.Name, func(d *scene.Document) objects.Plan { return objects.Add(d, o) }, s.Choose)
}

// Place proposes a new object and chooses it, and reports whether that was allowed. A tool calls it again as a drag changes the object.
func (s *Objects) Place(o scene.Object) bool {
	without := *s.Ahead()
	if without.Objects.Get(o.ID) != nil {
		without.Objects = without.Objects.Without(o.ID)
	}
	o.Name = without.Objects.FreeName(o.Name)
	if !s.Propose("Place "+o.Name, func(*scene.Document) objects.Plan { return objects.Add(&without, o) }) {
		return false
	}
	s.Choose(o.ID)
	return true
}

// Set proposes a value for a property of the chosen objects.
func (s *Objects) Set(p property.Property, v property.Value) {
	ids := s.Selection.Objects()
	s.Propose(p.Title+" of "+s.chosenName(), func(d *scene.Document) objects.Plan {
		return objects.Edit(d, ids, func(o *scene.Object) error {
			if set := s.looks[o.Kind].Set; set != nil {
				*o = set(d.Objects.Place(o), p.Key, v)
			} else {
				o.Values = o.Values.With(p.Key, v)
			}
			return nil
		})
	})
}

// Bake turns an object into plain voxels.
func (s *Objects) Bake(p scene.Placed) {
	s.Commit("Bake "+p.Name, func(ctx context.Context, d *scene.Document, report func(float64)) (*scene.Document, error) {
		return objects.Bake(ctx, d, p.ID, report)
	}, nil)
}
