package objects

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// MakeArray turns a copy of a prefab into a row of three, whose first is just where it was.
func MakeArray(d *scene.Document, id scene.ID) Plan {
	const count, apart = 3, 1.5 // lengths of the model
	return Edit(d, []scene.ID{id}, func(o *scene.Object) error {
		if o.Kind != scene.Prefab {
			return fmt.Errorf("%s is not a copy of a prefab", o.Label())
		}
		size := o.Prefab.Voxels.Bounds().Size()
		spacing := float64(int(apart*float64(size[0])) + 1)
		spacing = min(spacing, 4096)
		values := scene.Array.Properties.Defaults()
		for key, v := range o.Values.All() {
			values = values.With(key, v)
		}
		// The row runs sideways, so each is turned back to face as the copy did.
		o.Values = values.With("spacing", property.Number(spacing)).With("facing", property.Number(90))
		o.Kind, o.Points = scene.Array, []world.TunnelPoint{{}, {At: [3]float64{(count - 1) * spacing, 0, 0}}}
		return nil
	})
}

// BreakArray turns an array into a group of its copies, each with the lights that shone at it. The world looks the same.
func BreakArray(d *scene.Document, id scene.ID) Plan {
	p := planOn(d)
	array, err := editableWhole(d, id)
	if err == nil && array.Kind != scene.Array {
		err = fmt.Errorf("%s is not an array", array.Label())
	}
	if err != nil {
		return p.failing(err)
	}
	group := *array.Object
	group.Kind, group.Values, group.Prefab, group.Points, group.Foreign = scene.Group, property.Values{}, nil, nil, group.Foreign.Without(partsKey)
	p.to, p.Made = p.to.With(group), []scene.ID{id}
	lights := slices.DeleteFunc(slices.Collect(d.Objects.Children(id)), func(o *scene.Object) bool { return o.Kind != scene.Light })
	for _, light := range lights {
		p.to = p.to.Dissolved(light.ID)
	}
	for _, placement := range scene.PlacementsOf(array) {
		o := scene.NewPrefab(placement)
		o.Name, o.Parent, o.Layer, o.Prefab, o.Pose = p.to.FreeName(o.Name), id, array.Layer, array.Prefab, o.Pose.Under(array.InWorld)
		if parts, has := array.Foreign.Lookup(partsKey); has {
			o.Foreign = o.Foreign.With(partsKey, parts)
		}
		p.to = p.to.With(o)
		for _, light := range lights {
			own := *light
			own.ID, own.Name, own.Parent, own.Order = scene.NewID(), p.to.FreeName(light.Name), o.ID, 0
			p.to = p.to.With(own)
		}
	}
	// The copies are last in order now, so what lay over the array, and over that, goes after them.
	reach := array.Bounds()
	for _, o := range inLayer(d.Objects, array.Layer) {
		if scene.InOrder(&o, array.Object) <= 0 {
			continue
		}
		if box := d.Objects.Place(&o).Bounds(); box.Overlaps(reach) {
			o = *p.to.Get(o.ID)
			o.Order, reach = 0, reach.Union(box)
			p.to = p.to.With(o)
		}
	}
	return p
}

// SetPoints gives an array other points, in the world.
func SetPoints(d *scene.Document, id scene.ID, points []mgl64.Vec3) Plan {
	return Edit(d, []scene.ID{id}, func(o *scene.Object) error {
		*o = scene.WithPoints(d.Objects.Place(o), points)
		return d.Objects.Place(o).CheckUnstamped()
	})
}
