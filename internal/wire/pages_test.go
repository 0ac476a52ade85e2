package wire

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestPagesFitAFrameAndJoinAgain(t *testing.T) {
	type reply struct {
		Text string   `json:"text,omitempty"`
		List []string `json:"list,omitempty"`
		Kept int      `json:"kept"`
	}
	for paged, want := range map[string]reply{
		"text": {Text: strings.Repeat("a\"\\\x01é京😀\u2028", 150_000), Kept: 1},
		"list": {List: slices.Repeat([]string{strings.Repeat("é", 5000), "b"}, 300), Kept: 1},
	} {
		whole, _ := Marshal(want)
		pages, err := SplitPages(whole, paged)
		if err != nil || len(pages) < 3 {
			t.Fatalf("%d pages, %v", len(pages), err)
		}
		for _, page := range pages {
			var part reply
			if err := json.Unmarshal(page, &part); err != nil || len(page) > MaxPage || part.Kept != 1 {
				t.Errorf("a page of %d bytes: %v", len(page), err)
			}
		}
		var got reply
		joined, err := JoinPages(pages, paged)
		if err != nil || json.Unmarshal(joined, &got) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the %s did not come back whole: %v", paged, err)
		}
	}
}

func FuzzRequest(f *testing.F) {
	f.Add([]byte(`{"requestId":"a","action":"b","query":"c","filters":{"dateRange":{"from":1,"to":"2026-01-01"}}}`))
	f.Add([]byte(`{"requestId":-1e9,"action":[]}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		request, err := ParseRequest(body)
		if err == nil {
			_, err = DecodeParams[SearchGemsParams](body)
		}
		if err != nil {
			if reply := EncodeFailure(request.ID, err); !json.Valid(reply) || len(reply) > MaxReply || AsFailure(err).Code == Internal {
				t.Errorf("the failure reply is %s", reply)
			}
		}
	})
}
