package scene

import (
	"errors"
	"fmt"

	"karst/scene/property"
)

// MaxForeign is the most keys of [Object.Foreign] or [Settings.Foreign].
const MaxForeign = 1 << 16

// CheckForeignValue refuses what means nothing without a schema, and what is not equal to itself.
func CheckForeignValue(v property.Value) error {
	if same := v; v.Type() == property.ChoiceType || v.Type() == property.FileType || same != v {
		return errors.New("it cannot be a choice, a file or a number that is none")
	}
	return nil
}

// CheckForeign says why a document cannot keep some values of another format, if it cannot.
func CheckForeign(values property.Values) error {
	if values.Len() > MaxForeign {
		return fmt.Errorf("at most %d values of another format can be kept", MaxForeign)
	}
	for key, v := range values.All() {
		if err := CheckForeignValue(v); err != nil {
			return fmt.Errorf("%.60q: %w", key, err)
		}
	}
	return nil
}
