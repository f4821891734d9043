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
	const menu = "Animate"
	chosen := func() bool { return len(e.Selection.Objects()) > 0 }
	hasModel := func() bool { return e.model() != nil }
	before := func() int { frame, _ := e.around(); return frame }
	after := func() int { _, frame := e.around(); return frame }
	return []shell.Action{
		{ID: "view.timeline", Title: "Timeline", Menu: menu, Keys: shell.Keys("Alt+T"),
			Help: "Show or hide it. It comes by itself when something is animated.", Checked: e.open, Run: e.toggle},
		{ID: "animation.play", Title: "Play the animation", Menu: menu, Group: true, Keys: shell.Keys("Alt+P"), Icon: icons.AVPlayArrow,
			Enabled: func() bool { return e.length() > 1 }, Checked: func() bool { return e.playing }, Run: func() { e.playing, e.owed = !e.playing, 0 }},
		{ID: "animation.previous", Title: "Previous frame", Menu: menu, Keys: shell.Keys("Alt+,"), Repeats: true, Icon: icons.NavigationChevronLeft,
			Enabled: func() bool { return e.frame() > 0 }, Run: func() { e.seek(e.frame() - 1) }},
		{ID: "animation.next", Title: "Next frame", Menu: menu, Keys: shell.Keys("Alt+."), Repeats: true, Icon: icons.NavigationChevronRight,
			Run: func() {
				e.asked = true
				e.seek(e.frame() + 1)
			}},
		{ID: "animation.previous-key", Title: "Previous key or model frame", Menu: menu, Keys: shell.Keys("Shift+Alt+,"), Icon: icons.AVSkipPrevious,
			Enabled: func() bool { return before() != none }, Run: func() { e.seek(before()) }},
		{ID: "animation.next-key", Title: "Next key or model frame", Menu: menu, Keys: shell.Keys("Shift+Alt+."), Icon: icons.AVSkipNext,
			Enabled: func() bool { return after() != none }, Run: func() { e.seek(after()) }},
		{ID: "view.onion-skin", Title: "Onion skin", Menu: menu, Keys: shell.Keys("Alt+O"), Icon: icons.MapsLayers,
			Help:    "Show the voxels of the key or model frame before in red, and of the one after in blue.",
			Checked: func() bool { return e.onion.on }, Run: func() { e.onion = onion{on: !e.onion.on} }},

		{ID: "animation.key", Title: "Key the pose", Menu: menu, Group: true, Keys: shell.Keys("Alt+K"), Icon: icons.CommunicationVPNKey,
			Help: "Hold the chosen objects where they are at this frame. From then on, moving one keys it at the frame that shows.", Enabled: chosen, Run: e.keyPose},
		{ID: "animation.delete-key", Title: "Delete the key", Menu: menu, Keys: shell.Keys("Shift+Alt+K"), Icon: icons.ContentBackspace,
			Help: "That of the chosen objects at this frame.", Enabled: func() bool { return e.keyed(e.frame(), e.frame()) },
			Run: func() { e.deleteKeys(fmt.Sprint("Delete the key at frame ", e.frame()), e.frame(), e.frame()) }},
		{ID: "animation.clear-keys", Title: "Delete all keys", Menu: menu, Help: "The chosen objects then stay as they are at this frame.",
			Enabled: func() bool { return e.keyed(0, scene.MaxFrames) }, Run: func() { e.deleteKeys("Delete all keys", 0, scene.MaxFrames) }},

		{ID: "animation.copy-frame", Title: "Copy the model's frame", Menu: menu, Group: true, Keys: shell.Keys("Alt+N"), Icon: icons.ImageAddToPhotos,
			Help: "Give the chosen model a new frame that starts as this one, and go to it.", Enabled: hasModel, Run: func() { e.addFrame("Copy a frame of ", true) }},
		{ID: "animation.add-frame", Title: "Add an empty frame", Menu: menu, Keys: shell.Keys("Shift+Alt+N"), Icon: icons.ContentAdd,
			Help: "Give the chosen model a new frame with no voxels, and go to it.", Enabled: hasModel, Run: func() { e.addFrame("Add a frame to ", false) }},
		{ID: "animation.delete-frame", Title: "Delete the model's frame", Menu: menu, Icon: icons.ActionDelete, Help: "The later ones close the gap.",
			Enabled: func() bool { return hasModel() && len(e.model().Prefab.Later) > 0 }, Run: e.deleteFrame},
	}
}

// model returns the object whose frames the commands change: the one that is chosen, or else the only one there is. It may be nil.
func (e *timeline) model() *scene.Object {
	all := e.Doc.Shown().Objects
	if p, one := e.Selection.Object(scene.Prefab); one {
		return p.Object
	}
	if len(e.Selection.Objects()) == 0 && all.Count(scene.Prefab) == 1 {
		return slices.Collect(all.OfKind(scene.Prefab))[0]
	}
	return nil
}

// keyed reports whether a chosen object has a key from one frame to another.
func (e *timeline) keyed(first, last int) bool {
	return slices.ContainsFunc(e.Selection.Objects(), func(id scene.ID) bool {
		return slices.ContainsFunc(e.Doc.Shown().Objects.Get(id).Keys, func(k scene.Key) bool { return k.Frame >= first && k.Frame <= last })
	})
}

func (e *timeline) keyPose() {
	ids := e.Selection.Objects()
	e.edit(fmt.Sprint("Key the pose at frame ", e.frame()), func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
		return animate.KeyPose(ctx, d, ids)
	})
}

func (e *timeline) deleteKeys(label string, first, last int) {
	ids := e.Selection.Objects()
	e.edit(label, func(ctx context.Context, d *scene.Document) (*scene.Document, error) {
		return animate.DeleteKeys(ctx, d, ids, first, last)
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
