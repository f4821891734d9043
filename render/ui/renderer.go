// Package ui draws Dear ImGui's lists with package gpu. Colours are sRGB-encoded bytes, and reach
// the target unchanged.
package ui

import (
	"cmp"
	"image"
	"image/color"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/render/gpu"
	"karst/shaders"
)

// A Renderer draws one ImGui context.
type Renderer struct {
	// Background shows wherever nothing is drawn.
	Background color.NRGBA

	device   *gpu.Device
	painters [styles]*gpu.Painter
	meshes   [gpu.InFlight]mesh
	textures map[imgui.TextureID]*Texture
	uploads  []upload
	plain    bool // draws everything in the general style, which the tests compare against
}

const vertexBytes = int(unsafe.Sizeof(gpu.Vertex{}))

type mesh struct{ vertices, indices *gpu.Buffer }

// Declare tells a new ImGui context what a Renderer can do. Call it before the first frame.
func Declare(io *imgui.IO) {
	io.SetBackendFlags(io.BackendFlags() | imgui.BackendFlagsRendererHasTextures | imgui.BackendFlagsRendererHasVtxOffset)
}

// New makes a renderer.
func New(d *gpu.Device) (*Renderer, error) {
	r := &Renderer{textures: map[imgui.TextureID]*Texture{}}
	if err := r.MoveTo(d); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// MoveTo starts afresh on a device: another, after the first was lost, or the same, after a submission
// failed. Uploaded pictures come along. A texture from Register needs an image of the new device.
func (r *Renderer) MoveTo(d *gpu.Device) (err error) {
	r.letGo()
	r.device = d
	const tinted, flat, untinted = 0, 1, 2 // MODE in ui.frag
	for s, mode := range [styles]uint32{general: tinted, solid: flat, translucent: flat, picture: untinted} {
		r.painters[s], err = d.NewPainter(gpu.PainterDesc{
			Label: "the interface's shaders", Vertex: shaders.UIVertex, Fragment: shaders.UIFragment,
			Constants: []uint32{mode}, Blend: style(s) == general || style(s) == translucent,
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Close releases what the renderer holds, its textures included.
func (r *Renderer) Close() {
	for _, t := range r.textures {
		t.Release()
	}
	r.letGo()
}

// letGo releases what is on the device.
func (r *Renderer) letGo() {
	for _, t := range r.textures {
		if t.owned.Release(); t.owned != nil && t.pixels == nil {
			t.Release() // an atlas, which ImGui still has
		}
	}
	for _, m := range r.meshes {
		m.vertices.Release()
		m.indices.Release()
	}
	for _, p := range r.painters {
		p.Release()
	}
	r.meshes, r.uploads = [gpu.InFlight]mesh{}, nil
}

// Draw records one ImGui frame over the whole target, after everything else in c. Call it at most
// once a submission, before ImGui's next frame begins. A nil target, as from a minimised window,
// only brings the textures up to date. Unless Draw fails, c must be submitted, or MoveTo called.
func (r *Renderer) Draw(c *gpu.Commands, target *gpu.Target, frame *imgui.DrawData) error {
	data := (*drawData)(unsafe.Pointer(frame.CData))
	m := &r.meshes[c.Slot()]
	// Whatever can fail comes before the uploads, which would be lost with the submission.
	err := cmp.Or(c.Err(), r.reserve(&m.vertices, int64(data.vertices)*int64(vertexBytes)), r.reserve(&m.indices, 2*int64(data.indices)))
	for _, atlas := range data.textures.slice() {
		err = cmp.Or(err, r.followAtlas(atlas))
	}
	if err == nil {
		r.restorePictures()
		err = r.sendUploads(c)
	}
	if err != nil {
		r.forgetAtlases(data)
		return err
	}
	if target == nil {
		return c.Err()
	}

	// Lists are drawn pixel for pixel, so a frame laid out for another size is cropped and never blurred.
	size := target.Size()
	sx, sy := 2*data.scale[0]/float32(size.X), 2*data.scale[1]/float32(size.Y)
	push := [4]float32{sx, sy, -1 - data.origin[0]*sx, -1 - data.origin[1]*sy}
	c.BeginDraw(gpu.DrawDesc{Target: target, Clear: r.Background, Vertices: m.vertices, Indices: m.indices}, bytesOf(push[:]))
	firstVertex, firstIndex := 0, 0
	for _, list := range data.lists.slice() {
		copy(m.vertices.Mapped()[firstVertex*vertexBytes:], bytesOf(list.vertices.slice()))
		copy(m.indices.Mapped()[2*firstIndex:], bytesOf(list.indices.slice()))
		r.drawList(c, data, list, firstVertex, firstIndex)
		firstVertex += int(list.vertices.size)
		firstIndex += int(list.indices.size)
	}
	c.EndDraw()
	return c.Err()
}

// forgetAtlases makes the next frame send ImGui's textures afresh, since their pixels may have moved by then.
func (r *Renderer) forgetAtlases(data *drawData) {
	for _, atlas := range data.textures.slice() {
		r.textures[atlas.id].Release()
	}
}

func (r *Renderer) drawList(c *gpu.Commands, data *drawData, list *drawList, firstVertex, firstIndex int) {
	for _, command := range list.commands.slice() {
		id := command.texture
		if command.atlas != nil {
			id = command.atlas.id
		}
		t := r.textures[id]
		if command.callback != 0 || t == nil || t.Image.Released() {
			continue
		}
		whole := gpu.Triangles{
			Image: t.Image, Nearest: t.Nearest,
			Clip:       image.Rectangle{data.pixel(command.clip[0], command.clip[1]), data.pixel(command.clip[2], command.clip[3])},
			FirstIndex: firstIndex + int(command.firstIndex), FirstVertex: firstVertex + int(command.firstVertex),
		}
		indices := list.indices.slice()[command.firstIndex:][:command.count]
		r.drawRuns(c, whole, indices, list.vertices.slice()[command.firstVertex:], t, command.atlas)
	}
}

func (d *drawData) pixel(x, y float32) image.Point {
	const far = 1 << 20 // pixels; ImGui writes "no clipping" as the largest float
	return image.Pt(int(min(max((x-d.origin[0])*d.scale[0], 0), far)), int(min(max((y-d.origin[1])*d.scale[1], 0), far)))
}

// reserve grows a buffer, with room to spare so that it seldom grows again.
func (r *Renderer) reserve(b **gpu.Buffer, bytes int64) (err error) {
	const least = 64 << 10
	if *b == nil || (*b).Size() < bytes {
		(*b).Release()
		*b, err = r.device.NewBuffer(gpu.BufferDesc{Label: "the interface's triangles", Bytes: max(bytes+bytes/2, least), Memory: gpu.Upload})
	}
	return err
}
