package offline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"karst/internal/video"
	"karst/render"
)

// UsualRate is the frames a second of a video of a turntable or a path, unless the user says otherwise.
const UsualRate = 30

// FramesOf returns the pattern of the frames that a video is joined from. They are in a folder beside it, from which a render can be resumed.
func FramesOf(path string) string { return filepath.Join(path+".frames", "######.png") }

// Video returns the one that the film's frames make.
func (f Film) Video(p Picture, path string) video.Video {
	return video.Video{Path: path, Size: p.size(), Rate: f.playedAt(), Transparent: p.Transparent}
}

// playedAt returns the frames a second at which the film is shown.
func (f Film) playedAt() float64 {
	if f.Animation != nil {
		return cmp.Or(f.Rate, f.Animation.Animation.PerSecond())
	}
	return cmp.Or(f.Rate, UsualRate)
}

// flickerAt returns the time that a frame's lights flicker by. It keeps the pace of the film even where the hour stands still or races.
func (f Film) flickerAt(frame int) float64 {
	start := render.Scene{Look: f.Keys[0].Look}
	return start.LookSeconds() + float64(frame-1)/f.playedAt()
}

// VideoPaths is [Film.Paths] for a video: its own file and, if their folder is there already, those of its frames.
func (f Film) VideoPaths(path string) []string {
	if _, err := os.Stat(filepath.Dir(FramesOf(path))); err != nil {
		return []string{path}
	}
	return append(f.Paths(FramesOf(path)), path)
}

// PrepareVideo makes the folder for a video's frames, if the video can be written once they are there.
func (f Film) PrepareVideo(ctx context.Context, p Picture, path string) error {
	if err := f.Video(p, path).Try(ctx); err != nil {
		return err
	}
	switch err := os.Mkdir(filepath.Dir(FramesOf(path)), 0o777); {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: its folder does not exist", path)
	case err != nil && !errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s: cannot write: %w", path, err)
	}
	return nil
}

// JoinVideo writes the video of the frames from First to Last. Once it is there they are removed, unless they are to be kept.
func (f Film) JoinVideo(ctx context.Context, p Picture, path string, keep bool, progress func(done float64)) error {
	pattern := FramesOf(path)
	var frames []string
	for frame := f.First; frame <= f.Last; frame++ {
		frames = append(frames, FramePath(pattern, frame))
	}
	if err := f.Video(p, path).Join(ctx, frames, progress); err != nil || keep {
		return err
	}
	for i, frame := range frames {
		if err := errors.Join(remove(frame), remove(recordPath(pattern, f.First+i))); err != nil {
			return fmt.Errorf("the video is written, but its frames are left: %w", err)
		}
	}
	TidyVideo(path)
	return nil
}

// TidyVideo removes the folder of a video's frames if there is nothing in it, and reports whether it has gone.
func TidyVideo(path string) bool {
	records := filepath.Dir(recordPath(FramesOf(path), 0))
	_, _ = os.Remove(records), os.Remove(filepath.Dir(records)) // only an empty folder goes
	return remove(filepath.Dir(FramesOf(path))) == nil
}
