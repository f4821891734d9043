// Package sysfont finds the system's fonts for characters that Karst's own lack.
package sysfont

import (
	"cmp"
	"errors"
	"io"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/edsrzf/mmap-go"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A Face is one font of a file.
type Face struct {
	File  []byte // mapped for good, so only the pages of the glyphs in use are in memory
	Index int
	Line  float32 // from the top of the ascent to the foot of the descent, in ems
}

// Find returns faces that have as many of the characters as the system can show. The first call reads every font's list
// of characters, or the index that an earlier run left in cacheDir. With no cacheDir none is left.
func Find(runes []rune, cacheDir string) (faces []*Face) {
	candidates, runes := installed(cacheDir), slices.Clone(runes)
	rank(candidates, languageOf(runes))
	for _, c := range candidates {
		i := slices.IndexFunc(runes, c.Runes.Contains)
		if i < 0 {
			continue
		}
		if face, err := open(c.Location, runes[i]); err == nil {
			faces, runes = append(faces, face), slices.DeleteFunc(runes, c.Runes.Contains)
		}
	}
	return faces
}

// installed is empty if the fonts cannot be listed, which leaves boxes as on a system that has none.
func installed(cacheDir string) []fontscan.Footprint {
	if os.MkdirAll(cacheDir, 0o755) != nil {
		cacheDir, _ = os.MkdirTemp("", "karst-fonts")
		defer func() { _ = os.RemoveAll(cacheDir) }()
	}
	all, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), cacheDir)
	// Such a font has a box for every character.
	return slices.DeleteFunc(all, func(f fontscan.Footprint) bool { return strings.Contains(f.Family, "lastresort") })
}

// families are the interface fonts of Linux, Windows and macOS. Each language draws the Han characters in its own way.
var families = map[string][]string{
	"ja":      {"notosanscjkjp", "yugothicui", "meiryo", "hiraginosans"},
	"ko":      {"notosanscjkkr", "malgungothic", "applesdgothicneo"},
	"zh-hant": {"notosanscjktc", "microsoftjhenghei", "pingfangtc", "heititc"},
	"":        {"notosanscjksc", "microsoftyahei", "pingfangsc", "hiraginosansgb"},
}

// languageOf returns a key of families: the user's language if it is one, or else that which the characters give away.
func languageOf(runes []rune) string {
	has := func(script *unicode.RangeTable) bool {
		return slices.ContainsFunc(runes, func(r rune) bool { return unicode.Is(script, r) })
	}
	switch user := language.DefaultLanguage(); {
	case user.Primary() == "ja" || user.Primary() == "ko":
		return string(user.Primary())
	case user == "zh-tw" || user == "zh-hk":
		return "zh-hant"
	case user.Primary() == "zh":
	case has(unicode.Hiragana) || has(unicode.Katakana):
		return "ja"
	case has(unicode.Hangul):
		return "ko"
	}
	return ""
}

// rank puts first the fonts that go best with a plain sans-serif, in a language.
func rank(fonts []fontscan.Footprint, language string) {
	best := slices.Concat(families[language], families[""], families["ja"], families["ko"])
	family := func(f *fontscan.Footprint) int {
		if i := slices.Index(best, f.Family); i >= 0 {
			return i
		}
		if strings.Contains(f.Family, "sans") || strings.Contains(f.Family, "gothic") {
			return len(best)
		}
		return len(best) + 1
	}
	weight := func(f *fontscan.Footprint) float64 { return math.Abs(float64(f.Aspect.Weight - font.WeightNormal)) }
	slices.SortStableFunc(fonts, func(a, b fontscan.Footprint) int {
		return cmp.Or(cmp.Compare(family(&a), family(&b)), cmp.Compare(a.Aspect.Style, b.Aspect.Style), cmp.Compare(weight(&a), weight(&b)))
	})
}

var (
	opening sync.Mutex
	opened  = map[fontscan.Location]*Face{}
)

// open fails unless a character has a plain outline in the font, which is all that ImGui draws: no bitmaps, and no CFF2.
func open(at fontscan.Location, sample rune) (face *Face, err error) {
	opening.Lock()
	defer opening.Unlock()
	if face := opened[at]; face != nil {
		return face, nil
	}
	file, err := os.Open(at.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// The checks read the file and not its map, whose pages would stay.
	fonts, err := sfnt.ParseCollectionReaderAt(file)
	if err != nil {
		return nil, err
	}
	f, err := fonts.Font(int(at.Index))
	if err != nil {
		return nil, err
	}
	glyph, indexErr := f.GlyphIndex(nil, sample)
	_, glyphErr := f.LoadGlyph(nil, glyph, fixed.I(int(f.UnitsPerEm())), nil)
	if err := errors.Join(indexErr, glyphErr); err != nil {
		return nil, err
	}
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	opened[at] = &Face{data, int(at.Index), LineOf(f)}
	return opened[at], nil
}

// LineOf returns a font's [Face.Line].
func LineOf(f *sfnt.Font) float32 {
	em := fixed.I(int(f.UnitsPerEm()))
	m, _ := f.Metrics(nil, em, xfont.HintingNone) // it only scales what parsing has read
	return float32(m.Ascent+m.Descent) / float32(em)
}
