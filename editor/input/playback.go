package input

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"karst/internal/textfile"
)

// Limits of a playback file.
const (
	maxPlaybackBytes  = 4 << 20
	maxPlaybackFrames = 100_000
)

// dragSteps is how many moves a drag makes unless it says.
const dragSteps = 8

// A Frame is the events that the editor gets before drawing once.
type Frame struct {
	Line   int // of the command, from 1
	Events []Event
}

// ParsePlayback reads a playback file, as docs/playback.md describes it. Errors name the line.
func ParsePlayback(r io.Reader) ([]Frame, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxPlaybackBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxPlaybackBytes {
		return nil, fmt.Errorf("a playback file holds at most %d MiB", maxPlaybackBytes>>20)
	}
	var p player
	for line := range strings.SplitSeq(textfile.Decode(data), "\n") {
		p.line++
		if err := p.play(strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, err)
		}
		if len(p.frames) > maxPlaybackFrames {
			return nil, fmt.Errorf("line %d: the playback is longer than %d frames", p.line, maxPlaybackFrames)
		}
	}
	return p.frames, nil
}

// player follows the pointer and the modifiers, which every event carries.
type player struct {
	frames []Frame
	line   int
	x, y   float32
	mods   Mods
}

func (p *player) play(line string) error {
	if line == "" || line[0] == '#' {
		return nil
	}
	if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
		return errors.New("this is not UTF-8 text; save the file as UTF-8")
	}
	command, rest := line, ""
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		command, rest = line[:i], strings.TrimSpace(line[i:])
	}
	args, _, _ := strings.Cut(rest, "#")
	args = strings.TrimSpace(args)
	switch command = strings.ToLower(command); command {
	case "move":
		return p.moveCommand(args)
	case "down", "up":
		return p.holdCommand(args, command == "down")
	case "click":
		return p.clickCommand(args)
	case "drag":
		return p.dragCommand(args)
	case "wheel":
		return p.wheelCommand(args)
	case "key":
		return p.keyCommand(args)
	case "type", "drop":
		return p.textCommand(command, rest)
	case "pad":
		return p.padCommand(args)
	case "wait":
		return p.waitCommand(args)
	}
	return fmt.Errorf("%.40q is not a command; use move, down, up, click, drag, wheel, key, type, drop, pad or wait", command)
}

func (p *player) frame() { p.frames = append(p.frames, Frame{Line: p.line}) }

// add puts an event in the current frame.
func (p *player) add(e Event) {
	e.X, e.Y, e.Mods = p.x, p.y, p.mods
	last := &p.frames[len(p.frames)-1]
	last.Events = append(last.Events, e)
}

func (p *player) move(x, y float32) {
	p.x, p.y = x, y
	p.frame()
	p.add(Event{Kind: MouseMove})
}

// set gives the event of a key or a button going down or up. With a key of zero it is the button.
func (p *player) set(key Key, button Button, down bool) {
	switch {
	case key == 0 && down:
		p.add(Event{Kind: MouseDown, Button: button})
	case key == 0:
		p.add(Event{Kind: MouseUp, Button: button})
	case down:
		p.mods |= key.Mod()
		p.add(Event{Kind: KeyDown, Key: key, Physical: key})
	default:
		p.mods &^= key.Mod()
		p.add(Event{Kind: KeyUp, Key: key, Physical: key})
	}
}

// A chord is a key, or else a button, with modifiers.
type chord struct {
	Shortcut
	button Button
}

// press takes a frame to press a chord, and gives the chord to release, without modifiers that were already held.
func (p *player) press(c chord) chord {
	c.Mods &^= p.mods
	p.frame()
	for _, k := range c.Mods.keys() {
		p.set(k, 0, true)
	}
	p.set(c.Key, c.button, true)
	return c
}

func (p *player) release(c chord) {
	p.frame()
	p.set(c.Key, c.button, false)
	for _, k := range c.Mods.keys() {
		p.set(k, 0, false)
	}
}

// parseButton reads "right" or "Shift+left". Modifiers alone, or nothing, mean the left button.
func parseButton(text string) (chord, error) {
	mods, last, err := cutMods(text)
	if err != nil || text == "" {
		return chord{}, err
	}
	if key, _ := parseKey(last); key.Mod() != 0 {
		return chord{Shortcut: Shortcut{Mods: mods | key.Mod()}}, nil
	}
	button := slices.Index([]string{Left: "left", Right: "right", Middle: "middle"}, strings.ToLower(strings.TrimSpace(last)))
	if button < 0 {
		return chord{}, fmt.Errorf("%.40q is not a mouse button; use left, right or middle", last)
	}
	return chord{Shortcut{Mods: mods}, Button(button)}, nil
}

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// numbersAndWords parts the arguments, which spaces or commas separate.
func numbersAndWords(args string) (numbers []float32, words string, err error) {
	const largest = 1e6 // beyond any screen, and exact in a float32
	for _, field := range strings.Fields(strings.NewReplacer(",", " ", "\u2212", "-").Replace(args)) {
		if !decimal.MatchString(field) {
			words = strings.TrimSpace(words + " " + field)
			continue
		}
		n, err := strconv.ParseFloat(field, 32)
		if err != nil || math.Abs(n) > largest {
			return nil, "", fmt.Errorf("%.40s is too large", field)
		}
		numbers = append(numbers, float32(n))
	}
	return numbers, words, nil
}

// arguments reads a command's numbers, of which there must be one of the given counts, and its button, if it takes one.
func arguments(args, usage string, counts ...int) ([]float32, chord, error) {
	numbers, words, err := numbersAndWords(args)
	if err != nil {
		return nil, chord{}, err
	}
	if !slices.Contains(counts, len(numbers)) || words != "" && !strings.Contains(usage, "BUTTON") {
		return nil, chord{}, fmt.Errorf("expected %q, but the arguments are %.60q", usage, args)
	}
	button, err := parseButton(words)
	return numbers, button, err
}

// frameCount reads an optional last number as a count of frames.
func frameCount(optional []float32, otherwise, least int) (int, error) {
	if len(optional) == 0 {
		return otherwise, nil
	}
	n := int(optional[0])
	if float32(n) != optional[0] || n < least || n > maxPlaybackFrames {
		return 0, fmt.Errorf("%v is not a whole number of frames from %d to %d", optional[0], least, maxPlaybackFrames)
	}
	return n, nil
}

func (p *player) moveCommand(args string) error {
	n, _, err := arguments(args, "move X Y", 2)
	if err == nil {
		p.move(n[0], n[1])
	}
	return err
}

func (p *player) holdCommand(args string, down bool) error {
	c, notButton := parseButton(args)
	// "down Shift" holds the key, but "down left" the button rather than the arrow.
	if s, notKey := ParseShortcut(args); notKey == nil && (notButton != nil || s.Key.Mod() != 0) {
		c = chord{Shortcut: s}
	} else if notButton != nil {
		return fmt.Errorf("expected left, right, middle or a key: %w", notKey)
	}
	if down {
		p.press(c)
	} else {
		p.release(c)
	}
	return nil
}

func (p *player) clickCommand(args string) error {
	n, button, err := arguments(args, "click [X Y] [BUTTON]", 0, 2)
	if err != nil {
		return err
	}
	if len(n) == 2 {
		p.move(n[0], n[1])
	}
	p.release(p.press(button))
	return nil
}

func (p *player) dragCommand(args string) error {
	n, button, err := arguments(args, "drag X0 Y0 X1 Y1 [BUTTON] [STEPS]", 4, 5)
	if err != nil {
		return err
	}
	steps, err := frameCount(n[4:], dragSteps, 1)
	if err != nil {
		return err
	}
	p.move(n[0], n[1])
	held := p.press(button)
	for i := 1; i <= steps; i++ {
		left := float32(steps-i) / float32(steps)
		p.move(n[2]+(n[0]-n[2])*left, n[3]+(n[1]-n[3])*left)
	}
	p.release(held)
	return nil
}

func (p *player) wheelCommand(args string) error {
	n, _, err := arguments(args, "wheel NOTCHES", 1)
	if err == nil {
		p.frame()
		p.add(Event{Kind: Wheel, WheelY: n[0]})
	}
	return err
}

func (p *player) keyCommand(args string) error {
	s, err := ParseShortcut(args)
	if err != nil {
		return err
	}
	if s.Key == 0 {
		return errors.New(`expected a key, as in "key Ctrl+Z"`)
	}
	p.release(p.press(chord{Shortcut: s}))
	return nil
}

func (p *player) textCommand(command, text string) error {
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		text = text[1 : len(text)-1] // no escapes, so that Windows paths stay whole
	}
	if text == "" {
		return fmt.Errorf("expected something to %s", command)
	}
	p.frame()
	if command == "drop" {
		p.add(Event{Kind: Drop, Paths: []string{text}})
	} else {
		p.add(Event{Kind: Text, Text: text})
	}
	return nil
}

func (p *player) waitCommand(args string) error {
	n, _, err := arguments(args, "wait [FRAMES]", 0, 1)
	if err != nil {
		return err
	}
	frames, err := frameCount(n, 1, 0)
	for range frames {
		p.frame()
	}
	return err
}
