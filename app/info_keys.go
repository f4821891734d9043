package app

import (
	"cmp"
	"encoding/json"
	"fmt"

	"karst/scene"
	"karst/tools/animate"
)

// A trackInfo is the keys of one lane.
type trackInfo struct {
	Object   *string   `json:"object"` // an id, or null for the look
	Name     string    `json:"name"`
	Property string    `json:"property"`
	Keys     []keyInfo `json:"keys"`
}

// A keyInfo of a pose has the position in the world as its value.
type keyInfo struct {
	Frame int             `json:"frame"`
	Value json.RawMessage `json:"value"`
	Ease  string          `json:"ease"`
}

func tracksOf(d *scene.Document) []trackInfo {
	all, lanes := []trackInfo{}, animate.LanesOf(d, 0)
	for o := range d.Objects.Animated() {
		lanes = append(lanes, animate.LanesOf(d, o.ID)...)
	}
	for _, l := range lanes {
		info, o := trackInfo{Name: scene.LookName, Property: cmp.Or(l.Property, poseName)}, d.Objects.Get(l.Object)
		if o != nil {
			info.Object, info.Name = new(o.ID.String()), o.Name
		}
		p, _ := l.Declared(d) // a pose has none
		for i, m := range l.Marks(d) {
			key := keyInfo{Frame: m.Frame, Ease: m.Ease.String()}
			if l.Property == "" {
				key.Value, _ = json.Marshal(d.Objects.PlaceAt(o, m.Frame).InWorld.At) // a position is finite
			} else {
				key.Value = jsonOf(p, l.Track(d).Keys[i].Value)
			}
			info.Keys = append(info.Keys, key)
		}
		all = append(all, info)
	}
	return all
}

func (t trackInfo) print(e *env) {
	const most = 8
	e.printf("%-10s %q %s:", "keys", t.Name, t.Property)
	for _, k := range t.Keys[:min(len(t.Keys), most)] {
		e.printf(" %d=%s", k.Frame, k.Value)
	}
	more := ""
	if len(t.Keys) > most {
		more = fmt.Sprintf(" and %d more, up to frame %d", len(t.Keys)-most, t.Keys[len(t.Keys)-1].Frame)
	}
	e.printf("%s\n", more)
}
