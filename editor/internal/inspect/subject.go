package inspect

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/tools"
	"karst/tools/objects"
	"karst/viewport"
	"karst/world"
)

// An extent is the box around the chosen objects, which is worked out again when they change.
type extent struct {
	of  scene.Objects
	ids []scene.ID
	box world.Box
}

func (s *Objects) bounds(in scene.Objects) world.Box {
	x, ids := &s.extent, s.Selection.Objects()
	if x.of != in || !slices.Equal(x.ids, ids) {
		*x = extent{in, ids, objects.Bounds(in, ids)}
	}
	return x.box
}

// pose returns that of the chosen object in the world or, for several, one in the middle of their floor.
func (s *Objects) pose(in scene.Objects) scene.Pose {
	if ids := s.Selection.Objects(); len(ids) == 1 {
		p, _ := in.Lookup(ids[0])
		return p.InWorld
	}
	return scene.PoseAt(objects.Foot(s.bounds(in)))
}

// moveTo proposes that the chosen objects go from one pose, which they have in a document, to another.
func (s *Objects) moveTo(verb string, in *scene.Document, from, to scene.Pose) {
	ids := s.Selection.Objects()
	s.Propose(verb+" "+s.chosenName(), func(*scene.Document) objects.Plan {
		if len(ids) == 1 {
			return objects.SetPose(in, ids[0], to)
		}
		return objects.Transform(in, ids, to.Times(scene.PoseAt([3]float64{}).Under(from)))
	})
}

// Repose proposes another pose in the world for the chosen objects.
func (s *Objects) Repose(verb string, change func(scene.Pose) scene.Pose) {
	d := s.Ahead()
	from := s.pose(d.Objects)
	s.moveTo(verb, d, from, change(from))
}

func (s *Objects) subject() *feature.Subject {
	if len(s.Selection.Objects()) == 0 {
		return nil
	}
	return s.Subject()
}

// Subject returns what the edit commands do to the chosen objects, for a tool that changes some of that.
func (s *Objects) Subject() *feature.Subject {
	return &feature.Subject{Bounds: s.surroundings, Delete: s.delete, Duplicate: func() { s.Duplicate(objects.Duplicate) }, Copy: s.copy, Repose: s.Repose}
}

// surroundings returns the box that framing shows, which is more than a point.
func (s *Objects) surroundings() world.Box {
	const least = 40 // voxels across
	box := s.bounds(s.Ahead().Objects)
	if size := box.Size(); max(size[0], size[1], size[2]) < least {
		return box.Grow((least - max(size[0], size[1], size[2])) / 2)
	}
	return box
}

func (s *Objects) delete() {
	ids := s.Selection.Objects()
	s.Do("Delete "+s.chosenName(), func(d *scene.Document) objects.Plan { return objects.Remove(d, ids...) }, nil)
}

// Duplicate puts copies to the right of the chosen objects, so that both can be clicked.
func (s *Objects) Duplicate(plan func(d *scene.Document, ids []scene.ID, shift [3]float64) objects.Plan) {
	const least = 8 // voxels
	ids, box, right := s.Selection.Objects(), s.bounds(s.Ahead().Objects), s.Stage.Lens().Level
	var along mgl64.Vec3
	axis := stage.LongestAxis(right)
	along[axis] = math.Copysign(1, right[axis])
	aside := max(float64(box.Size()[axis]), least)
	if p, one := s.Selection.Object(nil); one && p.Kind.Stamp == nil && !p.Kind.Scales { // a point, which should stay out of the rock
		aside = max(s.ClearWay(p.InWorld.At, along, least), 1)
	}
	s.Do("Duplicate "+s.chosenName(), func(d *scene.Document) objects.Plan { return plan(d, ids, along.Mul(aside)) }, s.Choose)
}

// ClearWay returns how many whole voxels, up to most, something can go from a point and be no more than halfway to the rock ahead.
func (s *Objects) ClearWay(from, along mgl64.Vec3, most int) float64 {
	if hit, found := s.Doc.View().Cast(world.NewRay(from, along), float32(2*most)); found {
		return math.Floor(float64(hit.Distance) / 2)
	}
	return float64(most)
}

// OffSurface returns the middle of the air voxel before a picked face, and the way out from that face.
func (s *Objects) OffSurface(pick viewport.Pick) (at, out mgl64.Vec3) {
	air, out := pick.Cell.Add(pick.Normal), mgl64.Vec3(pick.Normal.Point())
	if s.Stage.Globe().Round() && !s.Stage.Sight().XRay { // where the faces of level ground look three ways
		out = tools.NormalAround(s.Doc.View(), pick.Hit)
	}
	if s.Stage.Sight().XRay && !pick.Ground { // what is seen is the air itself, from the rock's side
		air, out = pick.Cell, out.Mul(-1)
	}
	return stage.MiddleOf(air), out
}

// spot returns where something new goes: before the surface in view or, in a plan, on the floor there.
func (s *Objects) spot(pick viewport.Pick, picked bool) mgl64.Vec3 {
	if !picked {
		return world.PosAt(s.Stage.Rig.Camera().Target).Point()
	}
	at, _ := s.OffSurface(pick)
	if floor, ok := s.Stage.FloorUnder(at, stage.TallestCave); ok && s.Stage.Sight().XRay {
		at = s.Stage.AtHeight(at, float64(floor)+0.5)
	}
	return world.PosAt(at).Point()
}

// SpotInView returns where a new object goes.
func (s *Objects) SpotInView() mgl64.Vec3 { return s.spot(s.Stage.InView()) }

func (s *Objects) copy(next func()) {
	clip := objects.Copy(s.Ahead(), s.Selection.Objects())
	name := s.chosenName()
	s.Selection.Clip = func(inPlace bool) {
		var shift mgl64.Vec3
		if !inPlace {
			shift = s.SpotInView().Sub(objects.Foot(clip.Bounds))
		}
		s.Do("Paste "+name, func(d *scene.Document) objects.Plan { return objects.Paste(d, clip, shift) }, s.Choose)
	}
	s.Notices.Toast(kit.Info, "Copied "+name+".")
	next()
}
