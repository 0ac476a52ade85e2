// Command protocol prints the extension's TypeScript types for the wire
// protocol. `make protocol` writes them, and a test keeps them in step.
package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"backstory/internal/wire"
)

func main() { fmt.Print(generate()) }

func generate() string {
	declared := declarations{}
	declared.typeOf(reflect.TypeFor[wire.Code]())
	var actions, partials, paged strings.Builder
	for _, action := range wire.Signatures() {
		fmt.Fprintf(&actions, "  %q: { params: %s; reply: %s };\n",
			action.Name, declared.typeOf(action.Params), declared.typeOf(action.Reply))
		if action.Partial != nil {
			fmt.Fprintf(&partials, "  %q: %s;\n", action.Name, declared.typeOf(action.Partial))
		}
		if action.Paged != "" {
			fmt.Fprintf(&paged, "  %q: %q,\n", action.Name, action.Paged)
		}
	}

	var out strings.Builder
	out.WriteString("// Generated from internal/wire by `make protocol`. Do not edit.\n\n")
	fmt.Fprintf(&out, "export interface Actions {\n%s}\n\n", &actions)
	out.WriteString("/** The fields of the frames marked `partial` that come before a reply. */\n")
	fmt.Fprintf(&out, "export interface Partials {\n%s}\n\n", &partials)
	out.WriteString("/** The list or text that continues under a reply's `cursor`. */\n")
	fmt.Fprintf(&out, "export const pagedFields: Partial<Record<keyof Actions, string>> = {\n%s};\n", &paged)
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		fmt.Fprintf(&out, "\n%s\n", declared[name])
	}
	return out.String()
}

// declarations holds the TypeScript source of each named type met so far.
type declarations map[string]string

// spelledOut holds the types whose JSON form is not their Go shape.
var spelledOut = map[reflect.Type]string{
	reflect.TypeFor[time.Time]():          "string",
	reflect.TypeFor[[]byte]():             "string",
	reflect.TypeFor[wire.None]():          "Record<never, never>",
	reflect.TypeFor[wire.RequestID]():     "string | number",
	reflect.TypeFor[wire.SettingsPatch](): "{ [K in keyof Settings]?: Partial<Settings[K]> }",
}

func (d declarations) typeOf(t reflect.Type) string {
	if spelling, ok := spelledOut[t]; ok {
		return spelling
	}
	switch t.Kind() {
	case reflect.Pointer:
		return d.typeOf(t.Elem())
	case reflect.Slice:
		return d.typeOf(t.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + d.typeOf(t.Elem()) + ">"
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return d.stringType(t)
	case reflect.Struct:
		return d.structType(t)
	default:
		return "number"
	}
}

// stringType declares a union for a type with a Values method.
func (d declarations) stringType(t reflect.Type) string {
	method := reflect.Zero(t).MethodByName("Values")
	if !method.IsValid() {
		return "string"
	}
	var union strings.Builder
	for _, value := range method.Call(nil)[0].Seq2() {
		fmt.Fprintf(&union, "\n  | %q", value.String())
	}
	d[t.Name()] = fmt.Sprintf("export type %s =%s;", t.Name(), &union)
	return t.Name()
}

func (d declarations) structType(t reflect.Type) string {
	var extends string
	var fields strings.Builder
	for field := range t.Fields() {
		name, optional := wire.JSONName(field)
		switch {
		case name == "-" || !field.IsExported():
		case field.Anonymous:
			extends = " extends " + d.typeOf(field.Type)
		case optional:
			fmt.Fprintf(&fields, "  %s?: %s;\n", name, d.typeOf(field.Type))
		case field.Type.Kind() == reflect.Pointer:
			fmt.Fprintf(&fields, "  %s: %s | null;\n", name, d.typeOf(field.Type))
		default:
			fmt.Fprintf(&fields, "  %s: %s;\n", name, d.typeOf(field.Type))
		}
	}
	d[t.Name()] = fmt.Sprintf("export interface %s%s {\n%s}", t.Name(), extends, &fields)
	return t.Name()
}
