package stonework

import (
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
)

// A Bridge runs along u from the floor under a frame's origin.
type Bridge struct {
	Length, Half int
	Rise         int // of the far end over the near one
	Depth        int // of the piers, below the lower end
}

const (
	railHeight = 9
	pierHalf   = 5
)

// deck returns the height of a walker's feet. It is humped by a fortieth of the length, up to 1 m.
func (b Bridge) deck(u int) int {
	camber := min(b.Length/40, 10)
	return fixed.FloorDiv(b.Rise*u*b.Length+4*camber*u*(b.Length-u)+b.Length*b.Length/2, b.Length*b.Length)
}

func (b Bridge) base() int { return min(b.Rise, 0) - b.Depth }

// under returns the voxels from v0 to v1, and from the base to so far above the deck.
func (b Bridge) under(f csg.Frame, lift, v0, v1 int) csg.Shape {
	// The deck has one summit, so each height is one stretch, which shrinks on the way up.
	u0, u1 := 0, b.Length
	return f.Loft(b.base(), max(b.Rise, 0)+10+lift, func(w int) (int, int, int, int) {
		for u0 <= u1 && b.deck(u0)+lift <= w {
			u0++
		}
		for u0 <= u1 && b.deck(u1)+lift <= w {
			u1--
		}
		return u0, u1, min(v0, v1), max(v0, v1)
	})
}

// band returns the voxels from v0 to v1, between two heights that follow the deck.
func (b Bridge) band(f csg.Frame, from, to, v0, v1 int) csg.Shape {
	return csg.Minus(b.under(f, to+1, v0, v1), b.under(f, from, v0, v1))
}

// Bridge builds a paved deck on round arches, between balustrades. It returns the voxel over each of their posts.
func (m *Mason) Bridge(f csg.Frame, b Bridge) (posts []fixed.Vec) {
	side, dressed := b.Half+3, m.Dressed()
	bond := m.Straight(f)
	stone := m.Coursed(bond, f.At(0, 0, b.base()).Z)
	span := fixed.Clamp(b.Depth*2, 40, 76)
	spans := max((b.Length+span/2)/span, 1)
	pier := func(i int) int { return 2 + i*(b.Length-4)/spans }
	var holes []csg.Shape
	var rings []func()
	for i := range spans {
		u0, u1 := pier(i)+pierHalf, pier(i+1)-pierHalf
		o := Opening{Half: (u1 - u0) / 2, Height: min(b.deck(u0), b.deck(u1)) - 8 - b.base()}
		if o.Half < 2 || o.Height < 2 {
			continue
		}
		foot := f.Move((u0+u1)/2, 0, b.base())
		hole := o.Through(foot, 0, -side-2, side+2)
		holes = append(holes, hole)
		ring := csg.Both(o.Through(foot, 3, -side-1, side+1), foot.Box(-span, span, -side-1, side+1, o.Spring(), o.Height+3))
		rings = append(rings, func() { m.Add(csg.Minus(ring, hole), m.Voussoirs(foot, o)) })
	}
	m.Cut(b.band(f, 0, Headroom, -b.Half, b.Half))
	m.Add(csg.Minus(b.under(f, -1, -side, side), holes...), stone)
	for _, ring := range rings {
		ring()
	}
	m.Add(b.band(f, -3, -2, -side-1, side+1), dressed)
	m.Add(b.band(f, -1, -1, -side, side), m.Paved(f))
	for _, s := range []int{-1, 1} {
		m.Add(b.band(f, 0, 0, s*(b.Half+1), s*side), dressed)
		m.Add(b.band(f, railHeight-2, railHeight-1, s*(b.Half+1), s*side), dressed)
		for i := range spans {
			u0, u1 := pier(i)+1, pier(i+1)-2
			for j, n := 1, (u1-u0)/4; j < n; j++ {
				u := u0 + j*(u1-u0)/n
				m.Add(f.Box(u, u+1, s*(b.Half+2), s*side, b.deck(u), b.deck(u)+railHeight-2), csg.Plain(Trim))
			}
		}
		for i := range spans + 1 {
			post := f.Move(pier(i), s*side, b.deck(pier(i)))
			if i > 0 && i < spans {
				m.Buttress(f.Move(pier(i), s*side, b.base()).Turn(s*90), pierHalf-2, 8, b.deck(pier(i))-b.base()-2, 0)
			}
			m.Add(post.Box(-2, 2, -2, 2, -4, railHeight), stone)
			m.Add(post.Box(-3, 3, -3, 3, railHeight+1, railHeight+2), dressed)
			posts = append(posts, post.At(0, 0, railHeight+3))
		}
	}
	return posts
}
