package scene

import (
	"path/filepath"

	"karst/scene/property"
)

// SoundFile is the property of a [Sound] that holds its recording. Only one with contents is played: a document never reads the disk.
var SoundFile = property.Property{Key: "file", Title: "File", Type: property.FileType, Default: property.FileValue(property.File{}),
	Extensions: []string{"wav", "flac", "mp3", "ogg", "oga", "opus"}, Needs: []string{"plays=file"}, Help: "The recording. The project carries a copy."}

// What a [Sound] plays, as the choices of its property "plays".
const (
	PlaysFile = iota
	PlaysDrips
	PlaysStream
	PlaysWaterfall
	PlaysWind
)

// MaxSounds is the most in one document.
const MaxSounds = 4096

// Sound is a place that is heard.
var Sound = &Kind{
	Name: "sound", Title: "Sound", Help: "A recording, or one of Karst's own sounds, that is heard from a place. Rock muffles it, and the room rings with it.",
	Most: MaxSounds,
	Properties: property.List{
		{Key: "plays", Title: "Plays", Type: property.ChoiceType, Choices: []string{"file", "drips", "stream", "waterfall", "wind"}, Default: property.Choice(PlaysFile),
			Help: "Your own file, or a sound that Karst makes."},
		SoundFile,
		{Key: "volume", Title: "Volume", Unit: "dB", Min: -60, Max: 12, Default: property.Number(0), Help: "At 0 it is as loud as it was recorded. Each 6 dB less halves it."},
		{Key: "near", Title: "Full within", Unit: "voxels", Min: 1, Max: maxSize, Usual: 500, Whole: true, Default: property.Number(20),
			Help: "This close it has its whole volume. Beyond, that halves as the distance doubles."},
		{Key: "reach", Title: "Reach", Unit: "voxels", Min: 2, Max: maxSize, UsualMin: 10, Usual: 2000, Whole: true, Default: property.Number(300),
			Help: "It fades to nothing at this distance."},
		{Key: "loop", Title: "Loop", Type: property.SwitchType, Default: property.Switch(true), Needs: []string{"plays=file"},
			Help: "It plays again and again. Otherwise it plays once each time that you come within its reach."},
		{Key: "pause", Title: "Pause", Unit: "s", Max: 3600, Usual: 30, Default: property.Number(0), Needs: []string{"plays=file", "loop=true"},
			Help: "The silence between one playing and the next."},
		{Key: "pitch", Title: "Pitch", Unit: "×", Min: 0.25, Max: 4, Default: property.Number(1), Needs: []string{"plays=file"},
			Help: "At 2 it is twice as fast and an octave higher."},
		{Key: "ambient", Title: "All around", Type: property.SwitchType, Default: property.Switch(false),
			Help: "It comes from no direction and keeps its own stereo, as music does. Rock and the room leave it alone."},
	},
}

// FileName returns a file's value without its folder, which is for this machine alone. Any other value stays as it is.
func FileName(v property.Value) property.Value {
	if path := v.File().Path; path != "" {
		return property.FileValue(property.File{Path: filepath.Base(path)})
	}
	return v
}
