package kit

import "golang.org/x/exp/shiny/materialdesign/icons"

// PlayRow has a button that sets something going in the viewport, or pauses it, and reports whether it was pressed.
func PlayRow(label string, playing bool, tip Tip) bool {
	icon := Icon(icons.AVPlayArrow)
	if playing {
		label, icon = "Pause", icons.AVPause
	}
	Row("In the view")
	pressed := ButtonWith(label, icon, Secondary, Fill)
	Tooltip(tip)
	return pressed
}
