package prefab

import (
	"context"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/vox"
	"karst/world"
)

// FromParts is [FromScene] for a scene whose voxels a file has too. If that has them all as objects, it becomes the model's Pieces.
func FromParts(ctx context.Context, whole *vox.Scene, parts *vox.File, source string) (*Model, error) {
	m, err := FromScene(ctx, whole, source)
	if err != nil || parts.Objects.Count(scene.Prefab) == 0 || len(parts.World.Layers) > 1 {
		return m, err
	}
	pieces, anchor := *parts, whole.World.Region().Min.Sub(m.Bounds.Min).Point()
	for top := range parts.Objects.Children(0) {
		o := *top
		o.Pose.At = mgl64.Vec3(o.Pose.At).Sub(anchor)
		pieces.Objects = pieces.Objects.With(o)
	}
	m.Pieces = &pieces
	return m, nil
}

// ComesApart reports whether a copy is to be put down as its pieces. One that digs needs its whole shape.
func (m *Model) ComesApart(p world.Placement) bool {
	return m.Pieces != nil && p.Mode == world.Merge && !p.ClearInside
}

// PlacePieces returns d with the model's pieces in a new group that stands where a copy would, and the layer of their voxels.
func (m *Model) PlacePieces(ctx context.Context, d *scene.Document, p world.Placement) (next *scene.Document, group scene.ID, layer world.LayerID, err error) {
	if next, _, err = m.Pieces.ImportInto(ctx, d, m.Name, p.At); err != nil {
		return nil, 0, 0, err
	}
	objects := next.Objects
	for was, is := range objects.ChangedSince(d.Objects) {
		switch {
		case was != nil:
		case is.Parent == 0:
			turned := *is
			turned.Pose, group = scene.PoseOf(p), is.ID
			objects = objects.With(turned)
		case is.Prefab != nil:
			layer = is.Layer
		}
	}
	next, err = next.WithObjects(ctx, objects, nil)
	return next, group, layer, err
}
