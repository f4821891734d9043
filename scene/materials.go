package scene

import (
	"fmt"
	"strconv"
	"strings"

	"karst/scene/property"
	"karst/world"
)

// RemapMaterials changes each of the object's properties that is a material, as those of a tunnel's coat are.
func (o *Object) RemapMaterials(to func(world.MaterialID) world.MaterialID) {
	for _, p := range o.Kind.Properties {
		if id := world.MaterialID(o.Get(p.Key).Number()); p.Material && id != world.Air {
			o.Values = o.Values.With(p.Key, property.Number(float64(to(id))))
		}
	}
}

// AdoptMaterials takes the object's properties from the ids of one table to those of another, which it returns with any that it lacked.
func (o *Object) AdoptMaterials(from, to world.Materials) (_ world.Materials, err error) {
	o.RemapMaterials(func(id world.MaterialID) world.MaterialID {
		if err == nil && (int(id) >= len(to) || to[id] != from.At(id)) {
			to, id, err = to.Intern(from.At(id))
		}
		return id
	})
	return to, err
}

// SetAmong is [Object.Set] for which a material is one of a table, by its name or its number.
func (o *Object) SetAmong(table world.Materials, key, text string) error {
	p, err := o.Kind.Properties.Find(key)
	if err != nil || !p.Material {
		return o.Set(key, text)
	}
	id, err := FindMaterial(table, text)
	if err != nil {
		return fmt.Errorf("%s: %w", p.Key, err)
	}
	return o.Set(key, fmt.Sprint(id))
}

// FindMaterial returns the one of a table that has a number, or else the first that has a name. 0 is air.
func FindMaterial(table world.Materials, text string) (world.MaterialID, error) {
	text = strings.TrimSpace(text)
	id, err := strconv.Atoi(text)
	for i := len(table) - 1; i > 0 && err != nil; i-- {
		if text != "" && strings.EqualFold(table[i].Name, text) {
			id = i
		}
	}
	if id < 0 || id >= len(table) || err != nil && id == 0 {
		return 0, fmt.Errorf("the world has no material %.60q; give the name of one, or a number from 0 to %d", text, len(table)-1)
	}
	return world.MaterialID(id), nil
}
