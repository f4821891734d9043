package clip

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/hajimehoshi/go-mp3"
	"github.com/mewkiz/flac"
)

func damaged(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("it is cut short")
	}
	return fmt.Errorf("it is damaged (%w)", err)
}

func (b *builder) readFLAC(file string) error {
	stream, err := flac.New(strings.NewReader(file))
	if err != nil {
		return damaged(err)
	}
	info := stream.Info
	if info.BitsPerSample > 24 {
		return b.convert(file, "flac", "a FLAC file of 32 bits")
	}
	if err := b.begin(int(info.SampleRate), int(info.NChannels), int64(info.NSamples)); err != nil {
		return err
	}
	frame, scale := make([]float64, b.Channels), 1/float64(int64(1)<<(info.BitsPerSample-1))
	for info.NSamples == 0 || uint64(b.frames()) < info.NSamples { // a tag may follow the last
		block, err := stream.ParseNext()
		if errors.Is(err, io.EOF) && info.NSamples == 0 {
			break
		}
		if err != nil {
			return damaged(err)
		}
		for at := range int(block.BlockSize) {
			for i := range frame {
				frame[i] = float64(block.Subframes[i].Samples[at]) * scale
			}
			if err := b.add(frame); err != nil {
				return err
			}
		}
	}
	return nil
}

// firstMP3Frame returns where one of layer 3 begins, after any padding, or -1.
func firstMP3Frame(file string) int {
	rest := strings.TrimLeft(file, "\x00")
	if len(rest) < 4 || rest[0] != 0xff || rest[1]&0xe6 != 0xe2 {
		return -1
	}
	return len(file) - len(rest)
}

func (b *builder) readMP3(file string) error {
	version, channels := file[1]>>3&3, 2 // 3 is MPEG 1, 2 is MPEG 2, and 0 is MPEG 2.5
	if file[3]>>6 == 3 {
		channels = 1
	}
	if version == 0 {
		return b.convert(file, "mp3", "an MP3 file of under 16 kHz")
	}
	// Given a reader that seeks, the decoder would first go through the whole file, and stumble over any tag at its end.
	unread := strings.NewReader(file)
	decoder, err := mp3.NewDecoder(struct{ io.Reader }{unread})
	if err != nil {
		return damaged(err)
	}
	skip, frames := mp3Gaps(file, map[byte]int{3: 1152, 2: 576}[version])
	if err := b.begin(decoder.SampleRate(), channels, int64(frames)); err != nil {
		return err
	}
	from, pair, frame := bufio.NewReader(decoder), make([]byte, 4), make([]float64, 2)
	for ; frames == 0 || b.frames() < frames; skip-- {
		if _, err := io.ReadFull(from, pair); err != nil {
			// Without a count of frames, the end is where little but a tag is left. With one, the decoder's own delay may be missing.
			if frames == 0 && unread.Len() < len(file)/8 || frames > 0 && b.frames() >= frames-1152 {
				break
			}
			return damaged(err)
		}
		if skip <= 0 {
			frame[0], frame[1] = float64(int16(pair[1])<<8|int16(pair[0]))/32768, float64(int16(pair[3])<<8|int16(pair[2]))/32768
			if err := b.add(frame[:channels]); err != nil {
				return err
			}
		}
	}
	return nil
}

// mp3Gaps returns the frames of silence that come before the sound, and the frames of sound, as the encoder has noted them in
// the first block. A loop would have a gap without. Both are 0 if there is no note.
func mp3Gaps(file string, block int) (skip, frames int) {
	const decoderDelay, noteBytes = 529, 144
	head := file[:min(len(file), 42)]
	at := max(strings.Index(head, "Xing"), strings.Index(head, "Info"))
	if at < 0 || len(file) < at+noteBytes || file[at+7]&15 != 15 {
		return 0, 0
	}
	note := file[at:]
	blocks := int(note[8])<<24 | int(note[9])<<16 | int(note[10])<<8 | int(note[11])
	delay, padding := int(note[141])<<4|int(note[142]>>4), int(note[142]&15)<<8|int(note[143])
	return block + delay + decoderDelay, max(blocks*block-delay-padding, 0)
}

// readOgg refuses a file that ends within a page, of which ffmpeg would give the first part without a word.
func (b *builder) readOgg(file string) error {
	const head = 27 // bytes of a page, of which the last counts the lengths that follow
	for rest := file; strings.HasPrefix(rest, "OggS"); {
		size := head
		for i := 0; head+i <= len(rest) && i <= int(rest[head-1]); i++ {
			size += int(rest[head-1+i])
		}
		if size > len(rest) {
			return damaged(io.ErrUnexpectedEOF)
		}
		rest = rest[size:]
	}
	return b.convert(file, "ogg", "an Ogg file")
}

// convert has ffmpeg decode a file. It is told the container and may open nothing but its pipes, so the file cannot lead it to others.
func (b *builder) convert(file, container, what string) error {
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		return fmt.Errorf("%s needs ffmpeg, which is not installed or not on the PATH; install it, or save the sound as plain WAV, FLAC or MP3", what)
	}
	args := fmt.Sprintf("-hide_banner -loglevel error -protocol_whitelist pipe -f %s -i pipe:0 -vn -t %g -fs %d -af aformat=channel_layouts=mono|stereo -c:a pcm_s16le -f wav pipe:1",
		container, MaxLength.Seconds()+1, 2*maxSamples+1<<16) // just past the limits, so that what is too long is refused and never cut
	command, said, made := exec.CommandContext(b.ctx, program, strings.Fields(args)...), new(bytes.Buffer), new(strings.Builder)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(file), made, said
	if err := command.Run(); err != nil || made.Len() < 12 {
		first, _, _ := strings.Cut(strings.TrimSpace(said.String()), "\n")
		return fmt.Errorf("it is damaged, or has no sound that ffmpeg knows (%.200s)", first)
	}
	return b.readWAV(made.String())
}
