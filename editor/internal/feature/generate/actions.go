package generate

import (
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/shell"
	"karst/procgen"
)

func (e *generate) generatorActions() (list []shell.Action) {
	for _, info := range procgen.Generators() {
		list = append(list, shell.Action{
			ID: "generator.add." + info.Name, Title: "New generator: " + info.Title,
			Help: "A layer under your hand edits. It fills the selection's box, if there is one. Otherwise land goes over caves, and caves under land.", Run: func() { e.addGenerator(info) },
		})
	}
	unlocked := func() bool { l, _, ok := e.shownLayer(); return ok && !l.Locked }
	list = slices.Concat(list, e.poseActions(unlocked), e.pinActions())
	return append(list,
		shell.Action{ID: "generator.reroll", Title: "Reroll the generator", Keys: shell.Keys("Ctrl+R"), Icon: icons.PlacesCasino,
			Help: "Try another seed. Hand edits stay.", Enabled: unlocked, Run: e.reroll},
		shell.Action{ID: "generator.bake", Title: "Bake the generator", Enabled: unlocked,
			Help: "Turn it into plain voxels: within the selection's box, or else its own box, or else the home region.",
			Run: func() {
				l, _, _ := e.shownLayer()
				e.Selection.ChooseLayer(l.ID)
				e.Actions.Do("layer.bake")
			}},
	)
}
