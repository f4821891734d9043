package merge

import (
	"errors"
	"slices"

	"karst/scene"
)

// Between returns a document after bring has made one of its variants from that and another. The current one stays so.
func Between(d *scene.Document, from, into scene.ID, bring func(into, from *scene.Document) (*scene.Document, error)) (*scene.Document, error) {
	all := d.AllVariants()
	source, found := d.Variant(from)
	i := slices.IndexFunc(all, func(v scene.Variant) bool { return v.ID == into })
	if !found || i < 0 {
		return d, errors.New("the variant no longer exists")
	}
	next, err := bring(all[i].Document, source.Document)
	if err != nil || next == all[i].Document {
		return d, err
	}
	all[i].Document = next
	return scene.JoinVariants(all, d.VariantID()), nil
}
