package record

import (
	"cmp"
	"math"
	"time"

	"karst/projects/internal/table"
	"karst/world"
)

// headID is the row of the head, the only record that is ever replaced.
const headID = 0

// A Revision names one state of a document: who wrote it, and when in their run.
type Revision struct{ Writer, Serial uint64 }

// A Head says which records make up a document, and where in them it stands.
type Head struct {
	Version  int    // of the format that the records follow
	Lineage  uint64 // files of one lineage mean the same record by the same id
	Family   uint64 // that of all the files that come from one project, however they were written
	Revision Revision
	NextID   int64       // above every id in use
	Tally    table.Tally // of all records but the head
	Time     time.Time
	Steps    int
	View     world.Camera
	Links    []Link

	step, thumbnail int64 // ids; 0 is no thumbnail
	settings        int64 // in version 1, where steps have none

	// The rest is zero in a project.
	Project   string   // the file that the journal adds to, if any
	Source    string   // with no project: the file that the document was read from, if any
	Base      Revision // of that file
	BaseIDs   int64    // the project's records below this id are part of the document
	Missing   int      // chunks that were still to be written
	Unchanged bool     // nothing has been done that is worth recovering
}

// Row returns the head as it is stored.
func (h Head) Row() table.Row {
	var w writer
	w.fixed(h.Lineage)
	w.revision(h.Revision)
	w.number(uint64(h.NextID))
	w.tally(h.Tally)
	w.signed(h.Time.UnixMilli())
	w.count(h.Steps)
	w.camera(h.View)
	for _, id := range []int64{h.step, h.settings, h.thumbnail} {
		w.number(uint64(id))
	}
	w.text(cmp.Or(h.Project, h.Source))
	w.revision(h.Base)
	w.number(uint64(h.BaseIDs))
	w.count(h.Missing)
	w.flags(h.Unchanged, h.Project == "" && h.Source != "")
	w.count(len(h.Links))
	for _, link := range h.Links {
		w.number(uint64(link.ID))
		w.flags(link.Within)
		w.text(link.Path)
		w.text(link.Key)
	}
	adjusted := h.View.Roll != 0 || h.View.Shift != [2]float64{}
	w.flags(h.View.Orthographic, h.View.Panorama, h.View.Upright, adjusted, h.Family != h.Lineage)
	if adjusted {
		w.doubles(h.View.Roll, h.View.Shift[0], h.View.Shift[1])
	}
	if h.Family != h.Lineage {
		w.fixed(h.Family)
	}
	return table.NewRow(headID, kindHead, w.data())
}

func parseHead(row table.Row) (h Head, ok bool) {
	r := read(row)
	h.Lineage, h.Revision, h.NextID, h.Tally = r.fixed(), r.revision(), r.id(), r.tally()
	h.Time, h.Steps, h.View = time.UnixMilli(r.signed()), int(r.number(math.MaxInt32)), r.camera()
	h.step, h.settings, h.thumbnail = r.id(), r.id(), r.id()
	h.Project, h.Base, h.BaseIDs, h.Missing = r.text(), r.revision(), r.id(), int(r.number(math.MaxInt32))
	var untitled bool
	if r.flags(&h.Unchanged, &untitled); untitled {
		h.Project, h.Source = "", h.Project
	}
	// The head tells the version, because unlike the file's header it has a checksum.
	if h.Version, h.Family = 1, h.Lineage; len(r.body) > 0 {
		h.Version = 2
		for n := r.count(); n > 0 && !r.failed; n-- {
			link := Link{ID: r.id()}
			r.flags(&link.Within)
			link.Path, link.Key = r.text(), r.text()
			h.Links = append(h.Links, link)
		}
		var adjusted, hasFamily bool
		r.flags(&h.View.Orthographic, &h.View.Panorama, &h.View.Upright, &adjusted, &hasFamily)
		if adjusted {
			h.View.Roll, h.View.Shift = r.double(), [2]float64{r.double(), r.double()}
		}
		if hasFamily {
			h.Family = r.fixed()
		}
	}
	return h, row.Kind == kindHead && r.finished()
}

func (w *writer) revision(v Revision) {
	w.fixed(v.Writer)
	w.number(v.Serial)
}

func (r *reader) revision() Revision { return Revision{r.fixed(), r.number(math.MaxUint64)} }

func (w *writer) camera(c world.Camera) {
	w.text(c.Name)
	w.doubles(c.Eye[:]...)
	w.doubles(c.Target[:]...)
	w.doubles(c.FOV)
}

func (r *reader) camera() world.Camera {
	return world.Camera{Name: r.text(), Eye: r.vector(), Target: r.vector(), FOV: r.double()}
}
