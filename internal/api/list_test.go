package api

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"strings"
)

// A lister writes one line for each thing that a program could depend on. It leaves
// out what may change freely: the names of parameters, and all that is unexported.
type lister struct {
	module string
	lines  []string
	seen   map[*types.TypeName]bool
}

// list returns the sorted lines of some packages of a module. A type of the module that they
// hand out is listed too, even if it is unexported or internal, since its members can be used.
func list(module string, packages []*types.Package) []string {
	l := lister{module: module, seen: map[*types.TypeName]bool{}}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if o := p.Scope().Lookup(name); o.Exported() {
				l.object(o)
			}
		}
	}
	slices.Sort(l.lines)
	return slices.Compact(l.lines)
}

func (l *lister) add(in *types.Package, words ...string) {
	l.lines = append(l.lines, in.Path()+": "+strings.Join(words, " "))
}

func (l *lister) object(o types.Object) {
	in := o.Pkg()
	switch o := o.(type) {
	case *types.Const:
		if o.Val().Kind() == constant.Unknown {
			l.add(in, "const", o.Name(), "from C")
		} else {
			l.add(in, "const", o.Name(), l.text(in, o.Type()), "=", o.Val().ExactString())
		}
	case *types.Var:
		l.add(in, "var", o.Name(), l.text(in, o.Type()))
	case *types.Func:
		l.add(in, "func", o.Name()+l.signature(in, o.Signature()))
	case *types.TypeName:
		if o.IsAlias() {
			l.add(in, "type", o.Name(), "=", l.text(in, o.Type()))
		} else {
			l.named(o)
		}
	}
}

func (l *lister) named(o *types.TypeName) {
	if l.seen[o] || o.Pkg() == nil || !strings.HasPrefix(o.Pkg().Path()+"/", l.module+"/") {
		return
	}
	l.seen[o] = true
	in, t := o.Pkg(), o.Type().(*types.Named)
	name := o.Name() + l.typeParams(in, t.TypeParams())
	switch u := t.Underlying().(type) {
	case *types.Struct:
		l.add(in, "type", name, "struct")
		if types.Comparable(t) {
			l.add(in, "type", o.Name(), "is comparable")
		}
		for _, field := range fieldNames(u, map[*types.Struct]bool{}) {
			// The lookup leaves out a promoted field that another hides.
			found, _, _ := types.LookupFieldOrMethod(t, true, in, field)
			if v, ok := found.(*types.Var); ok {
				l.add(in, "type", o.Name(), "field", field, l.text(in, v.Type()))
			}
		}
	case *types.Interface:
		// A new method would break other programs' implementations, so all are on one line, unless there can be none.
		if !sealed(u) {
			l.add(in, "type", name, l.text(in, u))
			return
		}
		l.add(in, "type", name, "sealed interface")
	default:
		l.add(in, "type", name, l.text(in, u))
	}
	l.methods(t)
}

// methods lists those of a type and of a pointer to it, promoted ones included.
func (l *lister) methods(t *types.Named) {
	o, in, ofValue := t.Obj(), t.Obj().Pkg(), types.NewMethodSet(t)
	all := ofValue
	if !types.IsInterface(t) {
		all = types.NewMethodSet(types.NewPointer(t))
	}
	for m := range all.Methods() {
		kind := "method"
		if ofValue.Lookup(m.Obj().Pkg(), m.Obj().Name()) == nil {
			kind = "pointer method"
		}
		if m.Obj().Exported() {
			l.add(in, "type", o.Name(), kind, m.Obj().Name()+l.signature(in, m.Type().(*types.Signature)))
		}
	}
}

func sealed(i *types.Interface) bool {
	return slices.ContainsFunc(slices.Collect(i.Methods()), func(m *types.Func) bool { return !m.Exported() })
}

// fieldNames returns the exported fields of a struct and of all that it embeds.
func fieldNames(s *types.Struct, seen map[*types.Struct]bool) (names []string) {
	seen[s] = true
	for field := range s.Fields() {
		if field.Exported() {
			names = append(names, field.Name())
		}
		t := field.Type().Underlying()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem().Underlying()
		}
		if inner, ok := t.(*types.Struct); ok && field.Embedded() && !seen[inner] {
			names = append(names, fieldNames(inner, seen)...)
		}
	}
	return names
}

// text spells a type as package in would, with whole import paths, and lists the named types within it.
func (l *lister) text(in *types.Package, t types.Type) string {
	var parts []string
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		l.named(t.Origin().Obj())
		name := t.Obj().Name()
		if p := t.Obj().Pkg(); p != nil && p != in {
			name = p.Path() + "." + name
		}
		for argument := range t.TypeArgs().Types() {
			parts = append(parts, l.text(in, argument))
		}
		return name + bracketed(parts)
	case *types.Pointer:
		return "*" + l.text(in, t.Elem())
	case *types.Slice:
		return "[]" + l.text(in, t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), l.text(in, t.Elem()))
	case *types.Map:
		return "map[" + l.text(in, t.Key()) + "]" + l.text(in, t.Elem())
	case *types.Chan:
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + l.text(in, t.Elem())
	case *types.Signature:
		return "func" + l.signature(in, t)
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Name()+" "+l.text(in, field.Type()))
		}
		return "struct{" + strings.Join(parts, "; ") + "}"
	case *types.Interface:
		if !t.IsMethodSet() {
			break
		}
		for m := range t.Methods() {
			parts = append(parts, m.Name()+l.signature(in, m.Signature()))
		}
		return "interface{" + strings.Join(parts, "; ") + "}"
	}
	return types.TypeString(types.Unalias(t), types.RelativeTo(in))
}

func bracketed(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (l *lister) typeParams(in *types.Package, params *types.TypeParamList) string {
	var parts []string
	for p := range params.TypeParams() {
		parts = append(parts, p.Obj().Name()+" "+l.text(in, p.Constraint()))
	}
	return bracketed(parts)
}

func (l *lister) signature(in *types.Package, s *types.Signature) string {
	each := func(tuple *types.Tuple) (parts []string) {
		for v := range tuple.Variables() {
			parts = append(parts, l.text(in, v.Type()))
		}
		return parts
	}
	params, results := each(s.Params()), each(s.Results())
	if last := len(params) - 1; s.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	text := l.typeParams(in, s.TypeParams()) + "(" + strings.Join(params, ", ") + ")"
	if len(results) > 1 {
		return text + " (" + strings.Join(results, ", ") + ")"
	}
	return strings.Join(append([]string{text}, results...), " ")
}
