package editor

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/procgen"
)

func generatorActions() (list []action) {
	for i, info := range procgen.Generators() {
		list = append(list, action{
			id: "generator.add." + info.Name, title: "New generator: " + info.Title, menu: "Layer", group: i == 0,
			help: "A layer under your hand edits. It fills the selection's box, if there is one.", run: func(e *Editor) { e.addGenerator(info) },
		})
	}
	unlocked := func(e *Editor) bool { l, _, ok := e.generatorLayer(); return ok && !l.Locked }
	return append(list,
		action{id: "generator.reroll", title: "Reroll the generator", menu: "Layer", keys: keys("Ctrl+R"), icon: icons.PlacesCasino,
			help: "Try another seed. Hand edits stay.", enabled: unlocked, run: (*Editor).reroll},
		action{id: "generator.bake", title: "Bake the generator", menu: "Layer", enabled: unlocked,
			help: "Turn it into plain voxels: within the selection's box, or else its own box, or else the home region.",
			run: func(e *Editor) {
				l, _, _ := e.generatorLayer()
				e.chooseLayer(l.ID)
				e.bakeLayer()
			}},
	)
}
