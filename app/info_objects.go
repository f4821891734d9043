package app

import (
	"encoding/json"
	"strconv"

	"karst/scene"
	"karst/scene/property"
)

// An objectInfo has its pose and its points in the world.
type objectInfo struct {
	ID         string                     `json:"id"`
	Name       string                     `json:"name"`
	Kind       string                     `json:"kind"`
	Parent     *string                    `json:"parent"` // an id
	At         [3]float64                 `json:"at"`
	Turn       [3]float64                 `json:"turn"`
	Scale      float64                    `json:"scale"`
	Mirror     [3]bool                    `json:"mirror"`
	Hidden     bool                       `json:"hidden"`
	Locked     bool                       `json:"locked"`
	Prefab     string                     `json:"prefab,omitempty"`
	Points     [][4]float64               `json:"points,omitempty"` // X, Y, Z and radius
	Properties map[string]json.RawMessage `json:"properties"`
	Water      string                     `json:"water,omitempty"` // what becomes of a spring's or a river's

	parentName, class, remark string
}

// objectsOf lists each object before those that are in it.
func objectsOf(d *scene.Document) []objectInfo {
	s, all := d.Objects, []objectInfo{}
	for o := range s.Below(0) {
		p := s.Place(o)
		info := objectInfo{
			ID: o.ID.String(), Name: o.Name, Kind: o.Kind.Name, At: p.InWorld.At, Turn: p.InWorld.Turn, Scale: p.InWorld.Scale, Mirror: p.InWorld.Mirror,
			Hidden: o.Hidden, Locked: o.Locked, Properties: map[string]json.RawMessage{},
		}
		if parent := s.Get(o.Parent); parent != nil {
			info.Parent, info.parentName = new(parent.ID.String()), parent.Name
		}
		if o.Prefab != nil {
			info.Prefab = o.Prefab.Name
		}
		if o.Points != nil {
			for _, point := range scene.CurveOf(p) {
				info.Points = append(info.Points, [4]float64{point.At[0], point.At[1], point.At[2], point.Radius})
			}
		}
		for _, declared := range o.Kind.Properties {
			info.Properties[declared.Key] = jsonOf(declared, o.Get(declared.Key))
		}
		if class, has := o.Values.Lookup(scene.ClassKey); has {
			info.Properties[scene.ClassKey], info.class = jsonOf(property.Property{}, class), class.String()
		}
		for _, f := range d.EntityOf(p).Fields() {
			info.Properties[f.Key], _ = f.MarshalJSON() // every value has a form
		}
		if o.Kind == scene.Note {
			info.remark = remarkOf(o)
		}
		if report, known := d.WaterOf(o.ID); known {
			info.Water, info.remark = report.Text, ". "+report.Text
		}
		all = append(all, info)
	}
	return all
}

// remarkOf is the end of a note's line.
func remarkOf(note *scene.Object) (end string) {
	if by := note.Get("author").String(); by != "" {
		end += ", by " + strconv.Quote(by)
	}
	if note.Get("done").On() {
		end += ", done"
	}
	return end + ": " + strconv.Quote(note.Get("text").String())
}

func jsonOf(p property.Property, v property.Value) json.RawMessage {
	if v.Type() == property.ChoiceType {
		v = property.Text(p.Format(v))
	}
	text, _ := scene.Field{Value: v}.MarshalJSON() // every value has a form
	return text
}

func (o objectInfo) print(e *env) {
	short := func(axis int) string { return strconv.FormatFloat(o.At[axis], 'f', -1, 32) }
	e.printf("%-10s %q at %s,%s,%s", o.Kind, o.Name, short(0), short(1), short(2))
	if o.class != "" {
		e.printf(", of the class %s", o.class)
	}
	if o.Parent != nil {
		e.printf(", in %q", o.parentName)
	}
	if o.Hidden {
		e.printf(", hidden")
	}
	if o.Locked {
		e.printf(", locked")
	}
	e.printf("%s\n", o.remark)
}
