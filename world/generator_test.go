package world

import "testing"

type onlySpec struct {
	Generator
	seed int64
}

func (g onlySpec) Spec() GeneratorSpec { return GeneratorSpec{Seed: g.seed} }

func TestRememberedFingerprintsAreTheSpecs(t *testing.T) {
	for i := range int64(200) {
		if g := (onlySpec{seed: i * i % 23}); generatorFingerprint(g) != g.Spec().Fingerprint() {
			t.Fatalf("seed %d has another generator's fingerprint", g.seed)
		}
	}
}
