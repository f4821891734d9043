// Package words writes counts and lists for the sentences that users read.
package words

import (
	"fmt"
	"strconv"
	"strings"
)

// Grouped writes a count with commas between its thousands.
func Grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// FirstFew joins items, and counts those that would make a sentence too long for a dialog.
func FirstFew(items []string) string {
	const most = 6
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// Counted writes a count and its noun, in the plural unless it is one.
func Counted[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Grouped(int64(n)) + " " + noun
}
