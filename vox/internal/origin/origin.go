// Package origin is what a document keeps of a .vox that it has no use for, so that an export can put it back.
// Each record is one text, in the Foreign of what it describes.
package origin

import (
	"encoding/json"

	"karst/scene/property"
	"karst/vox/internal/format"
	"karst/world"
)

const key = "vox.origin"

// A File is kept in a document's settings.
type File struct {
	Version int32             `json:"version,omitempty"`
	Root    format.Attributes `json:"root,omitempty"` // of a root that is no object, and of its group
	Group   format.Attributes `json:"group,omitempty"`
	// RootLayer is one more than the root's layer, so that zero is none.
	RootLayer int32                       `json:"root_layer,omitempty"`
	Layers    map[int32]format.Attributes `json:"layers,omitempty"`  // those that became no layer of the world
	Cameras   map[int32]format.Attributes `json:"cameras,omitempty"` // the slots in which none was saved
	Chunks    []byte                      `json:"chunks,omitempty"`
	// AfterEmpty is how many swatches follow that of index 0, which is no material.
	AfterEmpty int `json:"after_empty,omitempty"`
	// NoteRows is how many notes the file listed, and Notes those that were not plain text, by what they became.
	NoteRows int               `json:"note_rows,omitempty"`
	Notes    format.Attributes `json:"notes,omitempty"`
	Shift    world.Pos         `json:"shift,omitzero"`
	Bounds   world.Box         `json:"bounds,omitzero"` // of the models that showed, if they reached beyond MagicaVoxel's range
}

// An Object is kept in one that was a node or a camera.
type Object struct {
	Known bool `json:"-"`
	// Name and Prefab are the names that it and its model were given. While they stand, so do the file's own.
	Name   string            `json:"name,omitempty"`
	Prefab string            `json:"prefab,omitempty"`
	Own    format.Attributes `json:"own,omitempty"`
	Inner  format.Attributes `json:"inner,omitempty"` // of its group or shape
	Layer  int32             `json:"layer,omitempty"`
	ID     int32             `json:"id,omitempty"` // of its group, shape or camera
	Models []int             `json:"models,omitempty"`
	Root   bool              `json:"root,omitempty"`
}

// A Layer is kept in one of the world.
type Layer struct {
	Known bool              `json:"-"`
	Name  string            `json:"name,omitempty"` // as Object.Name
	ID    int32             `json:"id,omitempty"`
	Own   format.Attributes `json:"own,omitempty"`
}

// Text returns a record as it is kept.
func Text[R File | Object | Layer](record R) string {
	text, _ := json.Marshal(record) // these types cannot fail
	return string(text)
}

// Values returns a record as the Foreign of an object or of settings.
func Values[R File | Object](record R) property.Values {
	return property.Values{}.With(key, property.Text(Text(record)))
}

func parse[R File | Object | Layer](text string) (record R, known bool) {
	if text == "" || json.Unmarshal([]byte(text), &record) != nil {
		return *new(R), false
	}
	return record, true
}

// OfFile returns the record in a document's Foreign, or the zero one.
func OfFile(foreign property.Values) File {
	f, _ := parse[File](foreign.Get(key).String())
	return f
}

// OfObject returns the record in an object's Foreign. Its maps are the caller's.
func OfObject(foreign property.Values) Object {
	o, known := parse[Object](foreign.Get(key).String())
	if o.Known = known; !known {
		o.Layer = format.NoLayer
	}
	return o
}

// OfLayer returns a layer's record. Its map is the caller's.
func OfLayer(l world.Layer) Layer {
	record, known := parse[Layer](l.Foreign)
	record.Known = known
	return record
}
