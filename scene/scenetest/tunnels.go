package scenetest

import (
	"math"
	"math/rand/v2"

	"karst/world"
)

// Point returns one of a tunnel.
func Point(x, y, z, radius float64) world.TunnelPoint {
	return world.TunnelPoint{At: [3]float64{x, y, z}, Radius: radius}
}

// RandomPoint returns one within 50 voxels of the origin, with a radius from 3 to 33.
func RandomPoint(r *rand.Rand) world.TunnelPoint {
	return Point(r.Float64()*100-50, r.Float64()*100-50, r.Float64()*40-20, 3+r.Float64()*r.Float64()*30)
}

// RandomTunnel returns one through up to four random points.
func RandomTunnel(r *rand.Rand) world.Tunnel {
	t := world.Tunnel{Profile: world.Profile(r.IntN(4)), Roughness: r.Float64(), Seed: r.Int64() >> 10}
	for range 1 + r.IntN(4) {
		t.Points = append(t.Points, RandomPoint(r))
	}
	return t
}

// Winding returns a tunnel 100 m long, with a point every 10 m.
func Winding(profile world.Profile, radius float64) world.Tunnel {
	t := world.Tunnel{Profile: profile, Roughness: 0.6, Seed: 1}
	for i := range 11 {
		t.Points = append(t.Points, Point(float64(i)*92, 45*math.Sin(float64(i)*1.3), 22*math.Sin(float64(i)*0.9), radius))
	}
	return t
}
