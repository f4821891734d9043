package gpu

// #include "vk.h"
import "C"

import (
	"cmp"
	"fmt"
	"image"
	"slices"
)

// ImageDesc describes an image.
type ImageDesc struct {
	Label         string
	Width, Height int // pixels, from 1 to Info.MaxImageSide
}

// An Image is an RGBA8 texture whose bytes are sampled as they are, with no sRGB decoding.
// It starts transparent black.
type Image struct {
	resource
	handle C.kv_image
	view   C.VkImageView
	size   image.Point
}

// NewImage allocates an image.
func (d *Device) NewImage(desc ImageDesc) (*Image, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.newImage(desc, C.VK_FORMAT_R8G8B8A8_UNORM, C.VK_IMAGE_USAGE_SAMPLED_BIT, C.VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL)
}

func (d *Device) newImage(desc ImageDesc, format C.VkFormat, usage C.VkImageUsageFlags, resting C.VkImageLayout) (*Image, error) {
	name := cmp.Or(desc.Label, "an image")
	if most := d.adapter.MaxImageSide; min(desc.Width, desc.Height) < 1 || max(desc.Width, desc.Height) > most {
		return nil, fmt.Errorf("%s is %d x %d pixels, and %s allows 1 to %d a side", name, desc.Width, desc.Height, d.adapter.Name, most)
	}
	if d.fault != nil {
		return nil, d.fault
	}
	var handle C.VkImage
	var view C.VkImageView
	var needs C.VkMemoryRequirements
	if err := check(C.kv_create_image(d.vk, C.uint32_t(desc.Width), C.uint32_t(desc.Height), format, usage, &handle, &needs), name); err != nil {
		return nil, err
	}
	m := &Image{handle: C.kv_image{handle: handle, resting: resting}, size: image.Pt(desc.Width, desc.Height)}
	d.adopt(&m.resource, name, func() {
		d.fresh = slices.DeleteFunc(d.fresh, func(other *Image) bool { return other == m })
		d.destroyObject(C.VK_OBJECT_TYPE_IMAGE_VIEW, m.view)
		d.destroyObject(C.VK_OBJECT_TYPE_IMAGE, handle)
	})
	err := d.allocate(&m.resource, needs, DeviceLocal)
	if err == nil {
		err = check(C.kv_bind_image(d.vk, handle, m.memory), name)
	}
	if err == nil {
		err = check(C.kv_create_view(d.vk, handle, format, &view), name)
	}
	if err != nil {
		d.destroyResource(&m.resource)
		return nil, err
	}
	m.view = view
	d.fresh = append(d.fresh, m)
	d.label(C.VK_OBJECT_TYPE_IMAGE, handle, name)
	return m, nil
}

// Size gives the width and height in pixels; a nil image has none.
func (m *Image) Size() image.Point {
	if m == nil {
		return image.Point{}
	}
	return m.size
}

// Released reports whether the image can no longer be used.
func (m *Image) Released() bool { return m == nil || m.released.Load() }

// Release frees the image once the GPU has finished with it. It does nothing to a nil or released image.
func (m *Image) Release() {
	if m != nil {
		m.release()
	}
}

// CopyToImage copies tight RGBA8 rows from the start of src into the top left of dst.
func (c *Commands) CopyToImage(src *Buffer, dst *Image, width, height int) {
	c.CopyToImageArea(src, 0, dst, image.Rectangle{Max: image.Pt(width, height)})
}

// CopyToImageArea copies tight RGBA8 rows, from an offset in src that is a multiple of 4, into an area of dst.
func (c *Commands) CopyToImageArea(src *Buffer, offset int64, dst *Image, area image.Rectangle) {
	c.copyImage(true, src, offset, dst, area)
}

// CopyFromImage copies the whole of src to the start of dst, as tight RGBA8 rows.
func (c *Commands) CopyFromImage(src *Image, dst *Buffer) {
	c.copyImage(false, dst, 0, src, image.Rectangle{Max: src.Size()})
}

func (c *Commands) copyImage(toImage bool, b *Buffer, offset int64, m *Image, area image.Rectangle) {
	const command = "an image copy"
	if m == nil {
		c.fail("%s: the image is nil", command)
		return
	}
	if !c.outsideDraw(command) || !c.usableBuffer(command, b) || !c.usable(command, &m.resource) || area.Empty() {
		return
	}
	if !area.In(image.Rectangle{Max: m.size}) || offset&3 != 0 || !b.holds(offset, 4*int64(area.Dx())*int64(area.Dy())) {
		c.fail("%s: pixels %v of %s %v do not fit, or overrun %s (%d bytes) from %d", command, area, m.name, m.size, b.name, b.size, offset)
		return
	}
	C.kv_copy_image(c.device.vk, c.slot, flag(toImage), b.handle, C.uint64_t(offset), m.handle, rect(area))
}

func rect(r image.Rectangle) C.VkRect2D {
	return C.VkRect2D{C.VkOffset2D{C.int32_t(r.Min.X), C.int32_t(r.Min.Y)}, extent(r.Size())}
}

func extent(size image.Point) C.VkExtent2D {
	return C.VkExtent2D{C.uint32_t(size.X), C.uint32_t(size.Y)}
}
