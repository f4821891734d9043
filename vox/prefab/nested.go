package prefab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"karst/scene"
	"karst/tools/objects"
	"karst/world"
)

// A Nested is a part of a prefab that has a model of its own. Linked ones have the same Model.
type Nested struct {
	Part  scene.Object // its Prefab is not set
	Model *Model
}

func (n Nested) equal(o Nested) bool { return n.Part.Equal(&o.Part) && n.Model.Equal(o.Model) }

// nest makes parts of some prefabs and arrays, given the voxels that the model has without them.
func (m *Model) nest(d *scene.Document, body world.Sculpt, inner []*scene.Object, anchor scene.Pose) (err error) {
	if m.Body, err = Of(body, d.World.Materials); err != nil {
		return err
	}
	models, taken := map[*world.Prefab]*Model{}, map[scene.ID]bool{}
	for _, part := range m.Parts {
		taken[part.ID] = true
	}
	for _, o := range inner {
		shown := o.Prefab.Frame(o.ModelFrame)
		if models[shown] == nil {
			if models[shown], err = Of(shown.Voxels, d.World.Materials); err != nil {
				return fmt.Errorf("%s: %w", o.Label(), err)
			}
			models[shown].Name = o.Prefab.Name
		}
		part := objects.AsPart(d.Objects, o, anchor, taken)
		part.Hidden = !d.Objects.Place(o).Shown
		m.Nested = append(m.Nested, Nested{part, models[shown]})
	}
	return nil
}

// AdoptFor is [Model.Adopt] for an object of a kind, and also returns the parts to furnish that with.
// A single copy gets what is nested as objects. An array has its parts only once, so it gets that as voxels.
func (m *Model) AdoptFor(d *scene.Document, k *scene.Kind) (*scene.Document, *world.Prefab, []scene.Object, error) {
	if m.Body == nil || k != scene.Prefab {
		next, p, err := m.Adopt(d)
		return next, p, m.Parts, err
	}
	next, p, err := m.body().Adopt(d)
	parts, adopted := slices.Clone(m.Parts), map[*Model]scene.Object{}
	for i := 0; i < len(m.Nested) && err == nil; i++ {
		part, model := m.Nested[i].Part, m.Nested[i].Model
		like, known := adopted[model]
		if !known {
			next, like.Prefab, err = model.Adopt(next)
			like.Foreign = objects.ModelVersion(model.hash())
			adopted[model] = like
		}
		part.Prefab, part.Foreign = like.Prefab, like.Foreign
		parts = append(parts, part)
	}
	if err != nil {
		return d, nil, nil, err
	}
	return next, p, parts, nil
}

// body returns the Body under the model's name and source.
func (m *Model) body() *Model {
	body := *m.Body
	body.Name, body.Source = m.Name, m.Source
	return &body
}

// hash tells models apart by how their voxels look.
func (m *Model) hash() string {
	summary, _ := world.NewView(m.World()).Summarise(context.Background(), m.Bounds) // only its context can fail it
	return summary.Hash
}

// A notedNest is a prefab taken apart. The file's own models are the whole of it, so that any program shows it in any pose.
type notedNest struct {
	Whole  string       `json:"whole"`  // the hash of the file's voxels. If they have been edited since, the rest is out of date
	Models []notedModel `json:"models"` // the body first
	Parts  []notedCopy  `json:"parts"`
}

type notedModel struct {
	Name string `json:"name"`
	File []byte `json:"file"` // a .vox, with a note of its own
}

type notedCopy struct {
	notedPart
	Model int `json:"model"`
}

// nestOf returns that of a model whose voxels have been written as a file.
func nestOf(ctx context.Context, m *Model, file []byte) (*notedNest, error) {
	whole, err := decode(ctx, bytes.NewReader(file), int64(len(file)), "")
	if err != nil {
		return nil, err
	}
	nest, models := &notedNest{Whole: whole.hash()}, []*Model{m.Body}
	for _, n := range m.Nested {
		if !slices.Contains(models, n.Model) {
			models = append(models, n.Model)
		}
		nest.Parts = append(nest.Parts, notedCopy{notedPartOf(n.Part), slices.Index(models, n.Model)})
	}
	for _, model := range models {
		data, err := model.encode(ctx)
		if err != nil {
			return nil, err
		}
		nest.Models = append(nest.Models, notedModel{model.Name, data})
	}
	return nest, nil
}

// restore gives a model, just as it was read, its body and what is nested in it.
func (nest *notedNest) restore(ctx context.Context, m *Model) error {
	switch {
	case nest == nil || nest.Whole != m.hash():
		return nil
	case len(m.Parts)+len(nest.Parts) > maxParts || len(nest.Models) > len(nest.Parts)+1:
		return fmt.Errorf("it has %d objects with %d models, and the limit is %d", len(m.Parts)+len(nest.Parts), len(nest.Models), maxParts)
	}
	var models []*Model
	for _, noted := range nest.Models {
		model, err := decodeFile(ctx, bytes.NewReader(noted.File), int64(len(noted.File)), "", false)
		if err != nil {
			return err
		}
		model.Name, models = noted.Name, append(models, model)
	}
	seen := map[scene.ID]bool{0: true}
	for _, part := range m.Parts {
		seen[part.ID] = true
	}
	for _, p := range nest.Parts {
		if p.Model < 1 || p.Model >= len(models) {
			return fmt.Errorf("%.60q has no model", p.Name)
		}
		o, err := p.object(&world.Prefab{Voxels: models[p.Model].Voxels})
		if err != nil {
			return err
		}
		if seen[o.ID] || !o.Kind.PlacesModel() {
			return errors.New(o.Label() + " has no id of its own, or takes no model")
		}
		o.Prefab, seen[o.ID] = nil, true
		m.Body, m.Nested = models[0], append(m.Nested, Nested{o, models[p.Model]})
	}
	return nil
}
