package property

import (
	"fmt"
	"slices"
	"strings"
)

// unknown is the error for a key that no property of a list has.
func unknown(key string, among List) error {
	if len(among) == 0 {
		return fmt.Errorf("there is no setting %.60q, nor any other", key)
	}
	return fmt.Errorf("there is no setting %.60q; did you mean %s?", key, nearestKey(key, among))
}

// nearestKey returns the key that was most likely meant by one that does not exist.
func nearestKey(typed string, among List) string {
	const longest = 80 // letters compared: no key is near that
	typed = strings.ToLower(typed[:min(len(typed), longest)])
	name := typed[strings.LastIndex(typed, ".")+1:]
	cost := func(s Property) int {
		// The right name in the wrong group, or in none, counts as two slips.
		own := s.Key[strings.LastIndex(s.Key, ".")+1:]
		return min(slips(typed, s.Key), 2+2*slips(name, own))
	}
	return slices.MinFunc(among, func(a, b Property) int { return cost(a) - cost(b) }).Key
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
