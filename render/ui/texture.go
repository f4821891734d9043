package ui

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"sync/atomic"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/render/gpu"
)

// Sampling says how a texture is drawn. The zero value filters linearly and blends by alpha.
type Sampling struct {
	Nearest bool // keeps pixels square when scaled
	Opaque  bool // ignores the texture's alpha when drawn untinted, which is much cheaper without a GPU
}

// A Texture is an image that ImGui can draw. Its fields may change between frames.
type Texture struct {
	Image *gpu.Image // nothing is drawn while it is nil or released
	Sampling

	renderer *Renderer
	id       imgui.TextureID
	ref      *imgui.TextureRef
	owned    *gpu.Image   // made by the renderer, and released with the texture
	pixels   *image.NRGBA // of an uploaded picture, kept for the next device
}

// lastID is shared by all renderers, so that a new one never mistakes an old one's texture for its own.
var lastID atomic.Uint64

// upload is pixels on their way to part of an image.
type upload struct {
	from image.NRGBA
	area image.Rectangle
	to   *gpu.Image
}

// Register makes an image drawable. The image stays the caller's to release, and may be nil for now.
func (r *Renderer) Register(m *gpu.Image, s Sampling) *Texture {
	t := &Texture{Image: m, Sampling: s, renderer: r, id: imgui.TextureID(lastID.Add(1))}
	t.ref = imgui.NewTextureRefTextureID(t.id)
	r.textures[t.id] = t
	return t
}

// Upload makes a copy of a picture drawable. It is left out of frames for as long as the device has no room for it.
func (r *Renderer) Upload(picture image.Image, s Sampling) *Texture {
	t := r.Register(nil, s)
	t.pixels = image.NewNRGBA(image.Rectangle{Max: picture.Bounds().Size()})
	draw.Draw(t.pixels, t.pixels.Rect, picture, picture.Bounds().Min, draw.Src)
	return t
}

// restorePictures sends the uploaded pictures that the device lacks. After one that does not fit, the rest wait too.
func (r *Renderer) restorePictures() {
	for _, t := range r.textures {
		if t.pixels != nil && t.owned.Released() && errors.Is(t.send("a picture in the interface", *t.pixels), gpu.ErrOutOfMemory) {
			return
		}
	}
}

// send gives the texture an image of its own, with these pixels.
func (t *Texture) send(label string, pixels image.NRGBA) error {
	r := t.renderer
	m, err := r.device.NewImage(gpu.ImageDesc{Label: label, Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy()})
	if err == nil {
		t.Image, t.owned, r.uploads = m, m, append(r.uploads, upload{pixels, pixels.Rect, m})
	}
	return err
}

// Ref gives what ImGui's image functions take. It is valid until Release.
func (t *Texture) Ref() imgui.TextureRef { return *t.ref }

// Release forgets the texture; draws of it that are not yet rendered are skipped. It does nothing
// to a nil or released texture.
func (t *Texture) Release() {
	if t == nil || t.ref == nil {
		return
	}
	delete(t.renderer.textures, t.id)
	t.owned.Release()
	t.ref.Destroy()
	t.ref, t.pixels = nil, nil
}

// AddToAtlas copies a mask, as white with its alpha, into the current context's font atlas, where it
// draws in the same batch as text. FontAtlas.CustomRect gives its place, which changes as the atlas grows.
func AddToAtlas(mask *image.Alpha) (id imgui.FontAtlasRectId, ok bool) {
	atlas, size := imgui.CurrentIO().Fonts(), mask.Rect.Size()
	place := imgui.NewFontAtlasRect()
	defer place.Destroy()
	if id = atlas.AddCustomRectV(int32(size.X), int32(size.Y), place); id < 0 {
		return id, false
	}
	pixels := (*textureData)(unsafe.Pointer(atlas.TexData().CData)).picture()
	left, top := int(place.X()), int(place.Y())
	for y := range size.Y {
		for x := range size.X {
			pixels.SetNRGBA(left+x, top+y, color.NRGBA{255, 255, 255, mask.Pix[y*mask.Stride+x]})
		}
	}
	return id, true
}

// followAtlas does what ImGui asks for one of its own textures.
func (r *Renderer) followAtlas(data *textureData) error {
	t := r.textures[data.id]
	switch {
	case data.status == imgui.TextureStatusDestroyed:
		return nil
	case data.status == imgui.TextureStatusWantDestroy:
		t.Release()
		data.id, data.status = 0, imgui.TextureStatusDestroyed
		return nil
	case data.bytesPerPixel != 4:
		return errors.New("ui: the font atlas must be RGBA")
	case t == nil || data.status == imgui.TextureStatusWantCreate: // unknown after a change of device
		created := r.Register(nil, Sampling{})
		if err := created.send("the font atlas", data.picture()); err != nil {
			created.Release()
			return err
		}
		t.Release()
		data.id = created.id
	case data.status == imgui.TextureStatusWantUpdates:
		u := data.update
		r.uploads = append(r.uploads, upload{data.picture(), image.Rect(int(u.x), int(u.y), int(u.x+u.w), int(u.y+u.h)), t.Image})
	}
	data.status = imgui.TextureStatusOK
	return nil
}

// sendUploads records the pending uploads. They are rare, so their staging buffer lasts one submission.
func (r *Renderer) sendUploads(c *gpu.Commands) error {
	total := 0
	for _, u := range r.uploads {
		total += 4 * u.area.Dx() * u.area.Dy()
	}
	if total == 0 {
		return nil
	}
	staging, err := r.device.NewBuffer(gpu.BufferDesc{Label: "the interface's pictures", Bytes: int64(total), Memory: gpu.Upload})
	if err != nil {
		return err
	}
	defer staging.Release()
	offset := 0
	for _, u := range r.uploads {
		if u.to.Released() {
			continue
		}
		c.CopyToImageArea(staging, int64(offset), u.to, u.area)
		for y := u.area.Min.Y; y < u.area.Max.Y; y++ {
			offset += copy(staging.Mapped()[offset:], u.from.Pix[u.from.PixOffset(u.area.Min.X, y):][:4*u.area.Dx()])
		}
	}
	r.uploads = nil
	return nil
}
