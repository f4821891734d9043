package world

import (
	"iter"
	"strings"
	"unicode"
)

// Words yields those of the material's name, in lower case.
func (m Material) Words() iter.Seq[string] {
	return strings.FieldsFuncSeq(strings.ToLower(m.Name), func(r rune) bool { return !unicode.IsLetter(r) })
}

// A glossary has what some words of a material's name tell of it, by their singulars.
type glossary[T ~uint8] map[string]T

// newGlossary takes the words for each meaning, with spaces between them.
func newGlossary[T ~uint8](meanings map[T]string) glossary[T] {
	all := glossary[T]{}
	for meaning, words := range meanings {
		for word := range strings.FieldsSeq(words) {
			all[word] = meaning
		}
	}
	return all
}

// last returns the last word of a material's name that tells something, and what that is. Both are zero if none does.
func (g glossary[T]) last(m Material) (word string, meaning T) {
	for each := range m.Words() {
		if tells := max(g[each], g[strings.TrimSuffix(each, "s")]); tells != 0 {
			word, meaning = each, tells
		}
	}
	return word, meaning
}
