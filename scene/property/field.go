package property

import (
	"reflect"
	"slices"
	"strings"
)

// A Field is a property that lives in a struct, where the code that uses it reads it directly.
type Field[T any] struct {
	Property
	get func(*T) Value
	set func(*T, Value) error
}

// Get returns the field's value in t.
func (f Field[T]) Get(t *T) Value { return f.get(t) }

// Text returns the field's value in t, as [Schema.Set] takes it.
func (f Field[T]) Text(t *T) string { return f.Format(f.get(t)) }

// Set gives the field a value in t, unless it cannot have it.
func (f Field[T]) Set(t *T, v Value) error {
	if err := f.Check(v); err != nil {
		return err
	}
	return f.set(t, v)
}

// Length binds a whole number of voxels.
func Length[T any](at func(*T) *int, key, title string, least, most float64, help string) Field[T] {
	return Bind(at, Property{Key: key, Title: title, Unit: "voxels", Min: least, Max: most, Help: help})
}

// Share binds a number from 0 to 1.
func Share[T any](at func(*T) *float64, key, title, help string) Field[T] {
	return Bind(at, Property{Key: key, Title: title, Max: 1, Share: true, Help: help})
}

// Bindable is what a field can be. With choices, a whole number is an index into them, a
// bool is the first or the second, and a string is the choice's own name.
type Bindable interface {
	~float64 | ~float32 | ~int | ~int32 | ~int64 | ~uint8 | ~bool | ~string | ~[3]uint8 | ~[3]float64 | File
}

// Bind makes a field of a property, whose type follows from that of the place where it lives.
func Bind[T any, V Bindable](at func(*T) *V, p Property) Field[T] {
	var zero V
	switch place := reflect.ValueOf(zero); {
	case len(p.Choices) > 0:
		p.Type = ChoiceType
	case place.CanFloat():
		p.Type = NumberType
	case place.CanInt() || place.CanUint():
		p.Type, p.Whole = NumberType, true
	case place.Kind() == reflect.Bool:
		p.Type = SwitchType
	case place.Kind() == reflect.String:
		p.Type = TextType
	case place.Kind() == reflect.Struct:
		p.Type = FileType
	case place.Index(0).CanFloat():
		p.Type = VectorType
	default:
		p.Type = ColourType
	}
	return Field[T]{
		Property: p,
		get:      func(t *T) Value { return p.read(reflect.ValueOf(at(t)).Elem()) },
		set: func(t *T, v Value) error {
			p.write(reflect.ValueOf(at(t)).Elem(), v)
			return nil
		},
	}
}

// Computed makes a field that has no place of its own. set may refuse a value that the property alone allows.
func Computed[T any](get func(*T) Value, set func(*T, Value) error, p Property) Field[T] {
	return Field[T]{p, get, set}
}

// Within returns a field of one struct as a field of another that holds it, under a key.
func Within[T, Part any](part func(*T) *Part, f Field[Part], key string) Field[T] {
	f.Key = key
	return Computed(func(t *T) Value { return f.get(part(t)) }, func(t *T, v Value) error { return f.set(part(t), v) }, f.Property)
}

func (p Property) read(place reflect.Value) Value {
	v := Value{of: p.Type}
	switch {
	case place.Kind() == reflect.Float32:
		v = Single(float32(place.Float()))
	case place.CanFloat():
		v.numbers[0] = place.Float()
	case place.CanInt():
		v.numbers[0] = float64(place.Int())
	case place.CanUint():
		v.numbers[0] = float64(place.Uint())
	case place.Kind() == reflect.Bool:
		v.numbers = Switch(place.Bool()).numbers
	case p.Type == ChoiceType:
		v, _ = p.parse(place.String()) // an unknown name gives a choice that Check refuses
	case p.Type == TextType:
		v.text = place.String()
	case p.Type == FileType:
		v = FileValue(place.Interface().(File))
	case p.Type == ColourType:
		v = RGB(place.Convert(reflect.TypeFor[Colour]()).Interface().(Colour))
	default:
		v.numbers = place.Convert(reflect.TypeFor[[3]float64]()).Interface().([3]float64)
	}
	return v
}

func (p Property) write(place reflect.Value, v Value) {
	switch {
	case place.CanFloat():
		place.SetFloat(v.Number())
	case place.CanInt():
		place.SetInt(int64(v.Number()))
	case place.CanUint():
		place.SetUint(uint64(v.Number()))
	case place.Kind() == reflect.Bool:
		place.SetBool(v.On())
	case place.Kind() == reflect.String:
		place.SetString(p.Format(v))
	case p.Type == FileType:
		place.Set(reflect.ValueOf(v.File()))
	case p.Type == ColourType:
		place.Set(reflect.ValueOf(v.Colour()).Convert(place.Type()))
	default:
		place.Set(reflect.ValueOf(v.Vector()).Convert(place.Type()))
	}
}

// A Schema is the fields of a struct, in the order of its panel.
type Schema[T any] []Field[T]

// NewSchema gives each field the default that it has in a struct.
func NewSchema[T any](defaults T, fields ...Field[T]) Schema[T] {
	for i := range fields {
		fields[i].Default = fields[i].get(&defaults)
	}
	return fields
}

// Properties returns the fields without their places.
func (s Schema[T]) Properties() List {
	all := make(List, len(s))
	for i := range s {
		all[i] = s[i].Property
	}
	return all
}

// Find returns the field with a key. The error suggests the key that was most likely meant.
func (s Schema[T]) Find(key string) (Field[T], error) {
	key = strings.TrimSpace(key)
	for i := range s {
		if s[i].Key == key {
			return s[i], nil
		}
	}
	return Field[T]{}, unknown(key, s.Properties())
}

// Only returns the fields with some keys, in the order given. A key that is not there is a mistake in the caller.
func (s Schema[T]) Only(keys ...string) Schema[T] {
	some := make(Schema[T], len(keys))
	for i, key := range keys {
		some[i] = s[slices.IndexFunc(s, func(f Field[T]) bool { return f.Key == key })]
	}
	return some
}

// Set changes the field with a key, from text.
func (s Schema[T]) Set(t *T, key, text string) error {
	f, err := s.Find(key)
	if err != nil {
		return err
	}
	v, err := f.Parse(text)
	if err != nil {
		return err
	}
	return f.set(t, v)
}

// Values returns that of every field of t.
func (s Schema[T]) Values(t *T) (all Values) {
	for _, f := range s {
		all = all.With(f.Key, f.get(t))
	}
	return all
}

// Take gives the fields of t those of some values that they can have, and leaves the rest.
func (s Schema[T]) Take(t *T, values Values) {
	for _, f := range s {
		if v, has := values.Lookup(f.Key); has {
			_ = f.Set(t, v) // one that is refused stays as it is
		}
	}
}

// Clamp brings every field of t into its range.
func (s Schema[T]) Clamp(t *T) {
	for _, f := range s {
		if v := f.get(t); f.Check(v) != nil {
			_ = f.set(t, f.Clamp(v)) // a computed field that refuses stays as it is
		}
	}
}

// Blend returns the struct a share t of the way from a to b. What is no field changes half way.
func (s Schema[T]) Blend(a, b T, t float64) T {
	blended := a
	if t >= 0.5 {
		blended = b
	}
	for _, f := range s {
		if from, to := f.get(&a), f.get(&b); from != to {
			_ = f.set(&blended, f.Blend(from, to, t)) // between two that it can have
		}
	}
	return blended
}
