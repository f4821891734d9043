package builtin

import "karst/world"

// Spacings are the voxels from one copy to the next at which designs join up in an array, at any slope, by their names.
var Spacings = map[string]float64{"Plank": 4, "Rope": 1, "Boardwalk": 16}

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

// grain streaks a board along its length, which is given apart from its place across.
func grain(along, across, board int) *world.Material {
	return oak[hash(cell(along+hash(across, board)%9, 9), across, board)%2*2+board&1]
}

// longPlank is a loose one that spans two and a half metres, along Y.
func longPlank(v voxel) *world.Material {
	switch {
	case v.ay == 12 && hash(v.x, v.y)%2 == 0:
		return nil
	case v.ay == 10 && v.ax == 1:
		return rivet
	}
	return grain(v.y, v.x, 0)
}

// boardwalk is four boards nailed across two bearers. It goes on along Y.
func boardwalk(v voxel) *world.Material {
	board, across := cell(v.y+8, 4), (v.y+8)%4
	switch {
	case v.z == 0 && between(v.ax, 4, 5):
		return oak[3]
	case v.z == 0 || across == 3 || v.ax == 7 && hash(board, v.x)%2 == 0:
		return nil
	case v.ax == 5 && across == 1:
		return iron
	}
	return grain(v.x, v.y, board)
}

// plankStack is three courses of boards, with sticks between to air them.
func plankStack(v voxel) *world.Material {
	board, across := cell(v.x+6, 4), (v.x+6)%4
	slip := hash(board, v.z)%3 - 1
	switch {
	case v.z%2 == 0 && v.ay == 7:
		return oak[3]
	case v.z%2 == 0 || across == 3 || v.z == 5 && board == 2 || !between(v.y+slip, -11, 10):
		return nil
	}
	return grain(v.y, v.x+v.z*16, board+v.z/2)
}
