// Package gameplay places markers, volumes and paths, gives them classes, keys and links, and lists the level's problems.
package gameplay

import (
	"image/color"
	"time"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/internal/watch"
	"karst/scene"
	"karst/scene/classes"
	"karst/tools/problems"
)

const toolID = "tool.gameplay"

type gameplay struct {
	feature.Env
	objects *inspect.Objects
	watcher *watch.Watcher
	state
}

// state is what belongs to one document.
type state struct {
	tool     *tool
	source   source
	links    knownLinks
	problems problemList
	newKey   string // as typed so far in the inspector
	query    string // in the list of classes or of objects that is open
}

// New returns the feature.
func New(env feature.Env, objects *inspect.Objects) feature.Feature {
	return (&gameplay{Env: env, objects: objects}).feature()
}

func (e *gameplay) feature() feature.Feature {
	for _, k := range plainKinds {
		e.objects.Declare(k, inspect.Look{Icon: kindIcons[k], Symbol: e.symbol, First: e.entityRows, Actions: []string{"object.link"}, Enter: "object.reshape"})
	}
	e.objects.Extend(scene.Prefab, func(l *inspect.Look) {
		plain := l.Icon
		l.First, l.After = e.entityRows, e.prefabRows
		l.Symbol = func(p scene.Placed) (kit.Icon, color.NRGBA) {
			if p.IsEntity() {
				return e.symbol(p)
			}
			return plain, kit.ColorText
		}
	})
	e.objects.MoreToAdd = e.addMenu
	return feature.Feature{
		Actions: e.actions(),
		Panels: []shell.Panel{{Title: problemsTitle, Place: shell.RightBottom, Rank: 4, Icon: icons.AlertWarning,
			Help: "What would stop a player from finishing the level.", Body: e.problemsPanel, Wanted: func() bool { return e.problems.on }}},
		Start: func() { e.watcher = watch.New(e.Host.Wake) },
		Close: func() { e.watcher.Close() },
		Reset: e.reset, Tick: e.tick, Overlay: e.overlay, Status: e.problemStatus, Drop: e.drop,
		Working: func() bool { return e.checkDue() || e.source.due || e.source.read != nil },
	}
}

func (e *gameplay) actions() []shell.Action {
	return []shell.Action{
		e.Stage.ToolAction(shell.Action{ID: toolID, Title: "Gameplay objects", Keys: shell.Keys("Shift+X"), Icon: icons.MapsPlace,
			Help: "Place an enemy, a key, a door, a trigger or a path, and link them."}, func() stage.Tool { return e.tool }),
		{ID: "object.link", Title: "Link to", Keys: shell.Keys("Ctrl+K"), Icon: icons.ContentLink,
			Help:    "Link the chosen object to the next that you click, as a door to its key. With two chosen, link those.",
			Enabled: e.canLink, Run: e.linkChosen},
		{ID: "object.reshape", Title: "Edit with its handles", Help: "Drag a marker's facing, a volume's faces or a path's points.",
			Enabled: func() bool { p, one := e.Selection.Object(nil); return one && p.IsEntity() }, Run: func() { e.Stage.PassTo(e.tool) }},
		{ID: "classes.use", Title: "Use a file of classes", Help: "Take your game's classes from a TOML or an FGD file, which the project then carries and follows.",
			Run: e.askForClasses},
		{ID: "classes.shipped", Title: "Use only the shipped classes", Icon: icons.NavigationClose, Help: "Objects keep their classes' names and their values.",
			Enabled: func() bool { return e.Doc.Shown().Classes != nil },
			Run:     func() { e.Doc.Commit("Use the shipped classes", e.Doc.Current().WithClasses(nil)) }},
		{ID: "view.gameplay", Title: "Gameplay objects with any tool", Help: "Show their icons and outlines while you sculpt and walk.",
			Checked: func() bool { return e.objects.ShowEntities }, Run: func() { e.objects.ShowEntities = !e.objects.ShowEntities }},
		{ID: "play.problems", Title: problemsTitle, Keys: shell.Keys("Shift+F8"), Icon: icons.AlertWarning,
			Help:    "List what keeps the level from being played, as you work, with a fix for each.",
			Checked: func() bool { return e.problems.on }, Run: e.toggleProblems},
	}
}

func (e *gameplay) reset() {
	e.problems.job.Stop()
	e.source.job.Stop()
	e.objects.ShowEntities = true
	e.state = state{tool: &tool{gameplay: e}, source: source{due: true}, problems: problemList{checker: &problems.Checker{Store: e.Doc.Store}}}
}

func (e *gameplay) tick(time.Duration) { e.followSource() }

// overlay follows the panels, so the check that it starts has their changes.
func (e *gameplay) overlay() {
	e.refreshProblems()
	e.drawLinks()
	e.drawNames()
	e.tool.drawHandles()
	e.drawProblems()
}

// plainKinds are those that can be placed without a class.
var plainKinds = []*scene.Kind{scene.Marker, scene.Volume, scene.Path}

var kindIcons = map[*scene.Kind]kit.Icon{scene.Marker: icons.MapsPlace, scene.Volume: icons.ImageCropFree, scene.Path: icons.ActionTimeline, scene.Prefab: kit.IconCube}

var classIcons = map[string]kit.Icon{
	"door": kit.IconDoor, "key": icons.CommunicationVPNKey, "ladder": kit.IconLadder, "exit": icons.ActionExitToApp, "checkpoint": icons.ActionBookmark,
	"trigger": icons.ImageFlashOn, "pickup": icons.ActionCardGiftcard, "enemy": kit.IconSkull,
	"person": icons.SocialPerson, "star": icons.ToggleStar, "heart": icons.ActionFavorite, "sound": icons.AVVolumeUp, "fire": icons.SocialWhatsHot,
	"water": icons.ActionOpacity, "light": icons.ActionLightbulbOutline, "gear": icons.ActionSettings, "eye": icons.ActionVisibility,
	"note": icons.CommunicationComment, "warning": icons.AlertWarning, "box": kit.IconCube,
}

// classSymbol is for a class that may be nil.
func classSymbol(c *classes.Class, k *scene.Kind) (kit.Icon, color.NRGBA) {
	if c == nil {
		return kindIcons[k], kit.ColorText
	}
	icon := classIcons[c.Icon]
	if icon == nil {
		icon = kindIcons[k]
	}
	// Games choose colours for a light ground too, such as pure blue.
	const leastLuma = 130
	ink := c.Colour
	if luma := (3*int(ink[0]) + 6*int(ink[1]) + int(ink[2])) / 10; luma < leastLuma {
		for i, part := range ink {
			ink[i] += uint8((255 - int(part)) * (leastLuma - luma) / (255 - luma))
		}
	}
	return icon, kit.Opaque(ink)
}

func (e *gameplay) symbol(p scene.Placed) (kit.Icon, color.NRGBA) {
	return classSymbol(e.Doc.Shown().Classes.Named(p.ClassName()), p.Kind)
}
