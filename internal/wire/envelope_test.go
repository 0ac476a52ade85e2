package wire

import "testing"

func TestParseReplyReadsTheEnvelopeWhateverFollows(t *testing.T) {
	for _, want := range []Reply{
		{ID: `"a"`, Success: true}, {ID: "7", Success: true, Partial: true}, {ID: "7", Success: true, Cursor: "c.1"}, {Code: BadFrame, Error: "no"},
	} {
		for _, fields := range []any{None{}, map[string]any{"results": []Reply{{ID: "8"}}}} {
			body, _ := Encode(want, fields)
			if got, err := ParseReply(body); err != nil || got != want {
				t.Errorf("%s gave %+v, %v", body, got, err)
			}
		}
	}
	for _, body := range []string{"", "[]", "hello", `{"requestId":`, `{"success":"yes"}`} {
		if _, err := ParseReply([]byte(body)); err == nil {
			t.Errorf("%q passed for a reply", body)
		}
	}
}
