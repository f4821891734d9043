package kit

import (
	"bytes"
	"slices"
	"time"
	"unicode"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/sfnt"

	"karst/internal/crash"
	"karst/internal/sysfont"
)

// fallback brings in the system's fonts for characters that the built-in ones lack, such as Chinese.
// Nothing is read until one has been drawn as a box, and then on another goroutine.
type fallback struct {
	cacheDir string
	sought   map[rune]bool
	found    chan []*sysfont.Face // nil unless a search is under way
	merged   []*sysfont.Face
}

// SeekingFonts reports whether some text may yet get the characters that it lacks.
func (c *Context) SeekingFonts() bool { return c.fallback.found != nil }

// seekFonts starts a search if this frame lacked any new character.
func (c *Context) seekFonts() {
	f := &c.fallback
	if f.found == nil {
		if runes := c.newlyLacking(); len(runes) > 0 {
			found, cacheDir := make(chan []*sysfont.Face, 1), f.cacheDir
			f.found = found
			crash.Go(func() { found <- sysfont.Find(runes, cacheDir) })
		}
	}
	if f.found != nil {
		c.wakeAfter(50 * time.Millisecond)
	}
}

// newlyLacking reads ImGui's own tables of glyphs, so that text counts however it was drawn.
func (c *Context) newlyLacking() (runes []rune) {
	notFound := []byte{0xfe, 0xff} // as a table of 16-bit indices marks it
	for f, font := range c.fonts {
		lookup := font.FontBaked(fontSizes[f] * c.scale).IndexLookup()
		table := unsafe.Slice((*byte)(unsafe.Pointer(lookup.Data)), 2*lookup.Size)
		for at := 0; ; at++ {
			next := bytes.Index(table[at:], notFound)
			if next < 0 {
				break
			}
			at += next
			if r := rune(at / 2); unicode.IsGraphic(r) && !c.fallback.sought[r] {
				c.fallback.sought[r], runes = true, append(runes, r)
			}
		}
	}
	return runes
}

// takeFonts merges what a search has found. It is for between frames.
func (c *Context) takeFonts() {
	f := &c.fallback
	select {
	case faces := <-f.found:
		f.found, c.framesOwed = nil, settleFrames
		for _, face := range faces {
			if !slices.Contains(f.merged, face) {
				f.merged = append(f.merged, face)
				c.mergeFont(face)
			}
		}
	default:
	}
}

func (c *Context) mergeFont(face *sysfont.Face) {
	atlas, config := c.io.Fonts(), newFontConfig()
	defer config.Destroy()
	config.SetMergeMode(true)
	config.SetFontNo(uint32(face.Index))
	for f, file := range fontFiles() {
		own, _ := sfnt.Parse(file) // it is built in
		config.SetDstFont(c.fonts[f])
		// ImGui sizes a font by its line, and the two must have the same em.
		size := fontSizes[f] * face.Line / sysfont.LineOf(own)
		addFont(atlas, face.File, size, config)
		imgui.InternalImFontAtlasFontDiscardBakes(atlas, c.fonts[f], 0) // which remember what they lacked
	}
}
