// Package ram tells how much memory the machine has.
package ram

import "math"

// Bytes returns the machine's RAM, or no limit if the system does not say.
func Bytes() int64 {
	bytes, err := installed()
	if err != nil || bytes == 0 {
		return math.MaxInt64
	}
	return int64(min(bytes, math.MaxInt64))
}
