package script

import (
	"fmt"
	"slices"
	"sync"
)

// A printer keeps the start of what a script prints. It has a lock because a script that would not stop may still hold it.
type printer struct {
	mu      sync.Mutex
	kept    []string
	dropped int
}

const (
	maxLines     = 1000
	maxLineRunes = 1000
)

func (p *printer) add(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.kept) == maxLines {
		p.dropped++
	} else {
		p.kept = append(p.kept, fmt.Sprintf("%.*s", maxLineRunes, line))
	}
}

func (p *printer) lines() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.dropped > 0 {
		return append(slices.Clip(p.kept), fmt.Sprintf("(and %d more lines)", p.dropped))
	}
	return slices.Clone(p.kept)
}
