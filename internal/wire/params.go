package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"backstory/internal/memory"
)

// DecodeParams reads a request's parameters. It refuses a wrong type, and the
// absence of a field that JSON tags do not mark as optional. Unknown fields are
// ignored, so that a newer caller works with an older host.
func DecodeParams[Params any](body []byte) (Params, error) {
	var params Params
	if err := unmarshal(body, &params); err != nil {
		return params, err
	}
	var given map[string]presence
	for field, value := range reflect.ValueOf(params).Fields() {
		name, optional := JSONName(field)
		if optional || !value.IsZero() {
			continue
		}
		if given == nil {
			if err := unmarshal(body, &given); err != nil {
				return params, err
			}
		}
		if !given[name] {
			return params, memory.Errorf(memory.ErrInvalid, "%s is missing: it must be %s", name, describeType(field.Type))
		}
	}
	return params, nil
}

// unmarshal decodes JSON from a caller, and words a wrong type for a person.
func unmarshal(data []byte, into any) error {
	return describeDecodeError(json.Unmarshal(data, into))
}

func describeDecodeError(err error) error {
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return memory.Errorf(memory.ErrInvalid, "%s", describeTypeError(typeErr))
	}
	if timeErr, ok := errors.AsType[*time.ParseError](err); ok {
		return memory.Errorf(memory.ErrInvalid, "%.40q is not a time: write it like 2026-03-01T09:00:00Z", timeErr.Value)
	}
	if err != nil {
		return memory.Errorf(memory.ErrInvalid, "%s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

// JSONName returns a field's name in JSON, and whether it may be left out.
func JSONName(field reflect.StructField) (name string, optional bool) {
	name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name, options != "" || name == ""
}

// presence decodes to whether a value is other than null, without copying it.
type presence bool

func (p *presence) UnmarshalJSON(data []byte) error {
	*p = string(data) != "null"
	return nil
}

func describeTypeError(err *json.UnmarshalTypeError) string {
	got, unfit := strings.CutPrefix(err.Value, "number ")
	if !unfit {
		got = withArticle(got)
	}
	return fmt.Sprintf("%s must be %s, not %.40s", err.Field, describeType(err.Type), got)
}

func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return describeType(t.Elem())
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return "a base64 string"
		}
		return "an array"
	default:
		return "an object"
	}
}

func withArticle(noun string) string {
	if noun == "array" || noun == "object" {
		return "an " + noun
	}
	return "a " + noun
}
