package water

import (
	"karst/editor/internal/stage"
	"karst/scene/property"
)

func (t *springTool) Settings() stage.Settings {
	return stage.Settings{Tool: "spring"}.With(&t.next, "water")
}

func (t *springTool) Adjust(values property.Values) error {
	stage.AdjustObject(&t.next, values)
	return nil
}
