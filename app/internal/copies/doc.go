// Package copies tests and measures linked copies from end to end: stamping, the gestures that change them, and projects.
package copies
