package gpu

// #include "vk.h"
import "C"

import (
	"errors"
	"fmt"
	"image"
)

// A Target is something to draw on: an offscreen picture, or one frame of a window.
type Target struct {
	resource
	size        image.Point
	format      C.VkFormat
	pass        C.VkRenderPass
	framebuffer C.VkFramebuffer
	image       *Image // nil for a window's
}

type passKey struct {
	format    C.VkFormat
	presented bool
}

// NewTarget makes an offscreen target.
func (d *Device) NewTarget(width, height int) (*Target, error) {
	// The byte order of nearly every window, so that both run the same pipelines.
	const format = C.VK_FORMAT_B8G8R8A8_UNORM
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.adapter.c.draws == 0 {
		return nil, fmt.Errorf("%s can compute but not draw; choose another device with --gpu", d.adapter.Name)
	}
	m, err := d.newImage(ImageDesc{"the offscreen picture", width, height}, format, C.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, C.VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL)
	if err != nil {
		return nil, err
	}
	t := &Target{image: m}
	if err := t.attach(d, passKey{format, false}, m.view, m.size); err != nil {
		d.destroyResource(&m.resource)
		return nil, err
	}
	d.adopt(&t.resource, m.name, func() { d.destroyObject(C.VK_OBJECT_TYPE_FRAMEBUFFER, t.framebuffer) })
	return t, nil
}

// attach points t at an image view. The caller holds d.mu.
func (t *Target) attach(d *Device, key passKey, view C.VkImageView, size image.Point) error {
	pass := d.passes[key]
	if pass == 0 {
		if err := check(C.kv_create_pass(d.vk, key.format, flag(key.presented), &pass), "making a render pass"); err != nil {
			return err
		}
		d.passes[key] = pass
	}
	var framebuffer C.VkFramebuffer
	if err := check(C.kv_create_framebuffer(d.vk, pass, view, C.uint32_t(size.X), C.uint32_t(size.Y), &framebuffer), "making a framebuffer"); err != nil {
		return err
	}
	t.device, t.size, t.format, t.pass, t.framebuffer = d, size, key.format, pass, framebuffer
	return nil
}

// Size gives the width and height in pixels; a nil target has none.
func (t *Target) Size() image.Point {
	if t == nil {
		return image.Point{}
	}
	return t.size
}

// Release frees an offscreen target once the GPU has finished with it. It does nothing to any other.
func (t *Target) Release() {
	if t != nil && t.image != nil {
		t.release()
		t.image.release()
	}
}

// Read waits for all that was submitted and gives an offscreen target's picture, opaque.
// It makes a submission of its own, so none may be open.
func (t *Target) Read() (*image.RGBA, error) {
	if t.image == nil {
		return nil, errors.New("gpu: a window cannot be read back; draw to an offscreen target")
	}
	d := t.device
	pixels, err := d.NewBuffer(BufferDesc{"the picture's readback", 4 * int64(t.size.X) * int64(t.size.Y), Readback})
	if err != nil {
		return nil, err
	}
	defer pixels.Release()
	c, err := d.Begin()
	if err != nil {
		return nil, err
	}
	c.CopyFromImage(t.image, pixels)
	ticket, err := c.Submit()
	if err == nil {
		err = d.Wait(ticket)
	}
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rectangle{Max: t.size})
	p := picture.Pix
	copy(p, pixels.Mapped())
	for i := 0; i < len(p); i += 4 {
		p[i], p[i+2], p[i+3] = p[i+2], p[i], 0xff
	}
	return picture, nil
}
