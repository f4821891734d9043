package acoustics

import "karst/world"

// A manner is how a material meets sound.
type manner uint8

const (
	open   manner = iota // it is the medium, or vapour in it
	porous               // sound goes on through it, and pays each time that it enters, as with leaves or a curtain
	wall
)

// A surface is a material, as sound meets it.
type surface struct {
	manner
	liquid              bool
	absorbed, scattered Bands
	density             float64 // kilograms a cubic metre
}

// densities are of things as they are built in voxels. A voxel is far thicker than a pane, a plank or a sheet, so those count as mostly hollow.
var densities = [len(world.SubstanceNames)]float64{
	world.OfGlass: 150, world.OfGrass: 30, world.OfDirt: 1600, world.OfRock: 2500, world.OfWood: 150, world.OfConcrete: 2300, world.OfBrick: 1900,
	world.OfPlaster: 250, world.OfWeakMetal: 200, world.OfHeavyMetal: 7800, world.OfPlastic: 80, world.OfHardMetal: 1600, world.OfHardMasonry: 2400,
}

// drownedAbsorption is the least that a solid absorbs under water, whose impedance is so near its own that about half of a sound goes in.
const drownedAbsorption = 0.5

func (s *Space) surface(id world.MaterialID) *surface {
	known := &s.surfaces[min(int(id), len(s.surfaces)-1)]
	if *known == nil {
		*known = s.newSurface(id)
	}
	return *known
}

func (s *Space) newSurface(id world.MaterialID) *surface {
	m := s.view.World.Materials.At(id)
	sound := m.Sounds()
	f := &surface{manner: wall, liquid: m.Liquid() && !m.Current.Falling}
	gas := id == world.Air || m.Vapour() && !m.Sound.Own
	switch {
	case gas && s.submerged:
		sound = world.Material{Traits: world.Water}.Sounds() // it is the same surface from beneath
	case gas, f.liquid && s.submerged:
		f.manner = open
	case f.liquid:
	case !m.Collides() || m.Vapour() || m.MadeOf() == world.Unphysical:
		f.manner = porous
	default:
		f.density = densities[m.MadeOf()]
	}
	for band := range f.absorbed {
		f.absorbed[band], f.scattered[band] = float64(sound.Absorption[band]), float64(sound.Scattering[band])
		if s.Absorption != nil {
			f.absorbed[band] = *s.Absorption
		} else if s.submerged && f.density > 0 {
			f.absorbed[band] = max(f.absorbed[band], drownedAbsorption)
		}
	}
	return f
}
