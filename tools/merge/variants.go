package merge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"karst/scene"
	"karst/world"
)

// ErrHandover refuses to merge a region with a whole project, all the rest of which it would seem to have deleted.
var ErrHandover = errors.New("one of them is a region that was handed over, and the other is not; import the region into the project to take it back")

// Merge returns own with what other has changed since from, their base, which is nil if they have none. Where the two have changed one
// thing in different ways it has own's, and a new conflict among its Conflicts. Each variant is merged, and own's stays the current one.
func Merge(ctx context.Context, from, own, other *scene.Document, progress func(done float64)) (*scene.Document, error) {
	if from == nil {
		from = scene.New(world.New())
		from.World.Home, from.World.VoxelMetres = own.World.Home, own.World.VoxelMetres
	}
	if (own.Handover == nil) != (other.Handover == nil) {
		return own, ErrHandover
	}
	docs := [versions]*scene.Document{from, own, other}
	ids := variantIDs(own, other)
	var all []scene.Variant
	var conflicts scene.Conflicts
	for n, id := range ids {
		var of [versions]scene.Variant
		for v, d := range docs {
			of[v], _ = d.Variant(id)
		}
		merged, c, err := mergeVariants(ctx, of, from, part(progress, float64(n)/float64(len(ids)), float64(n+1)/float64(len(ids))))
		if err != nil && len(ids) > 1 {
			return own, fmt.Errorf("variant %q: %w", merged.Name, err)
		} else if err != nil {
			return own, err
		}
		if merged.Document != nil {
			all = append(all, merged)
		}
		if c != nil {
			conflicts = append(conflicts, c)
		}
	}
	if len(all) == 0 { // each side has deleted the one that the other kept
		all = append(all, scene.Variant{ID: own.VariantID(), Name: own.VariantName(), Document: own})
	} else if len(all) > scene.MaxVariants {
		return own, fmt.Errorf("the two sides together have %d variants, and a project holds %d; delete some first", len(all), scene.MaxVariants)
	}
	d := scene.JoinVariants(all, own.VariantID()).WithSettings(func(s *scene.Settings) { s.Conflicts = append(slices.Clip(s.Conflicts), conflicts...) })
	if d.Same(own) {
		return own, nil
	}
	return d, nil
}

func variantIDs(docs ...*scene.Document) (ids []scene.ID) {
	for _, d := range docs {
		for _, v := range d.AllVariants() {
			if !slices.Contains(ids, v.ID) {
				ids = append(ids, v.ID)
			}
		}
	}
	return ids
}

// mergeVariants returns a variant with no document if it is to go. One that a side has deleted and the other changed stays until that is resolved.
func mergeVariants(ctx context.Context, of [versions]scene.Variant, from *scene.Document, progress func(float64)) (v scene.Variant, _ *scene.Conflict, err error) {
	b, o, t := of[base], of[ours], of[theirs]
	conflict := func(path []string, mine, yours string) *scene.Conflict {
		part := &scene.Document{World: world.New()}
		return &scene.Conflict{
			ID: scene.NewID(), About: scene.AboutVariant, Object: v.ID, Title: fmt.Sprintf("variant %.60q", v.Name), Path: path,
			Mine: scene.Version{Text: mine, Part: part}, Theirs: scene.Version{Text: yours, Part: part},
		}
	}
	if v = cmp.Or(o, t); o.Document == nil || t.Document == nil {
		switch {
		case b.Document == nil:
			return v, nil, nil
		case b.Name == v.Name && alike(b.Document, v.Document):
			return scene.Variant{}, nil, nil
		}
		return v, conflict(nil, textOf(o.Document != nil), textOf(t.Document != nil)), nil
	}
	if v.Document, err = mergeVariant(ctx, [versions]*scene.Document{cmp.Or(b.Document, from.Alone()), o.Document, t.Document}, progress); o.Name == b.Name {
		v.Name = t.Name
	} else if t.Name != b.Name && t.Name != o.Name {
		return v, conflict([]string{nameKey}, o.Name, t.Name), err
	}
	return v, nil, err
}

// alike reports whether two documents have the same contents. It generates nothing.
func alike(a, b *scene.Document) bool { return a.Same(b) || len(compare(a, b).changes(false)) == 0 }

// Outstanding returns the conflicts of every variant of a document, the current one's first.
func Outstanding(d *scene.Document) scene.Conflicts {
	all := slices.Clip(d.Conflicts)
	for _, v := range d.Variants {
		if v.Document != nil {
			all = append(all, v.Document.Conflicts...)
		}
	}
	return all
}

// DiffVariants is [Diff] for two versions of one project. It compares the second's current variant with the same one of
// the first, if that has it, and lists among the changes which others differ.
func DiffVariants(ctx context.Context, a, b *scene.Document, progress func(done float64)) (*Difference, error) {
	compared, has := a.Variant(b.VariantID())
	if !has {
		compared, _ = a.Variant(a.VariantID())
	}
	d, err := Diff(ctx, compared.Document, b, progress)
	if err != nil {
		return nil, err
	}
	d.Changes = append(d.Changes, VariantChanges(a, b)...)
	return d, nil
}

// VariantChanges lists the variants that differ between two documents, but for the contents of the second's current one.
func VariantChanges(a, b *scene.Document) (all []Change) {
	for _, id := range variantIDs(a, b) {
		was, _ := a.Variant(id)
		is, _ := b.Variant(id)
		c := Change{About: scene.AboutVariant, Kind: scene.AboutVariant.String(), How: Edited, Name: cmp.Or(is, was).Name, Object: id}
		switch {
		case was.Document == nil:
			c.How = Created
		case is.Document == nil:
			c.How = Deleted
		default:
			c.Details = details([]string{nameKey}, was.Name, is.Name)
			if id != b.VariantID() && !alike(was.Document, is.Document) {
				c.Details = append(c.Details, Detail{Key: "contents"})
			}
		}
		if c.How != Edited || len(c.Details) > 0 {
			all = append(all, c)
		}
	}
	if a.VariantID() != b.VariantID() {
		all = append(all, Change{
			About: scene.AboutSetting, Kind: scene.AboutSetting.String(), How: Edited, Name: "variants",
			Details: []Detail{{"current", described(a.VariantName()), described(b.VariantName())}},
		})
	}
	return all
}
