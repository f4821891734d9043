package pictures

import (
	"bytes"
	"image"
	"image/png"
	"os"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/draw"

	"karst/editor/internal/kit"
	"karst/render/ui"
)

// A result is the render that has just ended. It stays in a corner of the viewport, since the user may have been away meanwhile.
type result struct {
	take
	texture *ui.Texture // of its preview, if it has one
}

// The most units that a preview takes.
const (
	previewWidth  = 280
	previewHeight = 170
)

// previewOf returns a small copy of a PNG. It is nil for another format, and for a picture that would take much memory to read.
func previewOf(path string) image.Image {
	const mostPixels, mostBytes, sharpness = 4096 * 4096, 128 << 20, 2
	if info, err := os.Stat(path); err != nil || info.Size() > mostBytes {
		return nil
	}
	data, _ := os.ReadFile(path) // what cannot be read is no PNG
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width*size.Height > mostPixels {
		return nil
	}
	whole, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	size := whole.Bounds().Size()
	scale := sharpness * min(previewWidth/float64(size.X), previewHeight/float64(size.Y))
	small := image.NewNRGBA(image.Rect(0, 0, max(int(scale*float64(size.X)), 1), max(int(scale*float64(size.Y)), 1)))
	draw.BiLinear.Scale(small, small.Rect, whole, whole.Bounds(), draw.Src, nil)
	return small
}

func (e *Pictures) showResult(t take) {
	e.closeResult()
	if e.result.take = t; t.preview != nil {
		e.result.texture = e.Stage.Picture.Upload(t.preview, ui.Sampling{})
	}
}

// closeResult reports whether there was one.
func (e *Pictures) closeResult() bool {
	was := e.result
	e.result = result{}
	was.texture.Release()
	return was.path != ""
}

func (e *Pictures) resultCard() {
	r, closed := &e.result, false
	if r.path == "" {
		return
	}
	kit.Overlay("render", imgui.Vec2{X: 1, Y: 1}, func() {
		if r.texture != nil {
			size := r.preview.Bounds().Size()
			scale := kit.Scale() * min(previewWidth/float32(size.X), previewHeight/float32(size.Y))
			imgui.Image(r.texture.Ref(), imgui.Vec2{X: scale * float32(size.X), Y: scale * float32(size.Y)})
		}
		kit.Styled(kit.Elide("Rendered "+r.name, kit.Px(previewWidth)), kit.Regular, kit.ColorText)
		kit.Tipped("Rendered", r.path)
		const half = previewWidth/2 - 4
		if kit.ButtonWith("Copy the path", nil, kit.Secondary, half) {
			e.Host.SetClipboard(r.path)
			e.Notices.Toast(kit.Info, r.path+" is on the clipboard.")
		}
		imgui.SameLineV(0, kit.Px(8))
		closed = kit.ButtonWith("Close", nil, kit.Secondary, half)
	})
	if closed {
		e.closeResult()
	}
}
