package regularfile

import (
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
)

// maxNameBytes leaves room under the 255 that file systems allow, and Windows's 260 for a whole path.
const maxNameBytes = 100

// reservedNames are devices on Windows, whatever their extension.
var reservedNames = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)`)

// Name returns the name of the file that a typed name is saved as, with an extension such as ".vox". It is one visible
// file, valid on Linux, macOS and Windows: characters that are not become "-". It fails if nothing is left.
func Name(typed, extension string) (_ string, ok bool) {
	name := strings.Join(strings.Fields(typed), " ")
	if strings.EqualFold(filepath.Ext(name), extension) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"/\|?*`, r) || !unicode.IsPrint(r) || r == unicode.ReplacementChar {
			return '-'
		}
		return r
	}, name)
	name = strings.TrimLeft(name, ". -")
	name = strings.TrimRight(strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], ""), ". -")
	if reservedNames.MatchString(name) {
		name = "_" + name
	}
	return name + extension, name != ""
}
