package timeline

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/shell"
	"karst/scene"
	"karst/tools/animate"
)

func (e *timeline) actions() []shell.Action {
	chosen := func() bool { return len(e.Selection.Objects()) > 0 }
	hasModel := func() bool { return e.model() != nil }
	before := func() int { frame, _ := e.around(); return frame }
	after := func() int { _, frame := e.around(); return frame }
	flown := func() bool { return e.flight.way != nil }
	return append([]shell.Action{
		{ID: "view.timeline", Title: "Timeline", Keys: shell.Keys("Alt+T"),
			Help: "Show or hide it. It comes by itself when something is animated.", Checked: e.open, Run: e.toggle},
		{ID: "animation.play", Title: "Play the animation", Keys: shell.Keys("Alt+P"), Icon: icons.AVPlayArrow,
			Enabled: func() bool { return e.length() > 1 }, Checked: func() bool { return e.playing }, Run: func() { e.playing, e.owed = !e.playing, 0 }},
		{ID: "animation.previous", Title: "Previous frame", Keys: shell.Keys("Alt+,"), Repeats: true, Icon: icons.NavigationChevronLeft,
			Enabled: func() bool { return e.frame() > 0 }, Run: func() { e.seek(e.frame() - 1) }},
		{ID: "animation.next", Title: "Next frame", Keys: shell.Keys("Alt+."), Repeats: true, Icon: icons.NavigationChevronRight,
			Run: func() {
				e.asked = true
				e.seek(e.frame() + 1)
			}},
		{ID: "animation.previous-key", Title: "Previous key or model frame", Keys: shell.Keys("Shift+Alt+,"), Icon: icons.AVSkipPrevious,
			Enabled: func() bool { return before() != none }, Run: func() { e.seek(before()) }},
		{ID: "animation.next-key", Title: "Next key or model frame", Keys: shell.Keys("Shift+Alt+."), Icon: icons.AVSkipNext,
			Enabled: func() bool { return after() != none }, Run: func() { e.seek(after()) }},
		{ID: "view.onion-skin", Title: "Onion skin", Keys: shell.Keys("Alt+O"), Icon: icons.MapsLayers,
			Help:    "Show the voxels of the key or model frame before in red, and of the one after in blue.",
			Checked: func() bool { return e.onion.on }, Run: func() { e.onion = onion{on: !e.onion.on} }},

		{ID: "animation.key", Title: "Key the pose", Keys: shell.Keys("Alt+K"), Icon: icons.CommunicationVPNKey,
			Help: "Make a keyframe that holds the chosen objects where they are. From then on, moving one keys it at the frame that shows.", Enabled: chosen, Run: e.keyPose},
		{ID: "animation.delete-key", Title: "Delete the key", Keys: shell.Keys("Shift+Alt+K"), Icon: icons.ContentBackspace,
			Help: "That of the lane that you clicked, or else those of the chosen objects, at this frame.", Enabled: func() bool { return e.keyed(e.frame(), e.frame()) }, Run: e.deleteKey},
		{ID: "animation.clear-keys", Title: "Delete all keys", Help: "Those of the lane that you clicked, or else of the chosen objects, which then stay as they are at this frame.",
			Enabled: func() bool { return e.keyed(0, scene.MaxFrames) }, Run: func() { e.deleteKeys("Delete all keys", 0, scene.MaxFrames) }},

		{ID: "animation.route", Title: "Route it through the air", Icon: icons.ActionTimeline,
			Help: "Give the chosen camera the further keys that keep its way smooth and out of rock.", Enabled: e.routable, Run: e.route},
		{ID: "animation.play-flight", Title: "Play the flight", Keys: shell.Keys("Shift+Alt+P"), Icon: icons.AVPlayArrow,
			Help: "Fly through the chosen cameras, two or more, in the order that you chose them.", Enabled: flown, Checked: func() bool { return e.flight.playing }, Run: e.toggleFlight},
		{ID: "animation.keep-flight", Title: "Keep it as a keyed camera", Icon: icons.AVVideocam,
			Help: "Make a camera whose keys follow the flight through the chosen cameras.", Enabled: flown, Run: e.keepFlight},

		{ID: "animation.copy-frame", Title: "Copy the model's frame", Keys: shell.Keys("Alt+N"), Icon: icons.ImageAddToPhotos,
			Help: "Give the chosen model a new frame that starts as this one, and go to it.", Enabled: hasModel, Run: func() { e.addFrame("Copy a frame of ", true) }},
		{ID: "animation.add-frame", Title: "Add an empty frame", Keys: shell.Keys("Shift+Alt+N"), Icon: icons.ContentAdd,
			Help: "Give the chosen model a new frame with no voxels, and go to it.", Enabled: hasModel, Run: func() { e.addFrame("Add a frame to ", false) }},
		{ID: "animation.delete-frame", Title: "Delete the model's frame", Icon: icons.ActionDelete, Help: "The later ones close the gap.",
			Enabled: func() bool { return hasModel() && len(e.model().Prefab.Later) > 0 }, Run: e.deleteFrame},
	}, e.easeActions()...)
}

func (e *timeline) easeActions() (all []shell.Action) {
	helps := []string{"An even pace to the next key.", "A curve that flows through the keys, and rests at the first and the last.", "No change until the next key."}
	for _, every := range []bool{false, true} {
		prefix, title, span := "animation.ease.", "Make the key ", func() (int, int) { return e.frame(), e.frame() }
		if every {
			prefix, title, span = "animation.ease-all.", "Make all keys ", func() (int, int) { return 0, scene.MaxFrames }
		}
		for i, name := range scene.EaseNames {
			label := title + name
			all = append(all, shell.Action{ID: prefix + name, Title: label, Help: helps[i], Enabled: func() bool { return e.keyed(span()) }, Run: func() {
				lanes := e.targets()
				first, last := span()
				e.edit(label, func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
					return animate.SetEase(ctx, d, lanes, first, last, scene.Ease(i))
				})
			}})
		}
	}
	return all
}

// model returns the object whose frames the commands change: the one that is being edited or is chosen, or else the only one there is. It may be nil.
func (e *timeline) model() *scene.Object {
	all := e.Doc.Shown().Objects
	if edited := all.Get(e.Selection.Editing); edited != nil {
		return edited
	}
	if p, one := e.Selection.Object(scene.Prefab); one {
		return p.Object
	}
	if len(e.Selection.Objects()) == 0 && all.Count(scene.Prefab) == 1 {
		return slices.Collect(all.OfKind(scene.Prefab))[0]
	}
	return nil
}

// keyed reports whether a lane that the commands act on has a key from one frame to another.
func (e *timeline) keyed(first, last int) bool {
	return slices.ContainsFunc(e.targets(), func(l animate.Lane) bool { return l.Has(e.Doc.Shown(), first, last) })
}

func (e *timeline) keyPose() {
	var lanes []animate.Lane
	for _, id := range e.Selection.Objects() {
		lanes = append(lanes, animate.Lane{Object: id})
	}
	e.edit(fmt.Sprint("Key the pose at frame ", e.frame()), func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
		return animate.Key(ctx, d, lanes)
	})
}

func (e *timeline) deleteKey() {
	e.deleteKeys(fmt.Sprint("Delete the key at frame ", e.frame()), e.frame(), e.frame())
}

func (e *timeline) deleteKeys(label string, first, last int) {
	lanes := e.targets()
	e.edit(label, func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
		return animate.DeleteKeys(ctx, d, lanes, first, last)
	})
}

func (e *timeline) addFrame(verb string, copied bool) {
	o := e.model()
	e.edit(verb+o.Name, func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
		return animate.AddFrame(ctx, d, o.ID, copied)
	})
}

func (e *timeline) deleteFrame() {
	o := e.model()
	e.edit("Delete a frame of "+o.Name, func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
		return animate.DeleteFrame(ctx, d, o.ID)
	})
}
