// Package models is editing an object's model in place, and the commands that link, split and merge models.
package models

import (
	"slices"
	"time"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/scene"
)

// Models is the feature.
type Models struct {
	feature.Env
	objects *inspect.Objects
	focus   focus
	counted copyCount
}

// New returns the feature. It adds to the look of prefabs, so it is made after the feature that declares that.
func New(env feature.Env, objects *inspect.Objects) *Models {
	e := &Models{Env: env, objects: objects}
	e.Stage.StandIn = e.focus.standIn
	objects.Extend(scene.Prefab, func(l *inspect.Look) {
		rows := l.Rows
		l.Enter, l.Actions = "model.edit", slices.Concat([]string{"model.edit", "model.unique", "model.pivot"}, l.Actions)
		l.Rows = func(p scene.Placed) {
			if rows != nil {
				rows(p)
			}
			e.copiesRow(p)
		}
	})
	return e
}

// Feature returns its commands and hooks.
func (e *Models) Feature() feature.Feature {
	return feature.Feature{
		Actions: e.actions(), Overlay: e.banner, Preview: e.dim, Cancel: e.Leave,
		Reset: func() { e.focus.forget(); e.counted = copyCount{} },
		Tick:  func(time.Duration) { e.follow() },
	}
}
