package scene

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The limits of variants.
const (
	MaxVariants    = 256
	maxVariantName = 200 // bytes
)

// MainVariant is the name of a project's first variant, until it is given another.
const MainVariant = "Main"

// A Variant is one version of a project, with its own voxels, objects and settings.
type Variant struct {
	// ID is random, as an object's is, so that a merge knows a variant that one side has renamed. That of the first is 0.
	ID   ID
	Name string
	// Document has no variants of its own.
	Document *Document
}

// Variants lists those of a document, in the order of their making. The current one is the document itself, and has no Document here.
// The list is empty if there is only the first, under its first name.
type Variants []Variant

// Equal reports whether two lists have the same variants, and the same one current.
func (all Variants) Equal(others Variants) bool {
	return slices.EqualFunc(all, others, func(a, b Variant) bool {
		return a == b || a.ID == b.ID && a.Name == b.Name && a.Document != nil && b.Document != nil && a.Document.Same(b.Document)
	})
}

// Check says why a document cannot have the list, if it cannot. It does not look into the variants' documents.
func (all Variants) Check() error {
	if len(all) > MaxVariants {
		return fmt.Errorf("a project holds at most %d variants", MaxVariants)
	}
	current := 0
	for i, v := range all {
		switch {
		case slices.ContainsFunc(all[:i], func(other Variant) bool { return other.ID == v.ID }):
			return fmt.Errorf("the variant %.60q has the id of another", v.Name)
		case v.Document == nil:
			current++
		case v.Document.Settings != nil && len(v.Document.Variants) > 0:
			return fmt.Errorf("the variant %.60q has variants of its own", v.Name)
		}
	}
	if len(all) > 0 && current != 1 {
		return fmt.Errorf("%d variants are current, and one must be", current)
	}
	return nil
}

// Alone returns the current variant without the others.
func (d *Document) Alone() *Document { return d.withList(nil) }

func (d *Document) withList(all Variants) *Document {
	if d.Variants.Equal(all) {
		return d
	}
	s := *d.Settings
	s.Variants = all
	return &Document{World: d.World, Objects: d.Objects, Settings: &s}
}

// VariantID returns the id of the current variant.
func (s *Settings) VariantID() ID { return s.currentVariant().ID }

// VariantName returns the name of the current variant.
func (s *Settings) VariantName() string { return s.currentVariant().Name }

func (s *Settings) currentVariant() Variant {
	if i := slices.IndexFunc(s.Variants, func(v Variant) bool { return v.Document == nil }); i >= 0 {
		return s.Variants[i]
	}
	return Variant{Name: MainVariant}
}

// AllVariants returns a list of its own with every variant, the current one too, each with its document. There is at least one.
func (d *Document) AllVariants() []Variant {
	if len(d.Variants) == 0 {
		return []Variant{{Name: MainVariant, Document: d}}
	}
	all := slices.Clone(d.Variants)
	for i := range all {
		if all[i].Document == nil {
			all[i].Document = d.Alone()
		}
	}
	return all
}

// JoinVariants is the inverse of [Document.AllVariants]. If none has the id current, the first is the current one.
// A name that an earlier variant has gets a number, and any variants that the documents have themselves are dropped.
func JoinVariants(all []Variant, current ID) *Document {
	list := make(Variants, 0, len(all))
	for _, v := range all {
		list = append(list, Variant{v.ID, list.FreeName(v.Name), v.Document.Alone()})
	}
	at := max(list.index(current), 0)
	d := list[at].Document
	if list[at].Document = nil; len(list) == 1 && list[0] == (Variant{Name: MainVariant}) {
		return d
	}
	return d.withList(list)
}

func (all Variants) index(id ID) int {
	return slices.IndexFunc(all, func(v Variant) bool { return v.ID == id })
}

func (all Variants) named(name string) int {
	return slices.IndexFunc(all, func(v Variant) bool { return strings.EqualFold(v.Name, name) })
}

// FreeName returns a name that no variant has: the one wished for, or that with a number.
func (all Variants) FreeName(wish string) string {
	name := wish
	for n := 2; all.named(name) >= 0; n++ {
		name = fmt.Sprint(wish, " ", n)
	}
	return name
}

// Variant returns the one with an id, with its document, if there is one.
func (d *Document) Variant(id ID) (Variant, bool) {
	if id == d.VariantID() {
		return Variant{id, d.VariantName(), d.Alone()}, true
	}
	if i := d.Variants.index(id); i >= 0 {
		return d.Variants[i], true
	}
	return Variant{}, false
}

// FindVariant returns the one that a user means by a name, in any case.
func (d *Document) FindVariant(name string) (Variant, error) {
	all := Variants(d.AllVariants())
	if i := all.named(strings.TrimSpace(name)); i >= 0 {
		return all[i], nil
	}
	var names []string
	for _, v := range all {
		names = append(names, strconv.Quote(v.Name))
	}
	return Variant{}, fmt.Errorf("there is no variant called %.60q; the project has %s", name, strings.Join(names, ", "))
}

// checkName refuses a name for the variant with an id.
func (all Variants) checkName(name string, id ID) error {
	switch i := all.named(name); {
	case name == "":
		return errors.New("a variant needs a name")
	case len(name) > maxVariantName || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("a variant's name is one line of at most %d bytes", maxVariantName)
	case i >= 0 && all[i].ID != id:
		return fmt.Errorf("there is a variant called %q already", all[i].Name)
	}
	return nil
}

// NewVariant returns the document with one more variant, which is the current one and begins as from is. With an error it returns d.
func (d *Document) NewVariant(name string, from *Document) (*Document, error) {
	v := Variant{NewID(), strings.TrimSpace(name), from}
	all := Variants(d.AllVariants())
	if len(all) >= MaxVariants {
		return d, fmt.Errorf("a project holds at most %d variants; delete one", MaxVariants)
	}
	if err := all.checkName(v.Name, v.ID); err != nil {
		return d, err
	}
	return JoinVariants(append(all, v), v.ID), nil
}

// SwitchVariant returns the document with another of its variants current. The one that was is kept as it is.
func (d *Document) SwitchVariant(to ID) *Document {
	if to == d.VariantID() || d.Variants.index(to) < 0 {
		return d
	}
	return JoinVariants(d.AllVariants(), to)
}

// RenameVariant returns the document with another name for a variant. With an error it returns d.
func (d *Document) RenameVariant(id ID, name string) (*Document, error) {
	all, name := Variants(d.AllVariants()), strings.TrimSpace(name)
	i := all.index(id)
	if err := all.checkName(name, id); err != nil || i < 0 || all[i].Name == name {
		return d, err
	}
	all[i].Name = name
	return JoinVariants(all, d.VariantID()), nil
}

// DeleteVariant returns the document without a variant. If that is the current one, the one before it takes its place.
// With an error it returns d.
func (d *Document) DeleteVariant(id ID) (*Document, error) {
	all, current := Variants(d.AllVariants()), d.VariantID()
	i := all.index(id)
	switch {
	case i < 0:
		return d, nil
	case len(all) == 1:
		return d, fmt.Errorf("%q is the project's only variant, so it cannot be deleted", all[i].Name)
	case id == current && i > 0:
		current = all[i-1].ID
	}
	return JoinVariants(slices.Delete(all, i, i+1), current), nil
}
