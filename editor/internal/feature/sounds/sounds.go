// Package sounds plays the level in walk mode, and while editing if the user asks. It also has the rows and the commands of sound objects.
package sounds

import (
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/sound/clip"
	"karst/sound/mix"
	"karst/sound/scape"
	"karst/viewport"
)

type sounds struct {
	feature.Env
	objects *inspect.Objects
	speaker scape.Speaker
	prefs   struct {
		Volume       float64 `toml:"volume"`
		Mute         bool    `toml:"mute"`
		WhileEditing bool    `toml:"while_editing"`
	}

	scape    *scape.Scape // nil while nothing plays
	failure  error        // of the device, which is not tried again
	clips    *clip.Library
	audition scene.ID
}

// New returns the feature. With no speaker it plays nothing.
func New(env feature.Env, objects *inspect.Objects, speaker scape.Speaker) feature.Feature {
	return (&sounds{Env: env, objects: objects, speaker: speaker}).feature()
}

func (e *sounds) feature() feature.Feature {
	e.prefs.Volume = 1
	shell.Keep(e.Prefs, "sound", &e.prefs, func() {
		if e.prefs.Volume = min(max(e.prefs.Volume, 0), 1); math.IsNaN(e.prefs.Volume) {
			e.prefs.Volume = 1
		}
	})
	e.objects.Declare(scene.Sound, inspect.Look{
		Icon: icons.AVVolumeUp, Symbol: symbol, Overlay: e.drawReach, First: e.firstRows, Replaces: []string{"plays", scene.SoundFile.Key},
		Actions: []string{"sound.save-copy"}, Enter: "sound.audition",
	})
	return feature.Feature{
		Actions: e.actions(),
		Reset:   e.reset, Close: e.close, Poll: e.poll, Tick: e.tick, Overlay: e.card, Drop: e.drop,
		Working: func() bool { return e.scape != nil && e.scape.Busy() || e.clips.Busy() },
	}
}

func (e *sounds) actions() []shell.Action {
	return []shell.Action{
		{ID: "sound.mute", Title: "Mute", Keys: shell.Keys("Ctrl+M"), InStroke: true,
			Help: "Play nothing, in any mode.", Checked: func() bool { return e.prefs.Mute }, Run: func() { e.Notices.Toggle("Mute", &e.prefs.Mute) }},
		{ID: "sound.volume", Title: "Volume", Submenu: e.volumeSlider},
		{ID: "sound.while-editing", Title: "Hear while editing", Keys: shell.Keys("Ctrl+Shift+M"), InStroke: true,
			Help: "Hear the level from the camera outside walk mode too, and so as you carve.", Checked: func() bool { return e.prefs.WhileEditing }, Run: e.toggleWhileEditing},
		{ID: "sound.clap", Title: "Clap", Keys: shell.Keys("Alt+C"), Icon: icons.ActionPanTool, InStroke: true,
			Help: "Clap your hands, to hear how this place rings.", Enabled: func() bool { return e.scape != nil && !e.scape.Stopping() && e.hears() }, Run: func() { e.scape.Clap() }},
		{ID: "sound.audition", Title: "Listen to the sound", Icon: icons.AVPlayArrow,
			Help:    "Play the chosen sound by itself, without the rock or the room. Again stops it.",
			Enabled: e.canAudition, Checked: func() bool { return e.audition != 0 }, Run: e.toggleAudition},
		{ID: "sound.save-copy", Title: "Save a copy of its file…", Icon: icons.ContentSave,
			Help: "Write out the recording that the project carries for the chosen sound.", Enabled: func() bool { return e.chosenFile().Contents != nil }, Run: e.saveCopy},
	}
}

func (e *sounds) toggleWhileEditing() {
	e.Notices.Toggle("Sound while editing", &e.prefs.WhileEditing)
	e.prefs.Mute = e.prefs.Mute && !e.prefs.WhileEditing
}

// hears reports whether the level is to be heard, unless that is muted.
func (e *sounds) hears() bool {
	return (e.Stage.Rig.Mode == viewport.Walk || e.prefs.WhileEditing) && !e.Stage.Unframed
}

func (e *sounds) reset() {
	if e.audition = 0; e.scape != nil {
		e.scape.Stop()
	}
	if e.clips != nil {
		e.clips.Close()
	}
	e.clips = clip.NewLibrary(e.Host.Wake)
}

func (e *sounds) close() {
	if e.scape != nil {
		e.scape.Close()
	}
	if e.clips != nil {
		e.clips.Close()
	}
}

func (e *sounds) poll() {
	if e.scape == nil {
		return
	}
	for _, n := range e.scape.News() {
		if n.Auditioned == e.audition {
			e.audition = 0
		}
		if n.Unplayable != nil {
			e.Notices.Toast(kit.Warning, words.Sentence(n.Unplayable.Error()))
		}
		if n.Stopped {
			e.scape = nil
		}
		if n.Failure != nil {
			e.failure, e.audition = n.Failure, 0
			e.Notices.Toast(kit.Warning, e.silence())
		}
	}
}

// silence says why nothing can be heard.
func (e *sounds) silence() string {
	return words.Sentence(e.failure.Error()) + " Karst goes on in silence until it is started again."
}

func (e *sounds) tick(elapsed time.Duration) {
	if p, one := e.Selection.Object(scene.Sound); e.audition != 0 && (!one || p.ID != e.audition || e.prefs.Mute) {
		e.audition = 0
	}
	wanted := (e.hears() || e.audition != 0) && !e.prefs.Mute && e.speaker != nil && e.failure == nil
	switch {
	case e.scape == nil && !wanted:
		return
	case e.scape == nil:
		e.scape = scape.Start(e.speaker, e.clips, e.listener(), e.Host.Wake)
	case !wanted:
		e.scape.Stop()
	default:
		e.scape.Follow(e.listener(), elapsed)
	}
	e.scape.SetVolume(e.prefs.Volume * e.prefs.Volume) // which is about how loudness is heard
}

func (e *sounds) listener() scape.Listener {
	d, lens := e.Doc.Shown(), e.Stage.Lens()
	l := scape.Listener{
		View: e.Doc.ViewOf(d.World), Objects: d.Objects, Weather: d.Look.Weather, Eye: lens.Eye, Head: mix.Head{Right: lens.Right, Forward: lens.Gaze},
		Hears: e.hears(), Audition: e.audition, Walks: e.Stage.Rig.Mode == viewport.Walk, Body: d.Body(), Gait: e.Stage.Gait,
	}
	if l.Walks && e.Stage.Played != nil {
		l.View.World = e.Stage.Played
	}
	return l
}

func (e *sounds) volumeSlider() {
	percent := float32(100 * e.prefs.Volume)
	imgui.SetNextItemWidth(kit.Px(110))
	if kit.Slider("Volume", &percent, kit.Range{Max: 100, Unit: "%"}) {
		e.prefs.Volume, e.prefs.Mute = math.Round(float64(percent))/100, false
	}
	kit.Tipped("Volume", "Of all that Karst plays.")
}

// card has the mute and the volume at hand whenever there is something to hear.
func (e *sounds) card() {
	if e.speaker == nil || !e.hears() && e.audition == 0 || e.Panels.Hidden {
		return
	}
	kit.Overlay("sound", imgui.Vec2{X: 1, Y: 1}, func() {
		if e.failure != nil {
			kit.Styled("No sound", kit.Small, kit.ColorMuted)
			kit.Tipped("No sound", e.silence())
			return
		}
		imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(4))
		defer imgui.PopStyleVar()
		icon := kit.Icon(icons.AVVolumeUp)
		if e.prefs.Mute {
			icon = icons.AVVolumeOff
		}
		if kit.IconButton(icon, e.prefs.Mute, e.Actions.Tip("sound.mute")) {
			e.prefs.Mute = !e.prefs.Mute
		}
		imgui.SameLine()
		kit.Dimmed(e.prefs.Mute, e.volumeSlider)
		imgui.SameLine()
		e.Actions.Icons(kit.IconButton, "sound.clap")
	})
}
