// Package video joins PNG frames into a video: through ffmpeg, or by itself as an animated GIF.
package video

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"karst/internal/atomicfile"
)

// A Format is a kind of video file.
type Format struct {
	Extension, Title, Help string

	// muxer is ffmpeg's name for it, and the others are its options without alpha and with. A GIF has none of them.
	muxer         string
	opaque, alpha coding
	even          bool // its colour has half the resolution, so each side must be an even number of pixels
}

type coding struct{ pixels, options string }

// Formats lists them all.
var Formats = []Format{
	{Extension: "mp4", Title: "MP4", Help: "H.264, which plays everywhere. It needs ffmpeg.", muxer: "mp4", even: true,
		opaque: coding{"yuv420p", "-c:v libx264 -crf 16 -movflags +faststart"}},
	{Extension: "webm", Title: "WebM", Help: "VP9, for the web. It can be transparent, and needs ffmpeg.", muxer: "webm", even: true,
		opaque: coding{"yuv420p", "-c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1"}, alpha: coding{"yuva420p", "-c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1"}},
	{Extension: "mov", Title: "MOV", Help: "ProRes, for editing. It can be transparent, and needs ffmpeg.", muxer: "mov", even: true,
		opaque: coding{"yuv422p10le", "-c:v prores_ks -profile:v hq"}, alpha: coding{"yuva444p10le", "-c:v prores_ks -profile:v 4444"}},
	{Extension: "gif", Title: "GIF", Help: "A loop in 256 colours. It needs no other program."},
}

// FormatOf returns the format that a file's extension stands for, or nil.
func FormatOf(path string) *Format {
	i := slices.IndexFunc(Formats, func(f Format) bool { return strings.EqualFold("."+f.Extension, filepath.Ext(path)) })
	if i < 0 {
		return nil
	}
	return &Formats[i]
}

// Fit returns the least size that the format can have and that is no smaller than one.
func (f *Format) Fit(size image.Point) image.Point {
	if f.even {
		return size.Add(image.Pt(size.X%2, size.Y%2))
	}
	return size
}

// A Video is a file to be written.
type Video struct {
	Path        string // its extension is that of a [Format]
	Size        image.Point
	Rate        float64 // frames a second
	Transparent bool
}

// Check says why the video cannot be written, as far as can be told at once.
func (v Video) Check() error {
	f := FormatOf(v.Path)
	if info, err := os.Stat(v.Path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: cannot write there: it is not a file", v.Path)
	}
	if f.muxer == "" {
		return nil
	}
	if v.Transparent && f.alpha == (coding{}) {
		return fmt.Errorf("%s: an .%s cannot be transparent; use .webm, .mov or .gif", v.Path, f.Extension)
	}
	_, err := v.ffmpeg()
	return err
}

// Try is [Video.Check] that also has a frame encoded, so that a long render cannot end at a missing encoder.
func (v Video) Try(ctx context.Context) error {
	if err := v.Check(); err != nil || FormatOf(v.Path).muxer == "" {
		return err
	}
	return v.tryEncoder(ctx)
}

// Join writes the video from PNG files of its size. If it fails or is cancelled, the file is as it was.
func (v Video) Join(ctx context.Context, frames []string, progress func(done float64)) error {
	var failure error // which is not the file's fault
	err := atomicfile.Write(v.Path, func(f *os.File) error {
		if FormatOf(v.Path).muxer == "" {
			failure = v.writeGIF(ctx, f, frames, progress)
		} else {
			failure = v.encode(ctx, f, frames, progress)
		}
		return failure
	})
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case failure != nil:
		return fmt.Errorf("%s: %w", v.Path, failure)
	}
	return err
}
