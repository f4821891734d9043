package shell

import (
	"slices"
	"strings"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
)

// A Dialog is a question that waits in a queue until it is answered.
type Dialog struct {
	Title, Message string
	Width          float32 // units; zero suits a short question
	Body           func()
	Answers        []Answer
	Blocked        func() bool       // the primary answer cannot be given yet
	Notice         func() kit.Notice // what must stay in sight of the answers
	Lasting        bool              // it is about no one document, so it stays when another is opened
}

// An Answer is a button of a dialog, and what it does after closing it, which may be nil.
type Answer struct {
	kit.Choice
	Do func()
}

// Primary is the answer that Enter gives.
func Primary(label string, do func()) Answer {
	return Answer{kit.Choice{Label: label, Emphasis: kit.Primary}, do}
}

// Danger is an answer that loses something.
func Danger(label string, do func()) Answer {
	return Answer{kit.Choice{Label: label, Emphasis: kit.Danger}, do}
}

// Plain is an answer that no key gives.
func Plain(label string, do func()) Answer { return Answer{kit.Choice{Label: label}, do} }

// Dismiss is the answer that Esc gives.
func Dismiss(label string, do func()) Answer {
	return Answer{kit.Choice{Label: label, Cancels: true}, do}
}

// Acknowledge is the answer to news, which both Enter and Esc give.
func Acknowledge() Answer {
	return Answer{Choice: kit.Choice{Label: "OK", Emphasis: kit.Primary, Cancels: true}}
}

// Dialogs is the queue of questions.
type Dialogs struct {
	queue     []*Dialog
	host      Host
	jobs      *Jobs
	notices   *Notices
	interrupt func()
}

// NewDialogs returns an empty queue. interrupt ends what the user's hand is doing, before a question takes the mouse.
func NewDialogs(host Host, jobs *Jobs, notices *Notices, interrupt func()) *Dialogs {
	return &Dialogs{host: host, jobs: jobs, notices: notices, interrupt: interrupt}
}

// Ask puts a question at the end of the queue.
func (s *Dialogs) Ask(d *Dialog) {
	s.interrupt()
	s.queue = append(s.queue, d)
}

// Tell shows news that is too long, or matters too much, for a toast.
func (s *Dialogs) Tell(title string, sentences ...string) {
	const most = 8
	if len(sentences) > most {
		sentences = append(sentences[:most:most], "And "+words.Counted(len(sentences)-most, "more note")+".")
	}
	s.Ask(&Dialog{Title: title, Message: strings.Join(sentences, "\n\n"), Width: 480, Answers: []Answer{Acknowledge()}, Lasting: true})
}

// AskFile shows the system's file dialog, and passes on a path if one is chosen.
func (s *Dialogs) AskFile(q FileQuestion, chosen func(path string)) {
	s.interrupt()
	s.host.AskFile(q, func(path string, err error) {
		if !s.notices.Failed(err) && path != "" {
			chosen(path)
		}
	})
}

// All returns the questions that wait, the one on show first.
func (s *Dialogs) All() []*Dialog { return s.queue }

// Close takes a question away unanswered.
func (s *Dialogs) Close(d *Dialog) {
	s.queue = slices.DeleteFunc(s.queue, func(other *Dialog) bool { return other == d })
}

// CloseTransient takes away the questions that are not lasting. A file dialog that is answered late can open a document beneath them.
func (s *Dialogs) CloseTransient() {
	s.queue = slices.DeleteFunc(s.queue, func(d *Dialog) bool { return !d.Lasting })
}

// Give closes a dialog with one of its answers.
func (s *Dialogs) Give(d *Dialog, a Answer) {
	s.Close(d)
	if a.Do != nil {
		a.Do()
	}
}

// Blocked reports whether a dialog or a job keeps the user from the document.
func (s *Dialogs) Blocked() bool { return len(s.queue) > 0 || s.jobs.Modal() != nil }

// Show lays out the progress of a modal job, or else the first question.
func (s *Dialogs) Show() {
	if j := s.jobs.Modal(); j != nil {
		progress := kit.DialogDesc{
			Title: j.Label, Body: func() { kit.Progress(j.Progress(), kit.Fill) },
			Choices: []kit.Choice{{Label: "Cancel", Cancels: true, Disabled: j.Stopped || j.MustEnd}},
		}
		if kit.Dialog(progress) != kit.Undecided {
			j.Stop()
		}
		return
	}
	if len(s.queue) == 0 {
		return
	}
	d := s.queue[0]
	desc := kit.DialogDesc{Title: d.Title, Message: d.Message, Width: d.Width, Body: d.Body}
	if d.Notice != nil {
		desc.Notice = d.Notice()
	}
	for _, a := range d.Answers {
		a.Disabled = a.Emphasis == kit.Primary && d.Blocked != nil && d.Blocked()
		desc.Choices = append(desc.Choices, a.Choice)
	}
	if i := kit.Dialog(desc); i != kit.Undecided {
		s.Give(d, d.Answers[i])
	}
}
