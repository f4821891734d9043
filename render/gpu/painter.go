package gpu

// #include "vk.h"
import "C"

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"unsafe"
)

// A Vertex is what a painter's vertex shader takes, at locations 0, 1 and 2.
type Vertex struct {
	Pos, UV [2]float32
	Color   color.NRGBA
}

// PainterDesc describes a way to draw triangles. The fragment shader has one sampler2D, at binding 0.
type PainterDesc struct {
	Label            string
	Vertex, Fragment []byte   // SPIR-V
	Constants        []uint32 // specialisation constants of both, from id 0
	Blend            bool     // lays straight alpha over the target, rather than replacing it
}

// A Painter is a pair of shaders, compiled for each target format when first drawn with.
type Painter struct {
	resource
	vertex, fragment, constants []uint32
	blend                       bool
	pipelines                   map[C.VkFormat]C.kv_pipeline
}

// NewPainter makes a painter.
func (d *Device) NewPainter(desc PainterDesc) (p *Painter, err error) {
	name := cmp.Or(desc.Label, "a painter")
	p = &Painter{constants: slices.Clone(desc.Constants), blend: desc.Blend, pipelines: map[C.VkFormat]C.kv_pipeline{}}
	if p.vertex, err = shaderWords(name, desc.Vertex, desc.Constants); err != nil {
		return nil, err
	}
	if p.fragment, err = shaderWords(name, desc.Fragment, desc.Constants); err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.fault != nil {
		return nil, d.fault
	}
	d.adopt(&p.resource, name, func() {
		for _, pipeline := range p.pipelines {
			C.kv_destroy_pipeline(d.vk, pipeline)
		}
	})
	return p, nil
}

// Release frees the painter once the GPU has finished with it. It does nothing to a nil or released painter.
func (p *Painter) Release() {
	if p != nil {
		p.release()
	}
}

func (p *Painter) pipelineFor(t *Target) (C.kv_pipeline, error) {
	if pipeline, ok := p.pipelines[t.format]; ok {
		return pipeline, nil
	}
	var pipeline C.kv_pipeline
	result := C.kv_create_painter(p.device.vk, t.pass, words(p.vertex), C.size_t(len(p.vertex)), words(p.fragment), C.size_t(len(p.fragment)),
		words(p.constants), C.uint32_t(len(p.constants)), flag(p.blend), &pipeline)
	if err := check(result, "compiling "+p.name); err != nil {
		C.kv_destroy_pipeline(p.device.vk, pipeline)
		return C.kv_pipeline{}, err
	}
	p.pipelines[t.format] = pipeline
	return pipeline, nil
}

// DrawDesc describes a run of draws.
type DrawDesc struct {
	Target   *Target
	Clear    color.NRGBA // the target is first filled with this, opaque
	Vertices *Buffer     // of Vertex
	Indices  *Buffer     // of uint16
}

// Triangles is one draw.
type Triangles struct {
	Painter *Painter
	Image   *Image
	Nearest bool            // samples the image without filtering
	Clip    image.Rectangle // pixels of the target

	FirstIndex, Indices int
	FirstVertex         int // added to each index
}

// drawState is what is bound between BeginDraw and EndDraw.
type drawState struct {
	target   *Target
	indices  *Buffer
	painter  *Painter
	pipeline C.kv_pipeline
	image    *Image
	nearest  bool
}

// BeginDraw clears a target and starts drawing on it, after all that is recorded so far. Every
// painter gets the same push constants. Only Draw may be recorded until EndDraw.
func (c *Commands) BeginDraw(desc DrawDesc, push []byte) {
	const command = "BeginDraw"
	t := desc.Target
	if t == nil || t.image == nil && (c.window == nil || t != &c.window.current().Target) {
		c.fail("%s: the target is nil, or a window's image that these commands did not acquire", command)
		return
	}
	if !c.outsideDraw(command) || !c.usable(command, &t.resource) || !c.setPush(command, push) ||
		!c.usableBuffer(command, desc.Vertices) || !c.usableBuffer(command, desc.Indices) {
		return
	}
	C.kv_begin_draw(c.device.vk, c.slot, t.pass, t.framebuffer, C.uint32_t(t.size.X), C.uint32_t(t.size.Y),
		C.float(desc.Clear.R)/255, C.float(desc.Clear.G)/255, C.float(desc.Clear.B)/255)
	C.kv_bind_mesh(c.device.vk, c.slot, desc.Vertices.handle, desc.Indices.handle)
	c.drawing = drawState{target: t, indices: desc.Indices}
	c.windowDrawn = c.windowDrawn || t.image == nil
}

// Draw draws triangles over those before them.
func (c *Commands) Draw(t Triangles) {
	s := &c.drawing
	if s.target == nil || t.Painter == nil || t.Image == nil {
		c.fail("Draw needs BeginDraw, a painter and an image")
		return
	}
	if t.FirstVertex < 0 || !s.indices.holds(2*int64(t.FirstIndex), 2*int64(t.Indices)) {
		c.fail("Draw: %d indices from %d overrun %s", t.Indices, t.FirstIndex, s.indices.name)
	}
	clip := t.Clip.Intersect(image.Rectangle{Max: s.target.size})
	if c.usable("Draw", &t.Painter.resource) && c.usable("Draw", &t.Image.resource) && !clip.Empty() && t.Indices > 0 && c.bind(t) {
		C.kv_draw(c.device.vk, c.slot, rect(clip), C.uint32_t(t.Indices), C.uint32_t(t.FirstIndex), C.int32_t(t.FirstVertex))
	}
}

// bind changes only what differs from the last draw. All painters have the same layout, so the
// image stays bound from one to the next.
func (c *Commands) bind(t Triangles) bool {
	s := &c.drawing
	if t.Painter != s.painter {
		if s.pipeline, c.err = t.Painter.pipelineFor(s.target); c.err != nil {
			return false
		}
		s.painter = t.Painter
		C.kv_bind_painter(c.device.vk, c.slot, s.pipeline, unsafe.Pointer(&c.scratch.push[0]))
	}
	if t.Image != s.image || t.Nearest != s.nearest {
		s.image, s.nearest = t.Image, t.Nearest
		if pool, ok := c.descriptors(0); ok {
			c.err = check(C.kv_bind_texture(c.device.vk, c.slot, s.pipeline, pool, t.Image.view, flag(t.Nearest)), t.Image.name)
		}
	}
	return c.err == nil
}

// EndDraw finishes what BeginDraw started. Later commands wait for it.
func (c *Commands) EndDraw() {
	if c.drawing.target == nil {
		c.fail("EndDraw without BeginDraw")
	}
	if c.err == nil {
		C.kv_end_draw(c.device.vk, c.slot)
	}
	c.drawing = drawState{}
}
