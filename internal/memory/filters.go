package memory

import (
	"encoding/json"
	"slices"
	"time"
)

// SearchMode says which indexes a search uses.
type SearchMode string

// The search modes. The empty mode is Hybrid.
const (
	Hybrid  SearchMode = "hybrid"
	Keyword SearchMode = "keyword"
	Vector  SearchMode = "vector"
)

// Values lists the search modes.
func (SearchMode) Values() []SearchMode { return []SearchMode{Hybrid, Keyword, Vector} }

// GemFilters selects gems: any value within a field, and every field given.
type GemFilters struct {
	Collections   []string       `json:"collections,omitempty"`
	SemanticTypes []SemanticType `json:"semanticTypes,omitempty"`
	DateRange     DateRange      `json:"dateRange,omitzero"`
}

// Check refuses filters that no gem could ever match.
func (f GemFilters) Check() error {
	for _, semanticType := range f.SemanticTypes {
		if err := CheckEnum("filters.semanticTypes", semanticType); err != nil {
			return err
		}
	}
	return f.DateRange.Check()
}

// Match reports whether the gem passes. Collections match in any letter case,
// and the date is when the gem was created.
func (f GemFilters) Match(gem *Gem) bool {
	inGem := func(name string) bool { return ContainsFold(gem.Collections, name) }
	return (len(f.Collections) == 0 || slices.ContainsFunc(f.Collections, inGem)) &&
		(len(f.SemanticTypes) == 0 || slices.Contains(f.SemanticTypes, gem.SemanticType)) &&
		f.DateRange.Contains(gem.CreatedAt)
}

// DateRange is a span of time with both ends included. A zero end is open.
type DateRange struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
}

// Check refuses a range that ends before it starts.
func (r DateRange) Check() error {
	if !r.To.IsZero() && r.To.Before(r.From) {
		return Errorf(ErrInvalid, "dateRange.to is before dateRange.from")
	}
	return nil
}

// Contains reports whether t is in the range.
func (r DateRange) Contains(t time.Time) bool {
	return !t.Before(r.From) && (r.To.IsZero() || !t.After(r.To))
}

// UnmarshalJSON reads each end as an RFC 3339 time, a whole local day
// (2026-03-01), or milliseconds since 1970.
func (r *DateRange) UnmarshalJSON(data []byte) error {
	var ends struct{ From, To any }
	if json.Unmarshal(data, &ends) != nil {
		return Errorf(ErrInvalid, "dateRange must be an object with from and to")
	}
	var err error
	if r.From, _, err = parseSpan("dateRange.from", ends.From); err != nil {
		return err
	}
	_, r.To, err = parseSpan("dateRange.to", ends.To)
	return err
}

// parseSpan returns the first and last instant that a date or time covers.
func parseSpan(field string, value any) (first, last time.Time, err error) {
	switch value := value.(type) {
	case nil:
		return first, last, nil
	case float64:
		t := time.UnixMilli(int64(value))
		return t, t, nil
	case string:
		if value == "" {
			return first, last, nil
		}
		if t, err := time.Parse(time.RFC3339, value); err == nil {
			return t, t, nil
		}
		if t, err := time.ParseInLocation("2006-01-02T15:04:05", value, time.Local); err == nil {
			return t, t, nil
		}
		if day, err := time.ParseInLocation(time.DateOnly, value, time.Local); err == nil {
			return day, day.AddDate(0, 0, 1).Add(-time.Nanosecond), nil
		}
	}
	return first, last, Errorf(ErrInvalid,
		"%s must be a date (2026-03-01), a time (2026-03-01T09:00:00Z) or milliseconds since 1970", field)
}

// Now is the current time as records keep it: UTC, in whole milliseconds.
func Now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
