package world

// InteriorKind is what becomes of light inside a material.
type InteriorKind uint8

// The kinds of interior. Their numbers are stored in projects.
const (
	NoInterior InteriorKind = iota
	Absorbing               // light takes on the material's colour with the distance that it goes
	Cloud                   // it is scattered, and tinted each time
	Luminous                // it gives way to the material's own glow
	Subsurface              // it wanders a little way under the surface, and comes out nearby
)

// InteriorNames names each kind, as scripts spell it.
var InteriorNames = [...]string{"plain", "absorbing", "cloud", "luminous", "subsurface"}

// An Interior is what light meets inside a material. The zero Interior is nothing.
type Interior struct {
	Kind InteriorKind
	// Density is the rate for each voxel. Its inverse is the mean way between two scatterings, or the way that tints light once.
	Density float32
	Forward float32 // the mean cosine by which a cloud turns light: 1 is straight on, and -1 straight back
}

// The limits of an interior. A denser one would look like a surface, and take far longer to trace.
const (
	MaxDensity = 4
	MaxForward = 0.9
)

// UsualDensity makes a cloud that hides most of what is ten voxels inside it.
const UsualDensity = 0.2

// Clamped returns the interior within its limits, or none if it would do nothing.
func (i Interior) Clamped() Interior {
	if i.Kind == NoInterior || i.Kind > Subsurface || !(i.Density > 0) {
		return Interior{}
	}
	i.Density = min(i.Density, MaxDensity)
	if i.Kind != Cloud || i.Forward != i.Forward {
		i.Forward = 0
	}
	i.Forward = min(max(i.Forward, -MaxForward), MaxForward)
	return i
}

// Inside returns the interior that is drawn. A material of the kind [Media] that has none is a cloud.
func (m Material) Inside() Interior {
	if inside := m.Interior.Clamped(); inside.Kind != NoInterior || m.Kind != Media {
		return inside
	}
	return Interior{Kind: Cloud, Density: UsualDensity}
}

// Vapour reports whether the material is an interior with no surface, as a cloud or smoke is.
func (m Material) Vapour() bool {
	kind := m.Inside().Kind
	return kind != NoInterior && kind != Subsurface && (m.Kind == Media || m.Transparency <= 0)
}

// Clear reports whether a ray may pass through the material.
func (m Material) Clear() bool {
	return m.Vapour() || m.Transparency > 0 && m.Inside().Kind != Subsurface
}

// FittingKind returns the .vox family that shows most of the material's values.
func (m Material) FittingKind() MaterialKind {
	switch {
	case m.Emission > 0:
		return Emit
	case m.Transparency > 0 && m.Metal > 0:
		return Blend
	case m.Transparency > 0:
		return Glass
	case m.Interior.Kind != NoInterior:
		return Media
	case m.Metal > 0:
		return Metal
	}
	return Diffuse
}
