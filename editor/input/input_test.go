package input

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestEveryShortcutRoundTrips(t *testing.T) {
	for key := range keyNames {
		for mods := range Super << 1 {
			want := Shortcut{mods, key}
			if got, err := ParseShortcut(want.String()); got != want || err != nil {
				t.Fatalf("%q read back as %v, %v", want, got, err)
			}
		}
	}
}

func TestShortcutSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"shift + CONTROL + z": "Ctrl+Shift+Z", "page up": "PageUp", "escape": "Esc", "Alt+[": "Alt+[", "f12": "F12", " ": "",
	} {
		if got, err := ParseShortcut(text); got.String() != want || err != nil {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
	for _, text := range []string{"Ctrl+", "Z+Ctrl", "Crtl+Z", "F13", "+"} {
		if got, err := ParseShortcut(text); err == nil {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

// outline writes frames compactly, with "|" between them.
func outline(frames []Frame) string {
	var parts []string
	for _, f := range frames {
		var events []string
		for _, e := range f.Events {
			events = append(events, map[Kind]string{
				MouseMove: fmt.Sprintf("%g,%g", e.X, e.Y),
				MouseDown: fmt.Sprintf("v%s%d", e.Shortcut(), e.Button), MouseUp: fmt.Sprintf("^%s%d", e.Shortcut(), e.Button),
				KeyDown: "v" + e.Shortcut().String(), KeyUp: "^" + e.Key.String(),
				Wheel: fmt.Sprint("wheel", e.WheelY), Text: "<" + e.Text + ">", Drop: fmt.Sprint(e.Paths),
			}[e.Kind])
		}
		parts = append(parts, strings.Join(events, " "))
	}
	return strings.Join(parts, "|")
}

func TestCommands(t *testing.T) {
	for script, want := range map[string]string{
		"move 3 4.5 # a comment\n\n# another": "3,4.5",
		"CLICK 1,2 Right":                     "1,2|v1|^1",
		"click Alt":                           "vAlt+Alt vAlt+0|^Alt+0 ^Alt",
		"drag 0 0 10 20 middle 2":             "0,0|v2|5,10|10,20|^2",
		"down\nup left":                       "v0|^0",
		"down W\nwait 2\nup w":                "vW|||^W",
		"down Shift\nkey Shift+Z\nclick":      "vShift+Shift|vShift+Z|^Z|vShift+0|^Shift+0",
		"key Ctrl+Z\nkey ,":                   "vCtrl+Ctrl vCtrl+Z|^Z ^Ctrl|v,|^,",
		"wheel -2":                            "wheel-2",
		"type #1 é\ntype \" a \"":             "<#1 é>|< a >",
		`drop "C:\new caves\a.vox"`:           `[C:\new caves\a.vox]`,
	} {
		frames, err := ParsePlayback(strings.NewReader(script))
		if got := outline(frames); got != want || err != nil {
			t.Errorf("%q\n got %s, %v\nwant %s", script, got, err, want)
		}
	}
}

func TestMistakesNameTheLine(t *testing.T) {
	for line, want := range map[string]string{
		"jump": "not a command", "move 1": "move X Y", "move NaN 2": "move X Y", "move 1e99 2": "too large",
		"click 1 2 top": "not a mouse button", "down Q1": "or a key", "key": "expected a key", "key Ctrl+Foo": "Foo",
		"wait 1.5": "whole number", "wait 2s": "FRAMES", "wait 100000": "longer than", "drag 0 0 1 1 0": "from 1",
		"drop": "something to drop", "type caf\xe9": "UTF-8",
	} {
		_, err := ParsePlayback(strings.NewReader("wait\r\n\r\n" + line))
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", line, err, want)
		}
	}
}

func TestFilesAsOtherSystemsSaveThem(t *testing.T) {
	const script = "click 1 2\ntype é\nwait\n"
	want, _ := ParsePlayback(strings.NewReader(script))
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + script)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, variant := range []string{
		"\ufeff" + strings.ReplaceAll(script, "\n", "\r\n"), strings.ReplaceAll(script, "\n", "\r"),
		strings.ReplaceAll(script, " ", "\t\u00a0"), string(wide),
	} {
		if got, err := ParsePlayback(strings.NewReader(variant)); err != nil || len(got) != 5 || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %s, %v", variant, outline(got), err)
		}
	}
}
