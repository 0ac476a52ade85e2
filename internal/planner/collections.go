package planner

import "slices"

// Collections lists the collections under which a gem can be filed automatically.
func Collections() []string {
	var names []string
	for _, f := range builtIn().facets {
		names = append(names, f.collections...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
