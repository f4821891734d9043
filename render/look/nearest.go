package look

import (
	"slices"
	"strings"
)

// nearestKey returns the key that was most likely meant by one that does not exist.
func nearestKey(typed string) string {
	const longest = 80 // letters compared: no key is near that
	typed = strings.ToLower(typed[:min(len(typed), longest)])
	name := typed[strings.LastIndex(typed, ".")+1:]
	cost := func(s Setting) int {
		// The right name in the wrong group, or in none, counts as two slips.
		_, own, _ := strings.Cut(s.Key, ".")
		return min(slips(typed, s.Key), 2+2*slips(name, own))
	}
	return slices.MinFunc(Settings, func(a, b Setting) int { return cost(a) - cost(b) }).Key
}

// slips counts the letters added, dropped, changed or swapped with the next to turn a into b.
func slips(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-2][j-2], d[i-1][j], d[i][j-1])
			default:
				d[i][j] = 1 + min(d[i-1][j-1], d[i-1][j], d[i][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
