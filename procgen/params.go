package procgen

import (
	"fmt"
	"slices"
	"strings"

	"karst/scene/property"
	"karst/world"
)

func number(key, title, unit, help string, lo, hi, usual float64) property.Property {
	return property.Property{Key: key, Title: title, Unit: unit, Help: help, Min: lo, Max: hi, Whole: true, Default: property.Number(usual)}
}

// Choice completes a parameter that has choices. A spec holds the index of one, so its range is that of the indices.
func Choice(p property.Property, usual int) property.Property {
	p.Type, p.Default, p.Max, p.Whole = property.ChoiceType, property.Choice(usual), float64(len(p.Choices)-1), true
	return p
}

// Acts reports whether a parameter has any effect on a generator with these files.
func Acts(p property.Property, files map[string]world.File) bool {
	return !slices.ContainsFunc(p.Needs, func(need string) bool {
		input, without := strings.CutPrefix(need, "!")
		_, there := files[input]
		return there == without
	})
}

// Set changes parameters by settings that are typed as KEY=VALUE.
func (info Info) Set(params map[string]float64, settings []string) error {
	for _, setting := range settings {
		key, text, paired := strings.Cut(setting, "=")
		if !paired {
			return fmt.Errorf("%q should be a key and a value, as in snow_line=600", setting)
		}
		p, err := info.Params.Find(key)
		if err != nil {
			return info.noParam(key)
		}
		v, err := parseParam(p, text)
		if err != nil {
			return err
		}
		params[p.Key] = v.Number()
	}
	return nil
}

// parseParam takes a choice by its index too, unless that could be mistaken for a name.
func parseParam(p property.Property, text string) (property.Value, error) {
	v, err := p.Parse(text)
	numeral := func(name string) bool { return property.Guess(name).Type() == property.NumberType }
	if err == nil || p.Type != property.ChoiceType || slices.ContainsFunc(p.Choices, numeral) {
		return v, err
	}
	p.Type = property.NumberType
	if index, notIndex := p.Parse(text); notIndex == nil {
		return index, nil
	}
	return v, err
}

func (info Info) noParam(key string) error {
	return fmt.Errorf("the %s generator has no parameter %q; it has %s", info.Name, key, names(info.Params, func(p property.Property) string { return p.Key }))
}
