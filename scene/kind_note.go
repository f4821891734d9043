package scene

import (
	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/property"
	"karst/world"
)

// Note is a remark that is pinned to a place, for whoever reviews the level.
var Note = &Kind{
	Name: "note", Title: "Note", Help: "A remark pinned to a place, for a reviewer. Pictures and game exports leave it out.",
	Properties: property.List{
		{Key: "text", Title: "Text", Type: property.TextType, Default: property.Text(""), Help: "What the note says."},
		{Key: "author", Title: "Author", Type: property.TextType, Default: property.Text(""), Help: "Who wrote it, if that is known."},
		{Key: "done", Title: "Done", Type: property.SwitchType, Default: property.Switch(false), Help: "It has been dealt with."},
		{Key: "eye", Title: "Seen from", Unit: "voxels", Type: property.VectorType, Min: -4 * world.Limit, Max: 4 * world.Limit, Default: property.Vector([3]float64{}),
			Help: "Where its author stood, counted from the note. With 0,0,0 Karst finds a view."},
		{Key: "target", Title: "Looking at", Unit: "voxels", Type: property.VectorType, Min: -4 * world.Limit, Max: 4 * world.Limit, Default: property.Vector([3]float64{}),
			Help: "What was in the middle of its author's view, counted from the note."},
	},
}

// NewNote returns a note at a place, which keeps the view that it is written from.
func NewNote(at mgl64.Vec3, author string, view world.Camera) Object {
	o := Note.New(at)
	o.Values = o.Values.With("author", property.Text(author))
	o.KeepView(at, view)
	return o
}

// KeepView gives a note, which is at a place in the world, the view to come back to.
func (o *Object) KeepView(at mgl64.Vec3, view world.Camera) {
	for key, point := range map[string]mgl64.Vec3{"eye": view.Eye, "target": view.Target} {
		p, _ := Note.Properties.Find(key) // it has both
		o.Values = o.Values.With(key, p.Clamp(property.Vector(tidied(point.Sub(at)))))
	}
}

// NoteView returns the eye and the target that a note was written from, if it has them.
func NoteView(p Placed) (eye, target mgl64.Vec3, has bool) {
	eye, target = p.Get("eye").Vector(), p.Get("target").Vector()
	return eye.Add(p.InWorld.At), target.Add(p.InWorld.At), eye != mgl64.Vec3{} && eye != target
}

// WithoutNotes returns the document as a game gets it. What was under a note stays where it is.
func (d *Document) WithoutNotes() *Document { return d.without(Note) }
