package world

import "sync/atomic"

// specMemo has the fingerprints of the last few generators asked about. Working
// one out from its spec costs a fifth of restoring a kept chunk.
var specMemo struct {
	slots [8]atomic.Pointer[knownSpec]
	next  atomic.Uint32
}

type knownSpec struct {
	generator   Generator
	fingerprint Fingerprint
}

func generatorFingerprint(g Generator) Fingerprint {
	for i := range specMemo.slots {
		if known := specMemo.slots[i].Load(); known != nil && known.generator == g {
			return known.fingerprint
		}
	}
	known := &knownSpec{g, g.Spec().Fingerprint()}
	specMemo.slots[specMemo.next.Add(1)%uint32(len(specMemo.slots))].Store(known)
	return known.fingerprint
}
