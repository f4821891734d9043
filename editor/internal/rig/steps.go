package rig

import "karst/scene"

// OneStep plays a script that must make one step, with a label, and returns the document after it.
func (r *Rig) OneStep(label, format string, args ...any) *scene.Document {
	r.T.Helper()
	before := r.Steps()
	r.Play(format, args...)
	if got := r.Doc.History.Steps()[r.Steps()].Label; r.Steps() != before+1 || got != label {
		r.T.Fatalf("%d steps, the last %q; want one, %q", r.Steps()-before, got, label)
	}
	return r.Doc.Current()
}
