package timeline

import (
	"context"

	"karst/scene"
)

const (
	reelBytes = 384 << 20 // of stamped frames, beyond which those far from the playhead are forgotten
	lookAhead = 8         // frames that are stamped before they are due
)

// A reel is the frames of one document that have been stamped. It stamps one at a time, in the background.
type reel struct {
	frames  map[int]stamped
	showing int
	bytes   int64
	edition int // counts the documents that it has been of
	worker
}

type stamped struct {
	*scene.Document
	bytes int64
}

func (r *reel) has(frame int) bool { return r.frames[frame].Document != nil }

// follow starts again from a document, unless that is one of the reel's frames.
func (r *reel) follow(d *scene.Document) {
	r.showing = d.Objects.Frame()
	if own := r.frames[r.showing].Document; own == nil || own.World != d.World || own.Objects != d.Objects {
		r.stop()
		r.frames, r.bytes, r.edition = map[int]stamped{r.showing: {d, 0}}, 0, r.edition+1
	}
}

// stamp starts from the frame before if it can, so that frames in which nothing moves are one world.
func (r *reel) stamp(frame int, wake func()) {
	from := r.frames[r.showing].Document
	if r.has(frame - 1) {
		from = r.frames[frame-1].Document
	}
	r.start(wake, func(ctx context.Context) func() error {
		d, err := from.AtFrame(ctx, frame)
		bytes := d.BytesBeyond(from)
		return func() error {
			if err == nil {
				r.keep(frame, stamped{d, bytes})
			}
			return err
		}
	})
}

func (r *reel) keep(frame int, s stamped) {
	r.frames[frame], r.bytes = s, r.bytes+s.bytes
	for other, old := range r.frames {
		if r.bytes <= reelBytes {
			return
		}
		if ahead := other - r.showing; other != frame && (ahead < 0 || ahead > lookAhead) && len(r.frames) > 2*lookAhead {
			r.bytes -= old.bytes
			delete(r.frames, other)
		}
	}
}
