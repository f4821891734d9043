package procgen

import (
	"strings"
	"testing"

	"karst/scene/property"
)

func TestParametersAreSetAsPeopleTypeThem(t *testing.T) {
	info := Info{Name: "hut", Params: property.List{
		number("height", "", "", "", 1, 9, 5),
		Choice(property.Property{Key: "roof", Choices: []string{"Flat", "Steep gable", "Dome"}}, 0),
		Choice(property.Property{Key: "sides", Choices: []string{"3", "4", "8"}}, 0),
	}}
	for setting, want := range map[string]float64{"height=7": 7, "height= 7.0": 7, "roof=steep gable": 1, "roof=2": 2, "sides=8": 2} {
		params := info.Defaults()
		key, _, _ := strings.Cut(setting, "=")
		if err := info.Set(params, []string{setting}); err != nil || params[key] != want {
			t.Errorf("%s gives %v, %v", setting, params, err)
		}
	}
	for setting, want := range map[string]string{
		"height": "a key and a value", "height=10": "from 1 to 9", "height=2.5": "whole", "height=NaN": "from 1 to 9", "depth=1": "it has height, roof, sides",
		"roof=3": "one of Flat, Steep gable, Dome", "roof=0.5": "one of Flat", "sides=2": "one of 3, 4, 8",
	} {
		if err := info.Set(info.Defaults(), []string{setting}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", setting, err, want)
		}
	}
}
