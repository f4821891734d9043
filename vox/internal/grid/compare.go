package grid

import "karst/world"

// Differing returns the voxels of c where o is solid with another material.
func Differing(c, o *world.Chunk) *world.Chunk {
	var own, others []world.Part
	return c.Map(func(i int, b *world.Brick) *world.Brick {
		other := o.Brick(i)
		if other == nil || other == b {
			return nil
		}
		differ := *other.Solid()
		own, others = b.AppendParts(own[:0]), other.AppendParts(others[:0])
		for j := range own {
			for k := range others {
				if own[j].Material == others[k].Material {
					own[j].Mask.And(&others[k].Mask)
					differ.AndNot(&own[j].Mask)
				}
			}
		}
		return b.Within(&differ)
	})
}
