// Package prune takes out of SPIR-V the branches that its specialisation constants rule out.
//
// Every driver does that too, but lavapipe and the validation layer first spend most of a kernel's
// compiling on code that will go, and lavapipe does so at every launch.
package prune

import (
	"encoding/binary"
	"slices"
)

// The opcodes that shape a module.
const (
	opName              = 5
	opFirstType         = 19
	opLastType          = 38
	opFunction          = 54
	opFunctionEnd       = 56
	opDecorate          = 71
	opPhi               = 245
	opLoopMerge         = 246
	opSelectionMerge    = 247
	opLabel             = 248
	opBranch            = 249
	opBranchConditional = 250
	opSwitch            = 251
	opUnreachable       = 255
)

const headerWords, boundWord = 5, 3

// An instruction's first word has its length and its opcode.
type instruction []uint32

func (in instruction) op() uint32 { return in[0] & 0xffff }

func newInstruction(op uint32, operands ...uint32) instruction {
	return append(instruction{uint32(1+len(operands))<<16 | op}, operands...)
}

// A block is the instructions from a label to its terminator.
type block struct {
	code    []instruction
	reached bool
	pinned  bool     // its branch stays, even if only one way is taken
	from    []uint32 // the blocks that do branch to it
	only    uint32   // the one way that its conditional branch takes, or 0
	stub    uint32   // if it is not reached but a construct names it: its own label, or that of the loop that it continues
}

func (b *block) label() uint32           { return b.code[0][1] }
func (b *block) terminator() instruction { return b.code[len(b.code)-1] }

// merge returns the instruction that makes it the header of a construct, or nil.
func (b *block) merge() instruction {
	if in := b.code[len(b.code)-2]; in.op() == opLoopMerge || in.op() == opSelectionMerge {
		return in
	}
	return nil
}

// targets returns the labels that it may branch to.
func (b *block) targets() []uint32 {
	switch in := b.terminator(); in.op() {
	case opBranch:
		return in[1:2]
	case opBranchConditional:
		return in[2:4]
	case opSwitch:
		var all []uint32
		for i := 2; i < len(in); i += 2 {
			all = append(all, in[i])
		}
		return all
	}
	return nil
}

type module struct {
	header  []uint32
	code    []instruction
	blocks  []*block
	byLabel []*block
	values  []value // by id
}

// Kernel returns a module that does the same as spirv with those constants, which are by their ids. It must still be given them.
// spirv is one of Karst's own, and is trusted: it is valid, and switches on nothing wider than 32 bits.
func Kernel(spirv []byte, constants []uint32) []byte {
	m := parse(spirv)
	m.pin()
	m.evaluateGlobals(constants)
	for m.sweep() {
	}
	return m.write()
}

func parse(spirv []byte) *module {
	words := make([]uint32, len(spirv)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(spirv[4*i:])
	}
	m := &module{header: words[:headerWords], byLabel: make([]*block, words[boundWord]), values: make([]value, words[boundWord])}
	for rest := words[headerWords:]; len(rest) > 0; rest = rest[rest[0]>>16:] {
		m.code = append(m.code, instruction(rest[:rest[0]>>16]))
	}
	start, entry := 0, false
	for i, in := range m.code {
		op := in.op()
		if start > 0 && (op == opLabel || op == opFunctionEnd) {
			b := &block{code: m.code[start:i], reached: entry}
			m.blocks, m.byLabel[b.label()], start, entry = append(m.blocks, b), b, 0, false
		}
		if entry = entry || op == opFunction; op == opLabel {
			start = i
		}
	}
	return m
}

// pin marks the branches that a construct's form depends on: a loop's way back, and the header of a selection that is left early.
func (m *module) pin() {
	conditionalWaysIn, seen := map[uint32]int{}, map[uint32]bool{}
	for _, b := range m.blocks {
		seen[b.label()] = true
		for _, target := range b.targets() {
			if b.pinned = b.pinned || seen[target]; b.terminator().op() != opBranch && (b.merge() == nil || b.merge()[1] != target) {
				conditionalWaysIn[target]++
			}
		}
	}
	for _, b := range m.blocks {
		if merge := b.merge(); merge != nil && merge.op() == opSelectionMerge && conditionalWaysIn[merge[1]] > 0 {
			b.pinned = true
		}
	}
}

// sweep evaluates the blocks that are reached so far, and reports whether it has learnt anything.
func (m *module) sweep() (changed bool) {
	for _, b := range m.blocks {
		if !b.reached {
			continue
		}
		for _, in := range b.code {
			changed = m.evaluate(b, in) || changed
		}
		targets := b.targets()
		if b.only = 0; b.terminator().op() == opBranchConditional && !b.pinned {
			if condition := m.values[b.terminator()[1]]; condition.kind == constant {
				targets = targets[1-condition.bits:][:1]
				b.only = targets[0]
			}
		}
		for _, label := range targets {
			if to := m.byLabel[label]; !slices.Contains(to.from, b.label()) {
				to.from, to.reached, changed = append(to.from, b.label()), true, true
			}
		}
	}
	return changed
}

// isHeader reports whether a block that is reached still begins a construct.
func (b *block) isHeader() bool {
	return b.merge() != nil && (b.only == 0 || b.merge().op() == opLoopMerge)
}

// pruned returns what is left of a block.
func (m *module) pruned(b *block) (code []instruction) {
	switch {
	case !b.reached && b.stub == 0:
		return nil
	case !b.reached && b.stub == b.label():
		return []instruction{b.code[0], newInstruction(opUnreachable)}
	case !b.reached:
		return []instruction{b.code[0], newInstruction(opBranch, b.stub)}
	}
	for _, in := range b.code {
		switch op := in.op(); {
		case op == opPhi:
			code = append(code, m.prunedPhi(b, in))
		case op == opBranchConditional && b.only != 0:
			code = append(code, newInstruction(opBranch, b.only))
		case op != opSelectionMerge || b.isHeader():
			code = append(code, in)
		}
	}
	return code
}

func (m *module) prunedPhi(b *block, phi instruction) instruction {
	operands := slices.Clone(phi[1:3])
	for pair := range slices.Chunk(phi[3:], 2) {
		if slices.Contains(b.from, pair[1]) {
			operands = append(operands, pair...)
		}
	}
	// A loop that never comes round again keeps a way back all the same.
	if merge := b.merge(); merge != nil && merge.op() == opLoopMerge && !m.byLabel[merge[2]].reached {
		operands = append(operands, operands[2], merge[2])
	}
	return newInstruction(opPhi, operands...)
}

// gone returns the ids that are defined in blocks that are not reached.
func (m *module) gone() map[uint32]bool {
	isType, gone := make([]bool, len(m.values)), map[uint32]bool{}
	for _, in := range m.code {
		if in.op() >= opFirstType && in.op() <= opLastType {
			isType[in[1]] = true
		}
	}
	for _, b := range m.blocks {
		if b.reached {
			continue
		}
		gone[b.label()] = true
		for _, in := range b.code {
			if len(in) > 2 && int(in[1]) < len(isType) && isType[in[1]] {
				gone[in[2]] = true
			}
		}
	}
	return gone
}

func (m *module) write() (out []byte) {
	for _, b := range m.blocks {
		if merge := b.merge(); b.reached && b.isHeader() {
			if m.byLabel[merge[1]].stub == 0 {
				m.byLabel[merge[1]].stub = merge[1]
			}
			if merge.op() == opLoopMerge {
				m.byLabel[merge[2]].stub = b.label()
			}
		}
	}
	put := func(words []uint32) {
		for _, word := range words {
			out = binary.LittleEndian.AppendUint32(out, word)
		}
	}
	put(m.header)
	gone := m.gone()
	for i := 0; i < len(m.code); i++ {
		switch in := m.code[i]; {
		case in.op() == opLabel:
			b := m.byLabel[in[1]]
			for _, kept := range m.pruned(b) {
				put(kept)
			}
			i += len(b.code) - 1
		case in.op() != opName && in.op() != opDecorate || !gone[in[1]]:
			put(in)
		}
	}
	return out
}
