package editor

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"karst/world"
)

// sentence gives an error's text a capital and a full stop, unless it begins with a file's name.
func sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if first, size := utf8.DecodeRuneInString(text); size > 0 && !strings.ContainsAny(word, `./\:`) {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	return strings.TrimSuffix(text, ".") + "."
}

// counted returns "1 tile" or "1,200 tiles".
func counted[N int | int64](n N, noun string) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	if n == 1 {
		return digits + " " + noun
	}
	return digits + " " + noun + "s"
}

func byteCount(n int64) string {
	switch {
	case n >= 1<<30:
		return fmt.Sprintf("%.1f GB", float64(n)/(1<<30))
	case n >= 1<<20:
		return fmt.Sprintf("%.1f MB", float64(n)/(1<<20))
	}
	return fmt.Sprintf("%d KB", (n+1023)>>10)
}

func dimensions(size world.Pos) string {
	return fmt.Sprintf("%d × %d × %d", size[0], size[1], size[2])
}

func ago(t time.Time) string {
	switch since := time.Since(t); {
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return counted(int(since.Minutes()), "minute") + " ago"
	case since < 48*time.Hour:
		return counted(int(since.Hours()), "hour") + " ago"
	}
	return t.Local().Format("2 Jan 2006")
}

func materialName(t world.Materials, id world.MaterialID) string {
	if name := t.At(id).Name; name != "" {
		return name
	}
	return fmt.Sprint("Material ", id)
}

// listed joins words as "a, b and c".
func listed(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
