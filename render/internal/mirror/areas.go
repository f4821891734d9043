package mirror

import "karst/world"

// The area lights have a list of their own after the tree, for rays that may meet them. It is a tree too, with each branch
// before those under it. A row is a branch's ball, the number of rows to skip if a ray misses that, and a lamp's link or 0.
// So shaders/areas.glsl needs no stack. The table's first row has where the list begins and ends.

// listAreas makes the list afresh.
func (l *lights) listAreas() {
	if l.areaLeaves, l.areaRows = l.areaLeaves[:0], l.areaRows[:0]; l.areas == 0 {
		return
	}
	for _, leaf := range l.tree.leaves {
		if leaf.link&linkLamp != 0 && world.AreaShape(l.lampRows[leaf.link&^(linkLeaf|linkLamp)-lampBase][1]>>16) != world.NoArea {
			l.areaLeaves = append(l.areaLeaves, leaf)
		}
	}
	l.appendAreas(l.areaLeaves)
}

func (l *lights) appendAreas(leaves []leaf) bounds {
	at, b := len(l.areaRows), leaves[0].branch
	l.areaRows = append(l.areaRows, row{})
	if half := len(leaves) / 2; half > 0 {
		low, high := l.appendAreas(leaves[:half]), l.appendAreas(leaves[half:])
		b = branch{bounds: low}
		b.bounds.include(&high)
	}
	l.areaRows[at] = b.row()
	l.areaRows[at][2] = uint32(len(l.areaRows) - at)
	return b.bounds
}
