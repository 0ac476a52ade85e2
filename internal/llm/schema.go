package llm

import (
	"maps"
	"slices"
)

// These build the part of JSON Schema that every provider accepts.

func typed(name string) map[string]any { return map[string]any{"type": name} }

func oneOf[T ~string](values []T) map[string]any {
	return map[string]any{"type": "string", "enum": values}
}

func listOf(items map[string]any, least, most int) map[string]any {
	return map[string]any{"type": "array", "items": items, "minItems": least, "maxItems": most}
}

func objectOf(properties map[string]any) map[string]any {
	return map[string]any{
		"type": "object", "properties": properties,
		"required": slices.Sorted(maps.Keys(properties)), "additionalProperties": false,
	}
}
