package record

import (
	"fmt"

	"karst/world"
)

func storableLamps(lamps []world.Lamp) error {
	if len(lamps) > world.MaxLamps {
		return fmt.Errorf("it has %d lights, and the limit is %d", len(lamps), world.MaxLamps)
	}
	for _, l := range lamps {
		if err := l.Check(); err != nil {
			return fmt.Errorf("the light %q: %w", l.Name, err)
		}
	}
	return nil
}

func encodeLamp(w *writer, l world.Lamp) {
	w.text(l.Name)
	w.flags(l.Off)
	w.doubles(l.At[:]...)
	w.doubles(l.Aim[:]...)
	w.bytes(l.Colour[:]...)
	w.singles(l.Power, l.Radius, l.Cone, l.Blend)
}

func decodeLamp(r *reader) (l world.Lamp) {
	l.Name = r.text()
	r.flags(&l.Off)
	l.At, l.Aim, l.Colour = r.vector(), r.vector(), [3]uint8(r.bytes(3))
	l.Power, l.Radius, l.Cone, l.Blend = r.single(), r.single(), r.single(), r.single()
	if l.Check() != nil {
		r.fail()
	}
	return l
}
