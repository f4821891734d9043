package merge

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"karst/scene/property"
	"karst/world"
)

// parts is a thing taken apart into its properties, by key. One that is a struct of exported fields, or a map by text, comes
// apart in turn, so a field that is added to one is compared and merged with no word here. nil is a property that is absent.
type parts map[string]any

// byFrame is the parts of something animated. Unlike other things, two that were each begun afresh merge key by key.
type byFrame parts

// A whole is never taken apart.
type whole interface {
	fmt.Stringer
	equal(other any) bool // other has the same type
}

// open takes a value apart, and returns with its parts what puts others together in its likeness. That is nil if it does not come apart.
func open(v any) (parts, func(parts) any) {
	switch v := v.(type) {
	case nil, whole, world.Box:
		return nil, nil
	case parts:
		return v, func(p parts) any { return p }
	case byFrame:
		return parts(v), func(p parts) any { return byFrame(p) }
	case world.File:
		return parts{"source": v.Source, "text": text(v.Data)}, func(p parts) any {
			return world.File{Source: as[string](p["source"]), Data: string(as[text](p["text"]))}
		}
	}
	value := reflect.ValueOf(v)
	switch t := value.Type(); {
	case t.Kind() == reflect.Struct && !slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return !f.IsExported() }):
		return fields(v), func(p parts) any { return withFields(v, p) }
	case t.Kind() == reflect.Map && t.Key() == reflect.TypeFor[string]():
		p := parts{}
		for key, item := range value.Seq2() {
			p[key.String()] = item.Interface()
		}
		return p, func(p parts) any {
			joined := reflect.MakeMap(t)
			for key, item := range p {
				joined.SetMapIndex(reflect.ValueOf(key), reflect.ValueOf(item))
			}
			return joined.Interface()
		}
	}
	return nil, nil
}

// as returns a part as its type, or the zero value if it is absent.
func as[T any](part any) T {
	v, _ := part.(T)
	return v
}

// keyOf spells a field's name as the keys of properties are spelt.
func keyOf(field string) string {
	var key []rune
	for i, r := range field {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(field[i-1])) {
			key = append(key, '_')
		}
		key = append(key, unicode.ToLower(r))
	}
	return string(key)
}

// fields returns those of a struct, but for some keys.
func fields(of any, but ...string) parts {
	p := parts{}
	for field, v := range reflect.ValueOf(of).Fields() {
		if key := keyOf(field.Name); !slices.Contains(but, key) {
			p[key] = v.Interface()
		}
	}
	return p
}

// withFields returns a struct with each field replaced for which there is a part of its type.
func withFields[T any](like T, p parts) T {
	joined := reflect.New(reflect.TypeOf(like)).Elem()
	joined.Set(reflect.ValueOf(like))
	for field, v := range joined.Fields() {
		if part := p[keyOf(field.Name)]; reflect.TypeOf(part) == field.Type {
			v.Set(reflect.ValueOf(part))
		}
	}
	return joined.Interface().(T)
}

func sameType(a, b any) bool { return reflect.TypeOf(a) == reflect.TypeOf(b) }

func same(a, b any) bool {
	if !sameType(a, b) || a == nil {
		return a == nil && b == nil
	}
	if w, ok := a.(whole); ok {
		return w.equal(b)
	}
	if pa, join := open(a); join != nil {
		pb, _ := open(b)
		return maps.EqualFunc(pa, pb, same)
	}
	if va := reflect.ValueOf(a); va.Kind() == reflect.Slice && va.Len() == 0 {
		return reflect.ValueOf(b).Len() == 0
	}
	return reflect.DeepEqual(a, b)
}

// keysOf returns each key of some parts once. Frames are in the order of their numbers.
func keysOf(all ...parts) (keys []string) {
	for _, p := range all {
		keys = slices.AppendSeq(keys, maps.Keys(p))
	}
	slices.SortFunc(keys, func(a, b string) int {
		i, _ := strconv.Atoi(a)
		j, _ := strconv.Atoi(b)
		return cmp.Or(cmp.Compare(i, j), strings.Compare(a, b))
	})
	return slices.Compact(keys)
}

func below(path []string, key string) []string { return append(slices.Clip(path), key) }

// details returns each property that differs between two values.
func details(path []string, a, b any) (all []Detail) {
	if same(a, b) {
		return nil
	}
	pa, join := open(a)
	if join == nil || !sameType(a, b) {
		return []Detail{{spelt(path), described(a), described(b)}}
	}
	pb, _ := open(b)
	for _, key := range keysOf(pa, pb) {
		all = append(all, details(below(path, key), pa[key], pb[key])...)
	}
	return all
}

// spelt returns a path as users know it.
func spelt(path []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(path), func(key string) bool { return key == valuesKey || key == "params" }), ".")
}

// described returns a value in a few words.
func described(v any) string {
	switch v := v.(type) {
	case nil:
		return "none"
	case byFrame:
		return fmt.Sprintf("keyed at %s", strings.Join(keysOf(parts(v)), ", "))
	case string:
		return fmt.Sprintf("%.80q", v)
	case [3]uint8:
		return property.Colour(v).String()
	case [3]float64:
		return property.Vector(v).String()
	case world.GeneratorSpec:
		return fmt.Sprintf("%s, version %d, seed %d", v.Name, v.Version, v.Seed)
	case fmt.Stringer:
		return v.String()
	}
	if p, join := open(v); join != nil {
		const few = 4
		if len(p) > few {
			return "present"
		}
		var each []string
		for _, key := range keysOf(p) {
			each = append(each, key+" "+described(p[key]))
		}
		return strings.Join(each, ", ")
	}
	if list := reflect.ValueOf(v); list.Kind() == reflect.Slice {
		if all := fmt.Sprint(v); len(all) <= 60 {
			return all
		}
		return fmt.Sprintf("a list of %d", list.Len())
	}
	return fmt.Sprint(v)
}

// taken returns one value with the property at a path as another has it. If either lacks the way there, it takes all from where that ends.
func taken(path []string, into, from any) any {
	own, join := open(into)
	if len(path) == 0 || join == nil || !sameType(into, from) {
		return from
	}
	others, _ := open(from)
	own = maps.Clone(own)
	own.set(path[0], taken(path[1:], own[path[0]], others[path[0]]))
	return join(own)
}

func (p parts) set(key string, v any) {
	if v == nil {
		delete(p, key)
	} else {
		p[key] = v
	}
}

// A text is the contents of a file. It merges line by line, unless it is no text at all.
type text string

func (t text) String() string {
	if strings.Contains(string(t), "\x00") {
		return fmt.Sprintf("%d bytes", len(t))
	}
	return fmt.Sprintf("%d lines in %d bytes", strings.Count(string(t), "\n"), len(t))
}
