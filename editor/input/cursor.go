package input

// Cursor is a shape for the pointer, which the editor asks of its window.
type Cursor uint8

// The shapes.
const (
	CursorArrow Cursor = iota
	CursorText
	CursorCrosshair
	CursorHand
	CursorResizeX
	CursorResizeY
	CursorHidden
	// CursorCaptured hides the pointer and frees it from the screen's edges, for mouse look.
	// It comes back where it was.
	CursorCaptured
)
