package world

// SoundBands are the middles of the three bands in which sound is followed, in hertz. Each is two octaves wide. It must not be changed.
var SoundBands = [3]float64{250, 1000, 4000}

// Sound is what a material does to the sound that meets it, in each of [SoundBands]. The zero Sound leaves that to its substance.
type Sound struct {
	Own        bool       // the rest was chosen
	Absorption [3]float32 // the share of the energy that does not come back
	Scattering [3]float32 // the share of what comes back that goes in any direction, and not as from a mirror
}

// Clamped returns the sound with every share from 0 to 1, or the zero Sound if it was not chosen.
func (s Sound) Clamped() Sound {
	if !s.Own {
		return Sound{}
	}
	for band := range SoundBands {
		for _, share := range []*float32{&s.Absorption[band], &s.Scattering[band]} {
			if *share = min(*share, 1); !(*share > 0) {
				*share = 0
			}
		}
	}
	return s
}

func usualSound(absorption, scattering [3]float32) Sound {
	return Sound{Absorption: absorption, Scattering: scattering}
}

// How surfaces scatter, by the relief that is too fine for voxels.
var (
	polished = [3]float32{0.05, 0.05, 0.1}
	jointed  = [3]float32{0.1, 0.2, 0.35}
	rugged   = [3]float32{0.25, 0.45, 0.7}
)

// substanceSounds has round figures. Rock lies between dressed limestone, which absorbs 0.02 to 0.05, and the 0.13 to 0.24 that games give to broken rock.
var substanceSounds = [len(SubstanceNames)]Sound{
	OfGlass:       usualSound([3]float32{0.08, 0.03, 0.02}, polished),
	OfGrass:       usualSound([3]float32{0.25, 0.6, 0.8}, rugged),
	OfDirt:        usualSound([3]float32{0.2, 0.4, 0.55}, rugged),
	OfRock:        usualSound([3]float32{0.06, 0.07, 0.09}, rugged),
	OfWood:        usualSound([3]float32{0.15, 0.09, 0.08}, jointed),
	OfConcrete:    usualSound([3]float32{0.02, 0.03, 0.05}, jointed),
	OfBrick:       usualSound([3]float32{0.03, 0.04, 0.07}, jointed),
	OfPlaster:     usualSound([3]float32{0.08, 0.05, 0.05}, polished),
	OfWeakMetal:   usualSound([3]float32{0.15, 0.06, 0.05}, polished),
	OfHeavyMetal:  usualSound([3]float32{0.02, 0.02, 0.03}, polished),
	OfPlastic:     usualSound([3]float32{0.1, 0.06, 0.05}, polished),
	OfHardMetal:   usualSound([3]float32{0.03, 0.02, 0.03}, polished),
	OfHardMasonry: usualSound([3]float32{0.02, 0.03, 0.04}, jointed),
	Unphysical:    {},
}

var (
	waterSound   = usualSound([3]float32{0.01, 0.01, 0.02}, polished)
	foliageSound = usualSound([3]float32{0.03, 0.08, 0.2}, jointed) // each time that sound enters it
)

// Sounds returns what the material does to sound: what was chosen, or else what is usual for water, for foliage or for its substance.
func (m Material) Sounds() Sound {
	switch {
	case m.Sound.Own:
		return m.Sound.Clamped()
	case m.Liquid():
		return waterSound
	case m.Vapour():
		return Sound{}
	case m.MadeOf() == OfGrass && !m.Collides():
		return foliageSound
	}
	return substanceSounds[m.MadeOf()]
}
