package record

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// Limits of what is decoded, above those of [scene.Placed.Check].
const (
	maxPoints = 1 << 16
	maxValues = 1 << 11
)

// object takes it as it was a step before too, or nil.
func (l *Ledger) object(o, was *scene.Object) *record {
	var w writer
	w.fixed(uint64(o.ID))
	w.ref(l.values(o))
	w.text(o.Name)
	w.number(uint64(o.Parent))
	w.signed(o.Order)
	w.number(uint64(o.Layer))
	w.flags(o.Hidden, o.Locked, o.Isolated, o.Prefab != nil, len(o.Points) > 0, len(o.Keys) > 0, o.ModelFrame != 0, o.Foreign.Len() > 0)
	encodePose(&w, o.Pose, scene.Linear)
	if o.Prefab != nil {
		w.ref(l.prefab(o.Prefab, cmp.Or(was, o).Prefab))
	}
	if len(o.Points) > 0 {
		w.ref(list(l, kindPoints, o.Points, encodePoint))
	}
	if len(o.Keys) > 0 {
		w.ref(list(l, kindKeys, o.Keys, encodeKey))
	}
	if o.ModelFrame != 0 {
		w.signed(int64(o.ModelFrame))
	}
	if o.Foreign.Len() > 0 {
		w.ref(l.foreign(o.Foreign))
	}
	l.tracks(&w, o.Kind.Name, o.Tracks, o.Property)
	return l.put(kindObject, &w)
}

// encodePose takes the ease of a key too, as the pose's flags have room for it.
func encodePose(w *writer, p scene.Pose, ease scene.Ease) {
	turned, scaled := p.Turn != [3]float64{}, p.Scale != 1
	w.flags(p.Mirror[0], p.Mirror[1], p.Mirror[2], turned, scaled, ease == scene.Smooth, ease == scene.Hold)
	w.doubles(p.At[:]...)
	if turned {
		w.doubles(p.Turn[:]...)
	}
	if scaled {
		w.doubles(p.Scale)
	}
}

func decodePose(r *reader) (p scene.Pose, ease scene.Ease) {
	var turned, scaled, smooth, holds bool
	r.flags(&p.Mirror[0], &p.Mirror[1], &p.Mirror[2], &turned, &scaled, &smooth, &holds)
	if holds {
		ease = scene.Hold
	} else if smooth {
		ease = scene.Smooth
	}
	p.At, p.Scale = r.vector(), 1
	if turned {
		p.Turn = r.vector()
	}
	if scaled {
		p.Scale = r.double()
	}
	return p, ease
}

func encodeKey(w *writer, k scene.Key) {
	w.signed(int64(k.Frame))
	encodePose(w, k.Pose, k.Ease)
}

// key gives one whose pose no object can have a frame that [rising] leaves out.
func (l *loader) key(r *reader) scene.Key {
	k := scene.Key{Frame: l.frameNumber(r.signed())}
	k.Pose, k.Ease = decodePose(r)
	if k.Pose.CheckWithin() != nil {
		return scene.Key{Frame: -1}
	}
	return k
}

func (l *loader) object(r *reader) *scene.Object {
	o := &scene.Object{ID: scene.ID(r.fixed())}
	v := decode(l, r, r.ref(), kindValues, l.values)
	o.Kind, o.Values = v.kind, v.values
	o.Name, o.Parent, o.Order = r.text(), scene.ID(r.number(math.MaxUint64)), r.signed()
	o.Layer = world.LayerID(r.number(math.MaxUint32))
	var hasPrefab, hasPoints, hasKeys, hasModelFrame, hasForeign bool
	r.flags(&o.Hidden, &o.Locked, &o.Isolated, &hasPrefab, &hasPoints, &hasKeys, &hasModelFrame, &hasForeign)
	o.Pose, _ = decodePose(r)
	if hasPrefab {
		o.Prefab = l.prefab(r)
	}
	if hasPoints {
		o.Points = l.points.read(l, r, uint64(o.ID))
	}
	if hasKeys {
		o.Keys = rising(l, l.keys.read(l, r, uint64(o.ID)), -1, func(k scene.Key) int { return k.Frame })
	}
	if hasModelFrame {
		o.ModelFrame = l.frameNumber(r.signed())
	}
	if hasForeign {
		o.Foreign = decode(l, r, r.ref(), kindForeign, l.foreign)
	}
	if o.Kind != nil {
		o.Tracks = l.tracks(r, o.Property)
	}
	if o.Order == 0 || o.Order > maxOrder {
		r.fail()
	}
	return o
}

func encodePoint(w *writer, p world.TunnelPoint) {
	if p.Tie == 0 {
		w.doubles(p.At[0], p.At[1], p.At[2], p.Radius)
		return
	}
	w.doubles(p.At[0], p.At[1], p.At[2], -p.Radius)
	w.fixed(p.Tie)
}

func decodeTiedPoint(r *reader) world.TunnelPoint {
	p := decodePoint(r)
	if p.Radius < 0 {
		p.Radius, p.Tie = -p.Radius, r.fixed()
	}
	return p
}

func decodePoint(r *reader) world.TunnelPoint {
	return world.TunnelPoint{At: r.vector(), Radius: r.double()}
}

// values returns the record of an object's kind and values, which all its copies share.
func (l *Ledger) values(o *scene.Object) *record {
	var w writer
	w.text(o.Kind.Name)
	for _, p := range o.Properties() {
		l.value(&w, p, o.Get(p.Key))
	}
	return l.put(kindValues, &w)
}

type kindAndValues struct {
	kind   *scene.Kind
	values property.Values
}

func (l *loader) values(r *reader) kindAndValues {
	k := l.kind(r, r.text())
	if k == nil {
		return kindAndValues{}
	}
	values := k.Properties.Defaults()
	for n := 0; len(r.body) > 0; n++ {
		stored := l.value(r)
		i := slices.IndexFunc(k.Properties, func(p property.Property) bool { return p.Key == stored.key })
		switch {
		case r.failed || n == maxValues:
			r.fail()
		case i >= 0:
			values = values.With(stored.key, l.declared(r, k.Name, k.Properties[i], stored))
		case k.TakesClass:
			values = values.With(stored.key, stored.value)
		default:
			l.unknown(r, k.Name+" "+stored.key)
		}
	}
	return kindAndValues{k, values}
}

// declared returns the nearest value that a property can have.
func (l *loader) declared(r *reader, owner string, p property.Property, stored storedValue) property.Value {
	v, ok := stored.as(p)
	if !ok {
		l.unknown(r, owner+" "+p.Key)
		return p.Default
	}
	if p.Check(v) != nil {
		l.Mended++
	}
	return p.Clamp(v)
}

// kind returns nil, and fails r and the whole load, for a kind that a newer Karst has.
func (l *loader) kind(r *reader, name string) *scene.Kind {
	k := kindNamed(name)
	if k == nil {
		l.unknown(r, name)
		r.fail()
	}
	return k
}

// unknown fails the whole load for something that a newer Karst has, since a save would lose it.
// No newer Karst writes version 1, so there it is only skipped.
func (l *loader) unknown(r *reader, name string) {
	switch {
	case r.failed:
	case l.old != nil:
		l.skip(name)
	default:
		l.err = fmt.Errorf("%w (%.60q)", ErrKind, name)
	}
}

func kindNamed(name string) *scene.Kind {
	if i := slices.IndexFunc(scene.Kinds, func(k *scene.Kind) bool { return k.Name == name }); i >= 0 {
		return scene.Kinds[i]
	}
	return nil
}
