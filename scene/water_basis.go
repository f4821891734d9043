package scene

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync/atomic"

	"karst/render/look"
	"karst/scene/water"
	"karst/world"
)

// A waterBasis is the [world.Layer.Basis] of the water's layer, which holds it as JSON.
type waterBasis struct {
	Sum      string // see [waterInput.sum]
	Read     []world.Pos
	Outcomes map[string]water.Outcome // by the id of the source
	Mists    []water.Mist

	from string
}

func (b waterBasis) text() string {
	text, _ := json.Marshal(b) // it has nothing that JSON lacks
	return string(text)
}

// lastBasis spares each frame the parsing.
var lastBasis atomic.Pointer[waterBasis]

// basisOf returns a layer's, which must not be changed. One that is damaged is empty, so the water is worked out again.
func basisOf(l world.Layer) *waterBasis {
	if last := lastBasis.Load(); last != nil && last.from == l.Basis {
		return last
	}
	b := new(waterBasis)
	if l.Basis == "" {
		return b
	}
	if json.Unmarshal([]byte(l.Basis), b) != nil {
		*b = waterBasis{}
	}
	b.from = l.Basis
	lastBasis.Store(b)
	return b
}

// A WaterReport says what became of the water of a spring or of a river.
type WaterReport struct {
	Text string // whole sentences
	// Short says that the water ends before it has found its way, and At is where it ends.
	Short bool
	At    world.Pos
}

// WaterOf reports on a spring or a river as [Document.WithWater] last found it, if that found it.
func (d *Document) WaterOf(id ID) (r WaterReport, known bool) {
	l, _ := d.waterLayer()
	o, known := basisOf(l).Outcomes[id.String()]
	source := d.Objects.Get(id)
	if !known || source == nil {
		return r, false
	}
	metres := d.World.VoxelMetres
	if o.Leaves {
		r.Text = fmt.Sprintf("It leaves its bed at %v, where that is dammed or the ground is too low to hold it. ", o.Left)
	}
	switch length, volume := float64(o.Length)*metres, float64(o.Pooled)*metres*metres*metres; {
	case length < 1 && volume < 1:
		r.Text += "It wells up"
	case length < 1:
		r.Text += fmt.Sprintf("It fills %.0f m³", volume)
	case volume < 1:
		r.Text += fmt.Sprintf("It runs %.0f m", length)
	default:
		r.Text += fmt.Sprintf("It runs %.0f m, fills %.0f m³", length, volume)
	}
	r.Short, r.At = true, o.At
	switch o.End {
	case water.Joins:
		r.Text, r.Short = r.Text+fmt.Sprintf(" and joins other water at %v.", o.At), o.Leaves
	case water.Stops:
		if r.Short = o.Leaves; source.Kind == River && !source.Get("onward").On() && !o.Leaves {
			r.Text += " and stops at its lower end."
		} else {
			r.Text += fmt.Sprintf(" and, with no way out, sinks into the floor at %v.", o.At)
		}
	case water.FallsOff:
		r.Text, r.Short = r.Text+fmt.Sprintf(" and falls off the world at %v.", o.At), o.Leaves
	case water.OutOfReach:
		r.Text += fmt.Sprintf(" and ends at %v only because its reach is %v voxels.", o.At, source.Get("reach"))
	case water.Full:
		r.Text += fmt.Sprintf(" and has no way out, so it stands as high as it can rise, at %d. Dig a drain, or let it fall from higher up.", o.At[2]+1)
	case water.Buried:
		r.Text = "It is buried, so no water comes out. Move it into the air."
	default:
		r.Text += fmt.Sprintf(" and ends at %v only because a project's water is limited. Give some springs less reach.", o.At)
	}
	return r, true
}

// mists returns the fog at the feet of the falls that show.
func (d *Document) mists() (volumes []look.FogVolume) {
	l, _ := d.waterLayer()
	if l.Hidden {
		return nil
	}
	for _, m := range basisOf(l).Mists {
		drop := float64(min(max(m.Drop, 1), 160))
		width, height := float64(min(max(m.Width, 1), 1024))*1.6+drop*0.7+10, drop*0.6+10
		at := m.At.Point()
		at[2] += height / 5
		// About half of what is behind its middle is hidden, whatever its size.
		volumes = append(volumes, look.FogVolume{At: at, Size: [3]float64{width, width, height}, Density: min(1300/(width*d.World.VoxelMetres), 3000), Colour: [3]uint8{255, 255, 255}})
	}
	return volumes
}

// WithoutMist returns a look from [Document.WithFog] without the mist of falls, which belongs to the water and not to a look's file.
func (d *Document) WithoutMist(l look.Look) look.Look {
	mists := d.mists()
	_ = l.Fog.SetVolumes(slices.DeleteFunc(slices.Clone(l.Fog.Volumes()), func(v look.FogVolume) bool { return slices.Contains(mists, v) })) // they were its own
	return l
}
