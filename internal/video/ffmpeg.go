package video

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

func (v Video) ffmpeg() (string, error) {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return "", fmt.Errorf("%s: this format needs ffmpeg, which is not installed or not on the PATH; install it, or render a .gif or numbered .png frames", v.Path)
	}
	return program, nil
}

// run has ffmpeg encode the PNG files that feed writes. They go through a pipe, so no name of the user's is ever read as a pattern.
func (v Video) run(ctx context.Context, feed func(io.Writer) error, output ...string) error {
	program, err := v.ffmpeg()
	if err != nil {
		return err
	}
	c := FormatOf(v.Path).opaque
	if v.Transparent {
		c = FormatOf(v.Path).alpha
	}
	args := strings.Fields("-hide_banner -loglevel error -xerror -y -f image2pipe -c:v png -framerate " + strconv.FormatFloat(v.Rate, 'f', -1, 64) + " -i pipe:0" +
		// Left alone, ffmpeg converts by BT.601 and says nothing, and players then shift the colours.
		" -vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=" + c.pixels +
		",setparams=color_primaries=bt709:color_trc=bt709:colorspace=bt709:range=tv" +
		" -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv " + c.options)
	command, said := exec.CommandContext(ctx, program, append(args, output...)...), new(bytes.Buffer)
	command.Stderr = said
	pipe, err := command.StdinPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return fmt.Errorf("ffmpeg cannot be run: %w", err)
	}
	unfed := feed(pipe)
	_ = pipe.Close() // its exit status tells if it has gone
	if err := command.Wait(); err != nil {
		const most = 600 // bytes; the first lines have the cause
		return cmp.Or(ctx.Err(), fmt.Errorf("ffmpeg failed: %.*s", most, cmp.Or(strings.TrimSpace(said.String()), err.Error())))
	}
	return unfed
}

func (v Video) tryEncoder(ctx context.Context) error {
	err := v.run(ctx, func(w io.Writer) error {
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, image.NewGray(image.Rectangle{Max: v.Size}))
	}, "-f", "null", "-")
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%s: nothing was rendered, as a trial frame could not be encoded: %w", v.Path, err)
	}
	return err
}

// encode has ffmpeg write beside the frames, and copies that: it needs a file with a name, in which it can seek.
func (v Video) encode(ctx context.Context, to io.Writer, frames []string, progress func(float64)) error {
	made, err := os.CreateTemp(filepath.Dir(frames[0]), "joining-")
	if err != nil {
		return err
	}
	defer func() { _, _ = made.Close(), os.Remove(made.Name()) }()
	err = v.run(ctx, func(w io.Writer) error {
		for i, frame := range frames {
			data, err := os.ReadFile(frame)
			if err == nil {
				_, err = w.Write(data)
			}
			if err != nil {
				return err
			}
			progress(float64(i+1) / float64(len(frames)))
		}
		return nil
	}, "-f", FormatOf(v.Path).muxer, "file:"+made.Name())
	if err == nil {
		_, err = io.Copy(to, made)
	}
	return err
}
