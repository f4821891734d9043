package obj

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"karst/vox/internal/format"
	"karst/vox/mesh/internal/model"
)

type reader struct {
	model.Job
	vertices []model.Corner
	uvs      [][2]float32
	corners  []model.Corner
	tinted   bool
	fullTint float64 // what stands for the brightest in a vertex's colour

	libraries []model.Line
	names     []string // by surface
	surfaceOf map[string]uint16
	current   uint16
	pictures  model.Pictures

	objects, groups []model.Run
}

// Read adds a file's faces to the job's model.
func Read(ctx context.Context, j model.Job) error {
	r := &reader{Job: j, fullTint: 1, surfaceOf: map[string]uint16{}, pictures: model.Pictures{}}
	if err := r.use(""); err != nil {
		return err
	}
	if err := model.EachLine(ctx, j.Data, j.Progress, r.statement); err != nil {
		return err
	}
	// Groups divide objects, often by material, so they are the parts only of a file that is one object.
	if len(r.objects) > 1 || len(r.groups) == 0 {
		r.NameRuns(r.objects)
	} else {
		r.NameRuns(r.groups)
	}
	return r.readMaterials(ctx)
}

func (r *reader) statement(l model.Line) error {
	if len(r.vertices)+len(r.uvs) > 6*r.Limits.Triangles {
		return format.OverLimit("it has more vertices than %d triangles can use", r.Limits.Triangles)
	}
	var numbers [6]float64
	switch l.Keyword() {
	case "v":
		n, err := l.Numbers(numbers[:], 3)
		v := model.Corner{At: [3]float64(numbers[:3]), Tint: model.Untinted}
		if n == len(numbers) {
			v.Tint, r.tinted = r.tintOf(numbers[3:]), true
		}
		r.vertices = append(r.vertices, v)
		return err
	case "vt":
		_, err := l.Numbers(numbers[:2], 1)
		r.uvs = append(r.uvs, [2]float32{float32(numbers[0]), float32(1 - numbers[1])})
		return err
	case "f":
		return r.face(l.Words[1:])
	case "o":
		r.objects = r.AppendRun(r.objects, l.Rest(1))
	case "g":
		r.groups = r.AppendRun(r.groups, l.Rest(1))
	case "usemtl":
		return r.use(l.Rest(1))
	case "mtllib":
		const most = 1024
		if len(r.libraries) < most {
			r.libraries = append(r.libraries, model.Line{Words: append([][]byte(nil), l.Words...)})
		}
	case "l", "p":
		r.Note("Lines and points have no surface, and are left out.")
	case "surf", "curv":
		r.Note("Free-form curves and surfaces are left out; export them as polygons.")
	}
	return nil
}

// tintOf takes sRGB from 0 to 1, or to 255 as some scanners write it.
func (r *reader) tintOf(rgb []float64) model.Tint {
	tint := model.Untinted
	if max(rgb[0], rgb[1], rgb[2]) >= 2 {
		r.fullTint = 255 // from here on, or its darkest colours would be white
	}
	for i, c := range rgb {
		tint[i] = model.Level(float32(c / r.fullTint))
	}
	return tint
}

func (r *reader) use(name string) (err error) {
	surface, ok := r.surfaceOf[name]
	if !ok {
		if surface, err = r.AddSurface(model.Surface{}); err != nil {
			return err
		}
		r.surfaceOf[name], r.names = surface, append(r.names, name)
	}
	r.current = surface
	return nil
}

// place turns an index that counts from 1, or back from the last, into one that counts from 0.
func place(word []byte, count int, what string) (int, error) {
	i, err := strconv.Atoi(string(word))
	switch {
	case err != nil:
		return 0, fmt.Errorf("%.24q is not the number of a %s", word, what)
	case i < 0 && i >= -count:
		return count + i, nil
	case i > 0 && i <= count:
		return i - 1, nil
	}
	return 0, fmt.Errorf("a face uses %s %d, and there are %d so far", what, i, count)
}

func (r *reader) face(words [][]byte) error {
	r.corners = r.corners[:0]
	for _, word := range words {
		vertex, rest, _ := bytes.Cut(word, []byte("/"))
		i, err := place(vertex, len(r.vertices), "vertex")
		if err != nil {
			return err
		}
		corner := r.vertices[i]
		if uv, _, _ := bytes.Cut(rest, []byte("/")); len(uv) > 0 {
			if i, err := place(uv, len(r.uvs), "texture point"); err == nil {
				corner.UV = r.uvs[i]
			} else {
				r.Note("Some faces use texture points that are not there.")
			}
		}
		r.corners = append(r.corners, corner)
	}
	return r.AddPolygon(r.corners, r.current)
}
