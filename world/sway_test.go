package world

import "testing"

func TestAMaterialSwaysByWhatItIs(t *testing.T) {
	named := func(name string) Material { return Plain(name, 90, 140, 60) }
	chosen := func(m Material, s Sway) Material {
		m.Sway = s
		return m
	}
	for m, want := range map[Material]Sway{
		named("Turf").With(Grass):                      AsStalk,
		named("Grass reed").With(Leaves):               AsLeaves,
		named("Reed").With(Blocky | Passable):          AsStalk,
		named("Gorse").With(Passable):                  AsStalk,
		named("Crimson cloth"):                         AsCloth,
		named("BANNERS"):                               AsCloth,
		named("Flag pole"):                             NoSway,
		named("Curtain wall"):                          NoSway,
		named("Leaf litter"):                           NoSway,
		named("Bark oak"):                              NoSway,
		named("Moss"):                                  NoSway,
		chosen(named("Palette 7"), AsCloth):            AsCloth,
		chosen(named("Oak").With(Leaves), NoSway):      NoSway,
		chosen(Glowing("Fern", 9, 99, 9, 2), AsLeaves): NoSway,
	} {
		if got := m.Sways(); got != want {
			t.Errorf("%s sways as %s, want %s", m.Name, SwayNames[got], SwayNames[want])
		}
	}
}
