// Package textfile reads text as editors on any system save it.
package textfile

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Decode returns UTF-8 or marked UTF-16 as a string with no byte-order mark, whose lines end in "\n".
// Bytes that are neither are left for the caller to judge.
func Decode(data []byte) string {
	text := string(data)
	for mark, order := range map[string]binary.ByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian} {
		if bytes.HasPrefix(data, []byte(mark)) {
			units := make([]uint16, len(data)/2)
			for i := range units {
				units[i] = order.Uint16(data[2*i:])
			}
			text = string(utf16.Decode(units))
		}
	}
	return strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n", "\x1a", "").Replace(text)
}
