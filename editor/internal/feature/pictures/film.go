package pictures

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os/exec"
	"path/filepath"
	"slices"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/internal/video"
	"karst/render/offline"
	"karst/world"
)

// filmChoices are those of the dialog's that only a film has.
type filmChoices struct {
	video                   *video.Format // nil is numbered frames
	turnsLight, throughRock bool

	videoChecked video.Video // what videoTrouble is about
	videoTrouble error
}

// usualVideo returns the format that a film starts with: the one that plays everywhere, or else the one that needs no other program.
func usualVideo() *video.Format {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return video.FormatOf(".gif")
	}
	return video.FormatOf(".mp4")
}

// makesVideo reports whether the frames are to be joined.
func (x *choices) makesVideo() bool { return x.video != nil && x.kind != renderStill }

// pattern returns the picture's file, or that of a film's frames.
func (x *choices) pattern() string {
	if x.makesVideo() {
		return offline.FramesOf(x.path())
	}
	return x.path()
}

func (x *choices) filmSwitches() {
	routed := !x.throughRock
	options := []option{{"Resume", "Keep the frames that were made from the same world and settings.", &x.resume}}
	switch x.kind {
	case renderTurntable:
		options = append(options, option{"Turn the light", "The sun and the sky go round with the camera, so the model seems to turn under a light that stands still.", &x.turnsLight})
	case renderPath:
		options = append(options, option{"Keep to the air", "Where rock is in the way, the flight winds through the passages. Choose the cameras in the outliner to see and play it.", &routed})
	}
	if x.animated && x.kind != renderAnimation {
		options = append(options, option{"Animated", "The animation loops for as long as the film lasts. Without it the world stays at the frame that shows.", &x.plays})
	}
	switchesRow("Film", options...)
	x.throughRock = !routed
}

func (x *choices) videoRow() {
	segments, chosen := []kit.Segment{kit.Explained("Pictures", "", "Numbered pictures, which several machines can share.")}, 0
	for i := range video.Formats {
		f := &video.Formats[i]
		if segments = append(segments, kit.Explained(f.Title, "", f.Help)); f == x.video {
			chosen = i + 1
		}
	}
	if kit.SegmentedRow("Save as", &chosen, segments...) {
		if x.video = nil; chosen > 0 {
			x.video = &video.Formats[chosen-1]
		}
	}
}

// fileKinds returns the extensions that the file can be given.
func (x *choices) fileKinds() []string {
	kinds := slices.Clone(offline.Extensions)
	for _, f := range video.Formats {
		if x.kind != renderStill {
			kinds = append(kinds, f.Extension)
		}
	}
	return kinds
}

// fitVideo gives a picture a size that the video, if there is one, can have, and says why that cannot be written.
func (x *choices) fitVideo(p *offline.Picture, film *offline.Film) error {
	if !x.makesVideo() {
		return nil
	}
	size := x.video.Fit(image.Pt(p.Width, p.Height))
	p.Width, p.Height, p.Passes, p.Bits = size.X, size.Y, 0, 0
	if v := film.Video(*p, x.path()); v != x.videoChecked {
		x.videoChecked, x.videoTrouble = v, v.Check()
	}
	return x.videoTrouble
}

func (x *choices) videoSummary() string {
	v := x.videoChecked
	return fmt.Sprintf(", %.3g seconds of %d × %d at %g frames a second", float64(x.last-x.first+1)/v.Rate, v.Size.X, v.Size.Y, v.Rate)
}

// A shoot is a film's work, as the dialog has set it up.
type shoot struct {
	film    offline.Film
	pattern string
	video   string // or ""
	routed  bool
	store   *world.Store
}

func (e *Pictures) shootOf(film *offline.Film) *shoot {
	if film == nil {
		return nil
	}
	s := &shoot{film: *film, pattern: e.pattern(), routed: !e.throughRock, store: e.Doc.Store}
	if e.makesVideo() {
		s.video = e.path()
	}
	return s
}

func (s *shoot) outputs() []string {
	if s.video == "" {
		return s.film.Paths(s.pattern)
	}
	return s.film.VideoPaths(s.video)
}

// A take is what came of a shoot, even if that failed.
type take struct {
	frames  int
	name    string      // of what was written, for a sentence
	path    string      // of the picture, the video, or the folder of the frames
	preview image.Image // may be nil
	notices []string
}

func (s *shoot) run(ctx context.Context, studio *offline.Studio, p offline.Picture) (t take, err error) {
	if s.video != "" {
		if err := s.film.PrepareVideo(ctx, p, s.video); err != nil {
			return t, err
		}
		defer offline.TidyVideo(s.video)
	}
	if s.routed {
		if t.notices, err = s.film.Route(ctx, p, s.store); err != nil {
			return t, err
		}
	}
	t.frames, err = studio.WriteFilm(ctx, p, s.film, s.pattern)
	if t.path = cmp.Or(s.video, filepath.Dir(s.pattern)); err == nil {
		t.preview = previewOf(offline.FramePath(s.pattern, s.film.First))
	}
	if t.name = words.Counted(t.frames, "frame") + " in " + filepath.Dir(s.pattern); err != nil || s.video == "" {
		return t, err
	}
	if err = s.film.JoinVideo(ctx, p, s.video, false, studio.Progress); err == nil {
		t.name = fileAndFolder(s.video)
	}
	return t, err
}
