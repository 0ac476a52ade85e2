package memory

import (
	"errors"
	"testing"
)

func TestAGemNeedsVisibleText(t *testing.T) {
	for _, value := range []string{"", " \n", "\u200B \uFEFF", "\x00"} {
		if _, err := CleanValue(value); !errors.Is(err, ErrInvalid) {
			t.Errorf("%q gave %v", value, err)
		}
	}
	if got, err := CleanValue(" 👩\u200D👧 "); got != "👩\u200D👧" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
