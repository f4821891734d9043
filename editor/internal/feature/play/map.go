package play

import (
	"context"
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/internal/crash"
	"karst/render"
	"karst/render/ui"
	"karst/tools/chart"
	"karst/tools/worldmap"
	"karst/viewport"
	"karst/world"
)

const (
	mapUsualWidth = 640.0 // voxels along the panel's longer side
	mapZoomStep   = 1.5
	mapMinZoom    = -7 // 10,935 voxels, which with the margin is within worldmap.MaxWidth
	mapMaxZoom    = 6
	// mapMargin is how much wider than the panel a map is drawn, so that it can slide until the next is ready.
	mapMargin    = 1.25
	mapMaxPixels = 1024
	// mapRest is the pause between two maps, which leaves the cores to the viewport while the camera moves.
	mapRest = 150 * time.Millisecond
	// mapSlack is how many voxels the eye may move before the map is drawn again.
	mapSlack = 3
)

// mapState is the Map panel. Its drawing is no job, since the status bar would flicker with every step.
type mapState struct {
	zoom    float64 // steps in from the usual width
	shown   *worldmap.Map
	texture *ui.Texture
	err     error

	asked   worldmap.Request
	askedOf *world.World
	drawing chan mapOutcome // nil unless one is being drawn
	cancel  context.CancelFunc
	drawnAt time.Time

	// On a globe the map is of a chart, and all its places are in that.
	chart    chart.Chart
	globe    world.Globe
	anchored float64 // the height of its anchor
	viewer   chart.Viewer

	frame mapFrame // as last shown
}

type mapOutcome struct {
	drawn *worldmap.Map
	err   error
}

// A mapFrame maps between the world's X and Y and the panel's pixels.
type mapFrame struct {
	from, size imgui.Vec2
	eye        mgl64.Vec3 // shown in the middle
	scale      float64    // voxels in a pixel
}

func (f mapFrame) middle() imgui.Vec2 { return f.from.Add(f.size.Mul(0.5)) }

func (f mapFrame) pixel(p mgl64.Vec3) imgui.Vec2 {
	return f.middle().Add(imgui.Vec2{X: float32((p[0] - f.eye[0]) / f.scale), Y: float32((f.eye[1] - p[1]) / f.scale)})
}

func (f mapFrame) point(at imgui.Vec2) mgl64.Vec3 {
	d := at.Sub(f.middle())
	return f.eye.Add(mgl64.Vec3{float64(d.X) * f.scale, -float64(d.Y) * f.scale, 0})
}

// mapCentre is the eye, unless that looks at a model from outside: then it is over the camera's target.
func (e *play) mapCentre() mgl64.Vec3 {
	camera, w := e.Stage.Rig.Camera(), e.Doc.ShownWorld()
	if g := e.Stage.Globe(); g.Round() {
		const highest = 1024 // voxels over the land, from which all of that is within the map's reach
		return g.Above(g.Up(camera.Eye), min(g.Clearance(camera.Eye), highest))
	}
	if w.Endless() || e.Stage.Rig.Mode != viewport.Orbit || w.Region().Contains(world.PosAt(camera.Eye)) {
		return camera.Eye
	}
	return mgl64.Vec3{camera.Target[0], camera.Target[1], max(camera.Eye[2], float64(w.Region().Max[2]))}
}

// follow goes on to another chart when the map's centre has strayed, and returns the centre in it.
func (s *mapState) follow(g world.Globe, centre mgl64.Vec3) mgl64.Vec3 {
	const farthest = 1 << 16 // voxels
	if local := s.chart.Local(centre); g == s.globe && (!g.Round() || s.chart.Suits(mgl64.Vec3{local[0], local[1], s.anchored}) && local.Vec2().Len() < farthest) {
		return local
	}
	zoom := s.zoom
	s.close()
	anchor := g.Above(g.Up(centre), 0)
	s.zoom, s.globe, s.chart, s.anchored = zoom, g, chart.NorthUp(g, anchor), g.Height(anchor)
	return s.chart.Local(centre)
}

// refresh starts on a new map if the last one no longer serves.
func (s *mapState) refresh(e *play) {
	f, w := s.frame, e.Doc.ShownWorld()
	side := float64(max(f.size.X, f.size.Y)) * mapMargin
	r := worldmap.Request{Width: side * f.scale, Eye: f.eye, Pixels: min(int(side), mapMaxPixels)}
	same := w == s.askedOf && r.Width == s.asked.Width && r.Pixels == s.asked.Pixels && r.Eye.Sub(s.asked.Eye).Len() < mapSlack
	if same || s.drawing != nil {
		return
	}
	// Centres on one grid of pixels keep the walls from shimmering between maps.
	step := r.Width / float64(r.Pixels)
	r.Centre = mgl64.Vec2{math.Round(f.eye[0]/step) * step, math.Round(f.eye[1]/step) * step}
	ctx, cancel := context.WithCancel(context.Background())
	done, view, rest := make(chan mapOutcome, 1), s.viewer.View(s.chart, e.Doc.ViewOf(w)), mapRest-time.Since(s.drawnAt)
	s.asked, s.askedOf, s.drawing, s.cancel = r, w, done, cancel
	crash.Go(func() {
		shell.Pause(ctx, rest)
		drawn, err := worldmap.Draw(ctx, view, r)
		done <- mapOutcome{drawn, err}
		e.Host.Wake()
	})
}

// collect swaps in a map that has been finished.
func (s *mapState) collect(e *play) {
	select {
	case o := <-s.drawing:
		s.cancel()
		if s.drawing, s.drawnAt, s.err = nil, time.Now(), o.err; o.err != nil {
			return
		}
		s.texture.Release()
		s.shown, s.texture = o.drawn, e.Stage.Picture.Upload(o.drawn.Image, ui.Sampling{Opaque: true})
	default:
	}
}

func (s *mapState) close() {
	if s.drawing != nil {
		s.cancel()
		<-s.drawing
	}
	s.texture.Release()
	*s = mapState{}
}

func (s *mapState) zoomBy(steps float64) {
	s.zoom = mgl64.Clamp(s.zoom+steps, mapMinZoom, mapMaxZoom)
}

func (e *play) mapPanel() {
	s, room := &e.worldMap, imgui.ContentRegionAvail()
	size := imgui.Vec2{X: max(room.X, kit.Px(64)), Y: max(room.Y, kit.Px(64))}
	centre := s.follow(e.Stage.Globe(), e.mapCentre())
	s.frame = mapFrame{
		from: imgui.CursorScreenPos(), size: size, eye: centre,
		scale: mapUsualWidth / math.Pow(mapZoomStep, s.zoom) / float64(max(size.X, size.Y)),
	}
	s.refresh(e)
	imgui.SetNextItemAllowOverlap()
	clicked := imgui.InvisibleButton("map", size)
	hovered := imgui.IsItemHovered()
	kit.Tooltip(kit.Tip{Title: "Map", Shortcut: e.Actions.Key("play.map"), Help: "Click a floor to go there. The wheel zooms."})
	if hovered {
		s.zoomBy(float64(imgui.CurrentIO().MouseWheel()))
	}
	e.drawMap()
	if clicked && s.shown != nil {
		e.travelTo(s.frame.point(imgui.MousePos()))
	}

	inset := kit.Px(4)
	corner := s.frame.from.Add(imgui.Vec2{X: size.X - imgui.FrameHeight() - inset, Y: inset})
	backing := imgui.Vec2{X: imgui.FrameHeight(), Y: 2 * imgui.FrameHeight()}
	imgui.WindowDrawList().AddRectFilledV(corner, corner.Add(backing), kit.Pack(kit.Faded(kit.ColorChrome, 0.8)), inset, 0)
	imgui.SetCursorScreenPos(corner)
	if kit.IconButton(icons.ContentAdd, false, kit.Tip{Title: "Zoom in", Shortcut: "Wheel"}) {
		s.zoomBy(1)
	}
	imgui.SetCursorScreenPos(corner.Add(imgui.Vec2{Y: imgui.FrameHeight()}))
	if kit.IconButton(icons.ContentRemove, false, kit.Tip{Title: "Zoom out", Shortcut: "Wheel"}) {
		s.zoomBy(-1)
	}
	if s.err != nil {
		imgui.SetCursorScreenPos(s.frame.from.Add(imgui.Vec2{X: inset, Y: backing.Y + 2*inset}))
		kit.Wrapped(words.Sentence(s.err.Error()), kit.Small, kit.ColorDanger)
	}
}

// travelTo takes the camera to the floor that the map shows at a point.
func (e *play) travelTo(p mgl64.Vec3) {
	m := e.worldMap.shown
	x, y := m.Pixel(p)
	eye, ok := m.Destination(int(math.Floor(x)), int(math.Floor(y)), e.body())
	if !ok {
		e.Notices.Toast(kit.Info, "There is no floor there.")
		return
	}
	e.Stage.Rig.Parallel = false
	e.Stage.CarryEyeTo(e.worldMap.chart.World(eye))
	e.Stage.LevelGaze()
}

func (e *play) drawMap() {
	s, list := &e.worldMap, imgui.WindowDrawList()
	f := s.frame
	list.PushClipRectV(f.from, f.from.Add(f.size), true)
	defer list.PopClipRect()
	list.AddRectFilled(f.from, f.from.Add(f.size), kit.Pack(kit.ColorChrome))
	if m := s.shown; s.texture != nil {
		// The picture lies where it belongs in the world, so an old one slides and scales until the next comes.
		half := mgl64.Vec3{m.Width / 2, -m.Width / 2, 0}
		list.AddImage(s.texture.Ref(), f.pixel(m.Centre.Vec3(0).Sub(half)), f.pixel(m.Centre.Vec3(0).Add(half)))
	}
	if spawn, has := e.Doc.Shown().Spawn(); has {
		at := f.pixel(s.chart.Local(spawn.InWorld.At))
		list.AddCircleFilled(at, kit.Px(9), kit.Pack(kit.Faded(kit.ColorChrome, 0.85)))
		kit.DrawIcon(list, icons.ContentFlag, at, 14, render.MarkColour(render.Green))
	}
	lens := e.Stage.Lens()
	lens.Level = s.chart.Direction(lens.Eye, lens.Level)
	drawMapCamera(list, f.pixel(s.chart.Local(lens.Eye)), lens)
	kit.DrawScaleBar(list, f.from.Add(imgui.Vec2{Y: f.size.Y}), f.size.X/3, f.scale*e.Doc.World().VoxelMetres)
}

// drawMapCamera marks the eye, with a fan as wide as what it sees.
func drawMapCamera(list *imgui.DrawList, at imgui.Vec2, lens render.Lens) {
	// Right stays level however steeply the camera looks.
	heading, spread := float32(math.Atan2(-lens.Level[0], -lens.Level[1])), float32(math.Atan(lens.HalfWidth))
	list.PathLineTo(at)
	list.PathArcTo(at, kit.Px(30), heading-spread, heading+spread)
	list.PathFillConvex(kit.Pack(kit.Faded(kit.ColorAccent, 0.55)))
	list.AddCircleFilled(at, kit.Px(6), kit.Pack(kit.ColorChrome))
	list.AddCircleFilled(at, kit.Px(4), kit.Pack(kit.ColorAccent))
}
