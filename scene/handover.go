package scene

import "karst/world"

// A Handover says that a document is a region of another project, and has what taking it back needs. It never changes.
type Handover struct {
	ID  ID
	Box world.Box
	// Shape has as its solid voxels those of the region. It is empty if that is the whole box.
	Shape world.Sculpt
	// Base is the document as it was handed over. Its layers of objects are not stamped.
	Base *Document
}

// Equal reports whether two handovers, either of which may be nil, are the same one.
func (h *Handover) Equal(o *Handover) bool { return h == o || h != nil && o != nil && h.ID == o.ID }
