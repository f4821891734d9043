package editor

import (
	"slices"
	"strings"

	"karst/editor/internal/kit"
)

// A dialog is a question that waits in a queue until it is answered.
type dialog struct {
	title, message string
	width          float32 // units; zero suits a short question
	body           func()
	notice         func() kit.Notice // what must stay in sight of the answers
	answers        []answer
	blocked        func() bool // the primary answer cannot be given yet
}

// An answer is a button of a dialog, and what it does after closing it.
type answer struct {
	kit.Choice
	do func()
}

func primary(label string, do func()) answer {
	return answer{kit.Choice{Label: label, Emphasis: kit.Primary}, do}
}

func danger(label string, do func()) answer {
	return answer{kit.Choice{Label: label, Emphasis: kit.Danger}, do}
}

func plain(label string, do func()) answer { return answer{kit.Choice{Label: label}, do} }

// dismiss is the answer that Esc gives.
func dismiss(label string, do func()) answer {
	return answer{kit.Choice{Label: label, Cancels: true}, do}
}

// acknowledge is the answer to news, which both Enter and Esc give.
func acknowledge() answer {
	return answer{Choice: kit.Choice{Label: "OK", Emphasis: kit.Primary, Cancels: true}}
}

func (e *Editor) ask(d *dialog) {
	e.tool.finish()
	e.dialogs = append(e.dialogs, d)
}

// tell shows news that is too long, or matters too much, for a toast.
func (e *Editor) tell(title string, sentences ...string) {
	const most = 8
	if len(sentences) > most {
		sentences = append(sentences[:most:most], "And "+counted(len(sentences)-most, "more note")+".")
	}
	e.ask(&dialog{title: title, message: strings.Join(sentences, "\n\n"), width: 480, answers: []answer{acknowledge()}})
}

func (e *Editor) closeDialog(d *dialog) {
	e.dialogs = slices.DeleteFunc(e.dialogs, func(other *dialog) bool { return other == d })
}

// blocked reports whether a dialog or a job keeps the user from the world.
func (e *Editor) blocked() bool { return len(e.dialogs) > 0 || e.modalJob() != nil }

func (e *Editor) showDialog() {
	if j := e.modalJob(); j != nil {
		progress := kit.DialogDesc{
			Title: j.label, Body: func() { kit.Progress(j.done(), kit.Fill) },
			Choices: []kit.Choice{{Label: "Cancel", Cancels: true, Disabled: j.stopped || j.mustEnd}},
		}
		if kit.Dialog(progress) != kit.Undecided {
			j.stop()
		}
		return
	}
	if len(e.dialogs) == 0 {
		return
	}
	d := e.dialogs[0]
	desc := kit.DialogDesc{Title: d.title, Message: d.message, Width: d.width, Body: d.body}
	if d.notice != nil {
		desc.Notice = d.notice()
	}
	for _, a := range d.answers {
		a.Disabled = a.Emphasis == kit.Primary && d.blocked != nil && d.blocked()
		desc.Choices = append(desc.Choices, a.Choice)
	}
	if i := kit.Dialog(desc); i != kit.Undecided {
		if e.closeDialog(d); d.answers[i].do != nil {
			d.answers[i].do()
		}
	}
}

// askFile shows the system's file dialog, and passes on a path if one is chosen.
func (e *Editor) askFile(q FileQuestion, chosen func(path string)) {
	e.tool.finish()
	e.host.AskFile(q, func(path string, err error) {
		if !e.failed(err) && path != "" {
			chosen(path)
		}
	})
}
