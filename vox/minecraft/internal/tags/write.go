package tags

import (
	"bytes"
	"encoding/binary"
	"io"
	"maps"
	"slices"

	"github.com/Tnze/go-mc/nbt"
	"github.com/klauspost/compress/s2"
)

// A Compound is written in the order of its keys, so that the same blocks always give the same file. The library's maps are not.
// Its values are of any type that the library writes.
type Compound[T any] map[string]T

// TagType is for [nbt.Marshaler].
func (Compound[T]) TagType() byte { return nbt.TagCompound }

// MarshalNBT is for [nbt.Marshaler].
func (c Compound[T]) MarshalNBT(w io.Writer) error {
	for _, key := range slices.Sorted(maps.Keys(c)) {
		if err := nbt.NewEncoder(w).Encode(c[key], key); err != nil {
			return err
		}
	}
	_, err := w.Write([]byte{nbt.TagEnd})
	return err
}

// Fields is a compound whose values are passed on unread.
type Fields = Compound[nbt.RawMessage]

// Raw returns a value, of a type that the library writes, as a member of [Fields].
func Raw[T any](value T) nbt.RawMessage {
	var b bytes.Buffer
	_ = nbt.NewEncoder(&b).Encode(value, "") // it fails only for other types
	const head = 3                           // the type, and the length of no name
	return nbt.RawMessage{Type: b.Bytes()[0], Data: b.Bytes()[head:]}
}

// Take removes a field and returns it, if it is there and of that type.
func Take[T any](f Fields, key string) (value T, ok bool) {
	raw, ok := f[key]
	delete(f, key)
	return value, ok && raw.Unmarshal(&value) == nil
}

// FieldsOf returns those of a value from a [File], or none if it is no compound.
func FieldsOf(raw nbt.RawMessage) Fields {
	fields := map[string]nbt.RawMessage{}
	if raw.Type != nbt.TagCompound || raw.Unmarshal(&fields) != nil {
		return Fields{}
	}
	return fields
}

// A List is one of compounds.
type List []Fields

// TagType is for [nbt.Marshaler].
func (List) TagType() byte { return nbt.TagList }

// MarshalNBT is for [nbt.Marshaler].
func (l List) MarshalNBT(w io.Writer) error {
	_, err := w.Write(binary.BigEndian.AppendUint32([]byte{nbt.TagCompound}, uint32(len(l))))
	for i := 0; i < len(l) && err == nil; i++ {
		err = l[i].MarshalNBT(w)
	}
	return err
}

// Packed is an array of bytes that is held as [NewPacker] wrote it.
type Packed struct {
	Bytes int64
	Data  []byte
}

// TagType is for [nbt.Marshaler].
func (Packed) TagType() byte { return nbt.TagByteArray }

// MarshalNBT is for [nbt.Marshaler].
func (p Packed) MarshalNBT(w io.Writer) error {
	_, err := w.Write(binary.BigEndian.AppendUint32(nil, uint32(p.Bytes)))
	if err == nil {
		_, err = io.Copy(w, s2.NewReader(bytes.NewReader(p.Data), s2.ReaderMaxBlockSize(packedBlock)))
	}
	return err
}
