package overlap

import "testing"

func TestTrivialDifferencesShareAKey(t *testing.T) {
	for _, pair := range [][2]string{
		{"I avoid dairy", "  i avoid   DAIRY."},
		{"I'm vegetarian!", "I am vegetarian"},
		{"I don’t eat pork", "I do not eat pork"},
		{"I can't swim", "I cannot swim"},
		{"I have two cats", "I have 2 cats"},
		{"My budget is $1,000", "my budget is $1000."},
		{"I eat gluten-free", "I eat gluten free"},
		{"I work out at 7am", "I work out at 7 AM"},
		{"My favourite colour is red", "My favorite color is red"},
		{"Café au lait - always", "Cafe\u0301 au lait, always"},
		{"I sleep 7–8 hours – usually", "I sleep 7-8 hours, usually"},
		{`I love "Alien", "Heat" and 'Up'.`, "I love Alien, Heat and Up"},
		{"私は東京に住んでいます。", "私は東京に住んでいます"},
	} {
		if Key(pair[0]) != Key(pair[1]) {
			t.Errorf("%q and %q differ: %q, %q", pair[0], pair[1], Key(pair[0]), Key(pair[1]))
		}
	}
}

func TestMeaningfulDifferencesNeverShareAKey(t *testing.T) {
	for _, pair := range [][2]string{
		{"I like olives", "I don't like olives"},
		{"I take 1.5 mg", "I take 15 mg"},
		{"I take .5 mg", "I take 5 mg"},
		{"I take 1,5 mg", "I take 15 mg"},
		{"I keep it at -5 degrees", "I keep it at 5 degrees"},
		{"My budget is $50", "My budget is €50"},
		{"I write C++", "I write C"},
		{"I write C#", "I write C"},
		{"My blood type is A-", "My blood type is A+"},
		{"My blood type is A-.", "My blood type is A"},
		{"I take vitamin A daily", "I take vitamin daily"},
		{"My son is allergic to nuts", "I am allergic to nuts"},
		{"I prefer tea to coffee", "I prefer coffee to tea"},
		{"Rent < 900", "Rent > 900"},
		{"I love 🐕", "I love 🐈"},
		{"I keep it at –5 degrees", "I keep it at 5 degrees"},
		{"Use ; in my CSV files", "Use , in my CSV files"},
		{`Use ";" in my CSV files`, `Use "," in my CSV files`},
		{`I prefer ' for strings`, `I prefer " for strings`},
		{"Use / in paths", `Use \ in paths`},
		{"Use * for bullets", "Use - for bullets"},
		{"Mondays :)", "Mondays :("},
		{"???", "!!!"},
	} {
		if Key(pair[0]) == Key(pair[1]) {
			t.Errorf("%q and %q share the key %q", pair[0], pair[1], Key(pair[0]))
		}
	}
}

func TestMayReplace(t *testing.T) {
	for _, c := range []struct {
		older, newer   string
		singular, want bool
	}{
		{"I like olives", "I don't like olives", false, true},
		{"I love running", "I hate running now", false, true},
		{"I drink coffee", "I gave up coffee", false, true},
		{"I am vegetarian", "I'm no longer vegetarian", false, true},
		{"I have two kids", "I have 3 kids", false, true},
		{"My favourite film is Alien", "My favorite film is Heat", false, true},
		{"I live in Leeds", "I moved to Bristol", true, true},

		{"I like olives", "I love olives", false, false},
		{"I like olives", "I don't like anchovies", false, false},
		{"I like olives", "My wife doesn't like olives", false, false},
		{"I avoid peanuts", "I am allergic to peanuts", false, false},
		{"I have two kids", "I have three cats", false, false},
		{"My favourite film is Alien", "My favourite band is Low", false, false},
		{"I live in Leeds", "My sister lives in Bristol", true, false},
		{"I live in Leeds", "I grew up in Bristol", true, false},
		{"I live in Leeds", "I live in north Leeds", true, false},
		{"...", "!!!", true, false},
	} {
		if got := MayReplace(c.newer, c.older, c.singular); got != c.want {
			t.Errorf("%q after %q: %v", c.newer, c.older, got)
		}
	}
}
