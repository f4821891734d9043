package builtin

import "karst/world"

// Spacings are the voxels from one copy to the next at which designs join up in an array, at any slope, by their names.
var Spacings = map[string]float64{"Plank": 4, "Rope": 1}

// plank lies across Y, the way that an array leads. It is lashed at each end to the ropes that bear it, which reach under the next.
func plank(v voxel) *world.Material {
	switch {
	case v.ax == 7 && (v.z == 0 || v.ay < 2):
		return hemp.alternate(v.y + v.z)
	case v.z == 0 || !between(v.y, -1, 1):
		return nil
	case v.ax == 8 && hash(v.x, v.y)%3 == 0:
		return nil
	}
	return oak[(hash(cell(v.x+5*v.y, 7), v.y)%2)*2+(v.y+2)/3]
}

// rope is one twist of it, along Y. An array draws it out.
func rope(v voxel) *world.Material {
	if v.x < 0 {
		return nil
	}
	return hemp.alternate(v.y)
}

// post is where a handrail ends.
func post(v voxel) *world.Material {
	switch {
	case v.x == -2 || v.y == -2:
		return nil
	case between(v.z, 8, 10):
		return hemp.alternate(v.z)
	case v.z == 13 && (v.x != 0 || v.y != 0):
		return nil
	}
	return oak.alternate(v.x+v.y, cell(v.z, 5))
}
