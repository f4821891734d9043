package shell

import (
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
)

// Notices is the news that shows for a moment over the picture.
type Notices struct {
	kit *kit.Context
	// Last is the text of the newest.
	Last string
}

// NewNotices shows them in a context.
func NewNotices(k *kit.Context) *Notices { return &Notices{kit: k} }

// Toast shows a sentence or two.
func (n *Notices) Toast(tone kit.Tone, text string) {
	n.Last = text
	n.kit.Toast(tone, text)
}

// Failed shows an error, if there is one, and reports whether there was.
func (n *Notices) Failed(err error) bool {
	if err != nil {
		n.Toast(kit.Failure, words.Sentence(err.Error()))
	}
	return err != nil
}

// Toggle flips a switch, and says how it now stands.
func (n *Notices) Toggle(name string, on *bool) {
	*on = !*on
	if *on {
		n.Toast(kit.Info, name+" on")
	} else {
		n.Toast(kit.Info, name+" off")
	}
}
