package editor

func (e *Editor) viewPanel() {}
