package model

import (
	"math"
	"slices"
)

// AddPolygon adds the triangles of a polygon, which may be concave. It reorders the corners.
func (m *Model) AddPolygon(corners []Corner, surface uint16) error {
	if len(corners) > 3 {
		var err error
		if corners, err = m.clipEars(corners, surface); err != nil {
			return err
		}
	}
	for i := 2; i < len(corners); i++ {
		if err := m.Add(corners[0], corners[i-1], corners[i], surface); err != nil {
			return err
		}
	}
	return nil
}

// turning returns a function that is positive where three points turn the way that a polygon does.
func turning(corners []Corner) func(a, b, c *Corner) float64 {
	about := func(w int, a, b, c *Corner) float64 {
		u, v := (w+1)%3, (w+2)%3
		return (b.At[u]-a.At[u])*(c.At[v]-a.At[v]) - (b.At[v]-a.At[v])*(c.At[u]-a.At[u])
	}
	var normal [3]float64
	facing := 0
	for w := range normal {
		for i := 2; i < len(corners); i++ {
			normal[w] += about(w, &corners[0], &corners[i-1], &corners[i])
		}
		if math.Abs(normal[w]) > math.Abs(normal[facing]) {
			facing = w
		}
	}
	sign := math.Copysign(1, normal[facing])
	return func(a, b, c *Corner) float64 { return sign * about(facing, a, b, c) }
}

// clipEars adds triangles until what is left, which it returns, is convex or has no ear.
func (m *Model) clipEars(corners []Corner, surface uint16) ([]Corner, error) {
	turn := turning(corners)
	at := func(i int) *Corner { return &corners[(i+len(corners))%len(corners)] }
	convex := true
	for i := range corners {
		convex = convex && turn(at(i-1), at(i), at(i+1)) >= 0
	}
	for i, tried := 0, 0; !convex && len(corners) > 3 && tried < len(corners); i %= len(corners) {
		if m.effort += int64(len(corners)); m.effort > m.Limits.Effort {
			m.Note("Concave polygons have too many corners to cut up exactly, so some are filled in as if convex.")
			break
		}
		a, b, c := at(i-1), at(i), at(i+1)
		blocked := turn(a, b, c) < 0
		for j := 0; j < len(corners) && !blocked; j++ {
			p := &corners[j]
			blocked = p.At != a.At && p.At != b.At && p.At != c.At && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		}
		if blocked {
			i, tried = i+1, tried+1
			continue
		}
		if err := m.Add(*a, *b, *c, surface); err != nil {
			return nil, err
		}
		corners, tried = slices.Delete(corners, i, i+1), 0
	}
	return corners, nil
}
