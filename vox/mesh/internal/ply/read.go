package ply

import (
	"bytes"
	"context"
	"slices"

	"karst/internal/textfile"
	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/mesh/internal/model"
)

type reader struct {
	model.Job
	header
	vertices []model.Corner
	hasUVs   bool
	tinted   bool
	surfaces []uint16 // by texture
	corners  []model.Corner
}

// A table is an element that has been found whole.
type table struct {
	*element
	start   body
	colours *colouring // may be nil
}

// Read adds a file's faces to the job's model or, if it has none, its vertices as points.
func Read(ctx context.Context, j model.Job) error {
	j.ZUp, j.Scan = true, true
	if !bytes.HasPrefix(j.Data, []byte("ply")) { // which spares a copy of a large scan
		j.Data = textfile.Unmarked(j.Data)
	}
	h, data, err := readHeader(j.Data)
	if err != nil {
		return err
	}
	r := &reader{Job: j, header: h}
	if err = r.checkCounts(); err != nil {
		return err
	}
	tables, err := r.survey(ctx, body{data: data, order: h.order})
	if err != nil {
		return err
	}
	vertices, faces, strips := tables["vertex"], tables["face"], tables["tristrips"]
	if tables["edge"] != nil {
		r.Note("Lines have no surface, and are left out.")
	}
	switch {
	case vertices == nil:
		return model.Unsupported("it has no vertices")
	case faces == nil && strips == nil:
		return r.readPoints(ctx, vertices)
	}
	r.vertices = make([]model.Corner, 0, vertices.count)
	r.tinted = vertices.colours != nil
	err = r.eachVertex(ctx, vertices, func(c model.Corner) { r.vertices = append(r.vertices, c) })
	if err == nil && faces != nil {
		err = r.readFaces(ctx, faces, r.AddPolygon)
	}
	if err == nil && strips != nil {
		err = r.readFaces(ctx, strips, r.addStrip)
	}
	return err
}

func (r *reader) checkCounts() error {
	for _, e := range r.elements {
		switch {
		case e.name == "vertex" && e.count > int64(r.Limits.Points):
			return format.OverLimit("it has more than %s points, which is the limit; subsample it, or split it", words.Grouped(int64(r.Limits.Points)))
		case e.name == "vertex" && e.find(false, "packed_position") >= 0:
			return model.Unsupported("it holds compressed Gaussian splats; export it again uncompressed")
		case e.name == "face" && e.count > int64(r.Limits.Triangles):
			return r.Expect(e.count)
		}
	}
	return nil
}

// survey reads all the rows once, to find where each element begins and the scale of its colours.
func (r *reader) survey(ctx context.Context, b body) (map[string]*table, error) {
	tables := map[string]*table{}
	for i := range r.elements {
		t := &table{element: &r.elements[i], start: b, colours: colouringOf(&r.elements[i])}
		err := b.each(ctx, t.element, r.longestList(), func(done float64) { r.Progress(done / 2) }, func(row *row) error {
			if t.colours != nil {
				t.colours.measure(row)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if t.colours != nil && t.colours.blank() {
			t.colours = nil
		}
		if t.count > 0 && tables[t.name] == nil {
			tables[t.name] = t
		}
	}
	return tables, nil
}

// longestList allows one strip of all the triangles.
func (r *reader) longestList() int { return r.Limits.Triangles + 2 }

func (r *reader) each(ctx context.Context, t *table, visit func(*row) error) error {
	b := t.start
	return b.each(ctx, t.element, r.longestList(), func(done float64) { r.Progress((1 + done) / 2) }, visit)
}

func (r *reader) eachVertex(ctx context.Context, t *table, visit func(model.Corner)) error {
	x, y, z := t.find(false, "x"), t.find(false, "y"), t.find(false, "z")
	u, v := t.find(false, "s", "u", "texture_u", "texture_s"), t.find(false, "t", "v", "texture_v", "texture_t")
	if min(x, y, z) < 0 {
		return model.Unsupported("its vertices have no x, y and z")
	}
	r.hasUVs = min(u, v) >= 0
	return r.each(ctx, t, func(row *row) error {
		c := model.Corner{At: [3]float64{row.numbers[x], row.numbers[y], row.numbers[z]}, Tint: model.Untinted}
		if t.colours != nil {
			c.Tint = t.colours.tint(row)
		}
		if r.hasUVs {
			c.UV = fromTop(row.numbers[u], row.numbers[v])
		}
		visit(c)
		return nil
	})
}

func fromTop(u, v float64) [2]float32 { return [2]float32{float32(u), float32(1 - v)} }

func (r *reader) readPoints(ctx context.Context, t *table) error {
	const faintest = 64 // of a splat's opacity; those below are haze
	colour, splat := model.Bare, t.colours != nil && t.colours.splat
	if t.colours != nil {
		colour = model.White
	}
	if _, err := r.AddSurface(model.Matte("", colour)); err != nil {
		return err
	}
	if splat {
		r.Note("Gaussian splats are taken as points at their centres, and the faintest are left out.")
	}
	r.Points = slices.Grow(r.Points, int(t.count))
	return r.eachVertex(ctx, t, func(c model.Corner) {
		if !splat || c.Tint[3] >= faintest {
			r.AddPoint(c)
		}
	})
}
