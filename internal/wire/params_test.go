package wire

import "testing"

func TestAnUnfitNumberOrTimeIsQuotedInPlainWords(t *testing.T) {
	_, numberErr := DecodeParams[SearchGemsParams]([]byte(`{"query": "a", "limit": 2.5}`))
	_, timeErr := DecodeParams[IndexParams]([]byte(`{"url": "a", "savedAt": "yesterday"}`))
	for want, err := range map[string]error{
		"limit must be a whole number, not 2.5":                         numberErr,
		`"yesterday" is not a time: write it like 2026-03-01T09:00:00Z`: timeErr,
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
