package objects

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"karst/scene"
	"karst/scene/property"
	"karst/vox/internal/format"
	"karst/world"
)

// withValues adds the kind, the values and the points of an object that has no voxels, and the class and keys of a prefab.
func (w *writer) withValues(a format.Attributes, o *scene.Object) format.Attributes {
	if w.linked[o.ID] {
		a = a.With(format.IDKey, o.ID.String())
	}
	if o.Kind == scene.Group || o.Kind.Stamp != nil && !o.IsEntity() {
		return a
	}
	a = a.With(format.KindKey, o.Kind.Name)
	for _, p := range o.Properties() {
		if o.Kind.Stamp == nil || !o.Kind.Declares(p.Key) {
			a[format.ValuePrefix+p.Key] = p.Format(scene.FileName(o.Get(p.Key)))
		}
	}
	var points []string
	for _, point := range o.Points {
		points = append(points, property.Vector(point.At).String())
	}
	if points != nil {
		a[format.PointsKey] = strings.Join(points, " ")
	}
	return a
}

// linkedIn returns the objects that links lead to.
func linkedIn(d *scene.Document) map[scene.ID]bool {
	linked := map[scene.ID]bool{}
	for o := range d.Objects.All() {
		for _, v := range o.Values.All() {
			for _, id := range property.Targets[scene.ID](v) {
				linked[id] = true
			}
		}
	}
	return linked
}

// giveValues is the inverse of [writer.withValues].
func (r *reader) giveValues(o *scene.Object, a format.Attributes) {
	for _, key := range append([]string{format.ValuePrefix + scene.ClassKey}, slices.Sorted(maps.Keys(a))...) { // with its class a prefab takes the rest
		own, is := strings.CutPrefix(key, format.ValuePrefix)
		if text, has := a[key]; is && has {
			if err := o.Set(own, text); err != nil {
				r.warn(fmt.Sprintf("A value of a %s was ignored: %v.", o.Kind.Name, err))
			}
		}
	}
	if o.Kind != scene.Path || a[format.PointsKey] == "" {
		return
	}
	o.Points = nil
	for text := range strings.FieldsSeq(a[format.PointsKey]) {
		at, _ := property.Property{Type: property.VectorType, Min: -world.Limit, Max: world.Limit}.Parse(text)
		if len(o.Points) <= scene.MaxPathPoints { // one too many is refused
			o.Points = append(o.Points, world.TunnelPoint{At: at.Vector()})
		}
	}
}

// relink has links lead to the objects that were read, in place of those that were written.
func (s *Scene) relink(ids map[scene.ID]scene.ID) {
	for i := 0; i < len(s.Objects) && len(ids) > 0; i++ {
		s.Objects[i].Relink(func(written scene.ID) scene.ID { return ids[written] })
	}
}
