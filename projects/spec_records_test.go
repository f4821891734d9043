package projects

import (
	"encoding/binary"
	"strings"
)

// specOnly has the version of each kind that only one has.
var specOnly = func() map[int]int {
	only := map[int]int{11: 1, 15: 1, 17: 1}
	for kind := 19; kind <= 42; kind++ {
		only[kind] = 2
	}
	return only
}()

const specCamera = "t8888888"

// specRecords reads the fields of each kind. The raw ones have none.
var specRecords = map[int]func(*specReader){
	0: func(r *specReader) {
		r.skip("88iii8ii" + specCamera + "ii")
		r.has("thumbnail", r.uint() != 0)
		r.has("project", r.text() != "")
		r.skip("8i")
		r.has("base ids", r.uint() != 0)
		r.has("missing", r.uint() != 0)
		r.flags("head", "unchanged,untitled")
		for n := r.since(2, r.uint); n > 0; n-- {
			r.uint()
			r.flags("link", "within")
			r.text()
			r.has("link with a key", r.text() != "")
		}
		if r.version > 1 {
			is := r.flags("view", "orthographic,panorama,upright,adjusted,family")
			r.skip(map[bool]string{true: "888"}[is["adjusted"]] + map[bool]string{true: "8"}[is["family"]])
		}
	},
	1: nil,
	2: nil,
	3: func(r *specReader) {
		if !r.has("change to untouched", len(r.refs) == 0) {
			r.patch()
		}
		r.skip("iip")
	},
	4: func(r *specReader) {
		if r.version == 1 || !r.has("part that is taken away", len(r.refs) == 0) {
			r.patch()
		}
		owner := r.uint()
		if r.uint(); r.partsOf[owner] == nil {
			r.partsOf[owner] = map[string]uint64{}
		}
		r.partsOf[owner][string(r.data)] = r.id
		r.skip("p")
	},
	5: func(r *specReader) {
		r.ref(6)
		if r.text(); r.version == 1 && r.has("note", r.more()) {
			r.text()
		}
		if r.version > 1 && r.has("step at a frame", r.more()) {
			r.uint()
		}
		if r.refIf(r.version > 1, 13); r.version > 1 {
			r.objects("step")
			r.refIf(r.more() && r.flags("step", "variants")["variants"], 38)
			for r.more() {
				r.skip("8")
			}
		}
	},
	6: func(r *specReader) {
		r.ref(9)
		r.refIf(r.version > 1, 9)
		for r.version == 1 && len(r.refs) > 0 && r.kinds[r.refs[0]] == 7 {
			r.ref(7)
		}
		r.skip("pp8")
		r.refIf(r.version == 1 && r.more() && r.flags("stack", "lit")["lit"], 9)
	},
	7: func(r *specReader) {
		r.has("layers with one id", r.uint()>>32 != 0)
		r.text()
		if r.version > 1 {
			is := r.flags("layer", "hidden,generated,locked,solo,toggled,foreign,derived")
			r.refIf(is["generated"], 8)
			holds := r.text()
			if r.has("layer that holds objects", holds != ""); is["foreign"] {
				r.text()
			}
			if holds == "water" {
				r.text()
			}
			return
		}
		is := r.flags("layer", "hidden,generated,placed,tunnelled,locked,solo,toggled")
		r.refIf(is["generated"], 8)
		r.refIf(is["placed"], 9)
		r.refIf(is["tunnelled"], 9)
	},
	8: func(r *specReader) {
		r.has("script", r.text() == "script")
		r.skip("ii")
		r.each("t8")
		if r.each("ti"); !r.has("endless generator", !r.more()) {
			r.skip("ppi")
			mode := r.bytes(1)[0]
			r.choice("generator mode", mode&127, 3)
			if mode >= 128 {
				r.skip("pi")
				r.each("1p")
			}
		}
		for r.more() {
			r.skip("tt")
			r.ref(16)
		}
	},
	9: func(r *specReader) {
		for r.has("several pages", len(r.refs) > 1); len(r.refs) > 0; {
			r.ref(7, 9, 10, 11, 15, 17, 24, 31, 32, 37)
		}
	},
	10: func(r *specReader) {
		for r.more() {
			r.skip("t3")
			kind := r.bytes(1)[0]
			r.choice("material kind", kind%16, 7)
			if r.skip("1144444"); kind >= 128 {
				r.flags("traits", "blocky,grass,leaves,water,bleeds,resists")
			}
			if r.version > 1 && r.has("material's foreign text", kind&64 != 0) {
				r.text()
			}
			if r.version > 1 && r.has("material's substance", kind&32 != 0) {
				r.skip("1")
			}
			if r.version > 1 && r.has("more of a material", kind&16 != 0) {
				more := r.bytes(1)[0]
				if more&1 != 0 {
					r.text()
				}
				if more&2 != 0 {
					r.bytes(1 + 2*4)
				}
				if r.has("material's texture", more&4 != 0) {
					r.skip("1444")
					is := r.flags("texture", "colour,height,normal,green down")
					for _, has := range []bool{is["colour"], is["height"], is["normal"]} {
						if r.refIf(has, 28); has {
							r.text()
						}
					}
				}
				if more&8 != 0 {
					r.bytes(3)
				}
				if more&16 != 0 {
					r.bytes(6 * 4)
				}
				if more&32 != 0 {
					r.bytes(1)
				}
			}
		}
	},
	11: func(r *specReader) {
		for r.more() {
			is := r.flags("placement", "prefab,mirror X,mirror Y,mirror Z,clear inside")
			r.choice("placement mode", r.bytes(1)[0], 3)
			r.skip("p8888")
			r.refIf(is["prefab"], 12)
		}
	},
	12: func(r *specReader) {
		if r.skip("tt"); r.version > 1 {
			r.skip("ippi")
			r.voxels()
			r.refIf(r.has("later frames", len(r.refs) > 0), 9)
			if r.more() {
				r.flags("prefab", "edited")
			}
		}
	},
	13: func(r *specReader) {
		if r.version > 1 {
			r.ref(25)
			r.ref(27)
			r.ref(18)
			r.ref(34)
			r.ref(33)
			r.refIf(r.has("classes", len(r.refs) > 0 && r.kinds[r.refs[0]] == 35), 35)
			r.tracks("look's track")
			for r.has("conflict", len(r.refs) > 0 && r.kinds[r.refs[0]] == 40) {
				r.ref(40)
			}
			r.refIf(r.has("handover", len(r.refs) > 0 && r.kinds[r.refs[0]] == 41), 41)
			r.skip("iiii8i")
			r.values()
			return
		}
		r.refIf(len(r.refs) > 0, 18)
		r.look()
		for range r.uint() {
			r.text()
			r.look()
		}
		cameras := int(r.uint())
		if r.skip(strings.Repeat(specCamera, cameras)); r.more() {
			r.skip("p")
			r.flags("playtest", "spawn")
			r.skip("iiii")
		}
		if r.has("cameras' looks", r.more()) {
			r.skip(strings.Repeat("t", cameras))
		}
	},
	14: func(*specReader) {},
	15: func(r *specReader) {
		for r.more() {
			r.choice("profile", r.bytes(1)[0], 4)
			r.skip("8i")
			r.each("8888")
		}
	},
	16: func(r *specReader) { r.text() },
	17: func(r *specReader) {
		for r.more() {
			r.text()
			r.flags("light", "off")
			r.skip("88888834444")
		}
	},
	18: func(r *specReader) {
		for r.text(); r.has("own limit", r.more()); {
			r.skip("t8")
		}
	},
	19: func(*specReader) {},
	20: func(r *specReader) {
		r.patch()
		for r.skip("88"); r.more(); {
			r.skip("iit")
		}
	},
	21: func(r *specReader) {
		r.idOf[r.id] = binary.LittleEndian.Uint64(r.bytes(8))
		r.ref(23)
		r.text()
		r.has("parent", r.uint() != 0)
		r.skip("ii")
		is := r.flags("object", "hidden,locked,isolated,prefab,points,keys,model frame,foreign")
		r.pose()
		r.refIf(is["prefab"], 12)
		r.refIf(is["points"], 9)
		r.refIf(is["keys"], 9)
		r.skip(map[bool]string{true: "i"}[is["model frame"]])
		r.refIf(is["foreign"], 33)
		r.tracks("object's track")
	},
	22: func(r *specReader) {
		r.ways[r.id] = map[uint64]uint64{}
		for way, taken := uint64(0), r.bytes(1)[0]; way < 8; way++ {
			if taken>>way&1 != 0 {
				r.ways[r.id][way] = r.refs[0]
				r.has("fork in a fork", r.kinds[r.refs[0]] == 22)
				r.ref(21, 22)
			}
		}
	},
	23: func(r *specReader) {
		name := r.text()
		for kind := range strings.SplitSeq("group prefab array tunnel light fog camera spawn marker volume note", " ") {
			r.has("object of kind "+kind, name == kind)
		}
		r.values()
	},
	24: func(r *specReader) {
		for r.more() {
			r.skip("888")
			if negated := r.bytes(8)[7] >= 128; r.has("a tied point", negated) {
				r.skip("8")
			}
		}
	},
	25: func(r *specReader) {
		for len(r.refs) > 0 {
			r.ref(26)
		}
	},
	26: (*specReader).values,
	27: func(r *specReader) {
		for r.has("named look", r.more()); r.more(); r.ref(25) {
			r.text()
		}
	},
	28: func(r *specReader) {
		for r.skip("88"); len(r.refs) > 0; {
			r.ref(29)
		}
	},
	29: nil,
	30: func(r *specReader) {
		if r.has("edited voxels", len(r.refs) > 0) {
			r.baseOf[r.id] = r.refs[0]
			r.ref(30)
		}
	},
	31: func(r *specReader) {
		for ; r.more(); r.voxels() {
			r.skip("ttippi")
		}
	},
	32: func(r *specReader) {
		for ; r.more(); r.pose() {
			r.uint()
		}
	},
	36: func(r *specReader) {
		r.skip("tt")
		r.ref(9)
	},
	37: func(r *specReader) {
		for r.more() {
			r.uint()
			r.choice("ease", r.bytes(1)[0], 3)
			r.value()
		}
	},
	38: func(r *specReader) {
		for r.more() {
			r.skip("8t")
			r.refIf(!r.flags("variant", "current")["current"], 39)
		}
	},
	39: func(r *specReader) {
		r.ref(6)
		r.ref(13)
		r.objects("variant")
		for r.uint(); r.has("variant with voxels", r.more()); r.voxels() {
			r.uint()
		}
	},
	40: func(r *specReader) {
		r.skip("81tpp8iitt")
		r.ref(42)
		for r.ref(42); r.has("conflict over a property", r.more()); {
			r.text()
		}
	},
	41: func(r *specReader) {
		r.ref(42)
		r.voxels()
		r.skip("8pp")
	},
	42: func(r *specReader) {
		r.ref(6)
		is := r.flags("extract", "settings,objects")
		if r.refIf(is["settings"], 13); is["objects"] {
			r.objectsAt(r.refs[0], 0, 0)
			r.ref(21, 22)
		}
		for r.uint(); r.has("extract with voxels", r.more()); r.voxels() {
			r.uint()
		}
	},
	33: (*specReader).values,
	35: func(r *specReader) {
		for r.more() {
			r.text()
			r.refIf(r.flags("file", "carried")["carried"], 28)
		}
	},
	34: func(r *specReader) {
		for r.each("i"); r.has("row's name", r.more()); {
			r.text()
		}
	},
}

var specKept = map[int]func(*specReader){
	0: func(r *specReader) { r.skip("i8") },
	15: func(r *specReader) {
		r.has("coarse kept chunk", r.uint() > 0)
		r.skip("p88")
		r.data = nil
	},
}

func (r *specReader) objects(of string) {
	if !r.has(of+" with no objects", len(r.refs) == 0 || r.kinds[r.refs[0]] != 21 && r.kinds[r.refs[0]] != 22) {
		r.objectsAt(r.refs[0], 0, 0)
		r.ref(21, 22)
	}
}

func (r *specReader) tracks(name string) {
	for r.has(name, len(r.refs) > 0 && r.kinds[r.refs[0]] == 36) {
		r.ref(36)
	}
}
