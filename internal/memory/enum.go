package memory

import (
	"slices"
	"strings"
)

// Enum is a string type with a fixed set of values.
type Enum[T any] interface {
	~string
	Values() []T
}

// CheckEnum refuses a value outside its type's set, naming the field and the
// choices. The empty value means "not given" and passes.
func CheckEnum[T Enum[T]](field string, value T) error {
	if value == "" || slices.Contains(value.Values(), value) {
		return nil
	}
	var choices []string
	for _, choice := range value.Values() {
		choices = append(choices, string(choice))
	}
	return Errorf(ErrInvalid, "%s must be one of %s, not %.40q", field, strings.Join(choices, ", "), string(value))
}
