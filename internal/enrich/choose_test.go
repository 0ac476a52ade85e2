package enrich_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"backstory/internal/enrich"
	"backstory/internal/memory"
	"backstory/internal/planner"
	"backstory/internal/search"
	"backstory/internal/vector"
)

const (
	noDairy = "I avoid dairy"
	peanuts = "I am allergic to peanuts"
	dinner  = "What should I cook for dinner?"
)

func TestBreakfastAndCoffee(t *testing.T) {
	for name, gems := range map[string]struct{ breakfast, coffee []string }{
		"plain": {
			[]string{"I prefer oatmeal for breakfast", "I work out at 7am", noDairy, "No gluten"},
			[]string{"I live in San Francisco", "I like quiet places", "My coffee budget is $5", "I prefer oat milk"},
		},
		"chatty": {
			[]string{"Oatmeal is what I eat most mornings", "My daily workout starts at 7am", "Dairy doesn't agree with me", "I have to stay away from gluten"},
			[]string{"Home is Porto these days", "I'm happiest somewhere quiet and uncrowded", "I won't spend over 4 euros on a coffee", "Oat milk in my coffee, always"},
		},
		"third person": {
			[]string{"User likes oatmeal", "User goes to the gym at 7am", "User is dairy-free", "User is gluten intolerant"},
			[]string{"User is based in Leeds", "Prefers quiet cafés", "Coffee budget: £4 a cup", "Takes oat milk"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := withModel(t, slices.Concat(unrelated, gems.breakfast, gems.coffee)...)
			got := l.values("Find a healthy post-workout breakfast")
			wantAll(t, got, gems.breakfast...)
			wantNone(t, got, unrelated...)
			got = l.values("Recommend a coffee place")
			wantAll(t, got, gems.coffee...)
			wantNone(t, got, unrelated...)
		})
	}
}

var thaiTastes = []string{
	"I love Thai green curry", "Pad thai is my favourite Thai dinner", "I like my Thai food very spicy",
	"I enjoy Thai basil chicken", "Tom kha is my favourite Thai soup", "I like Thai papaya salad",
	"I prefer jasmine rice with Thai dishes", "I love Thai massaman curry", "I like Thai fish cakes", "I enjoy Thai drunken noodles",
}

func TestFoodAndHealthStayOutOfOtherPrompts(t *testing.T) {
	values := slices.Clone(thaiTastes)
	for _, food := range []string{"peanuts", "eggs", "shellfish", "sesame", "soy", "kiwi", "celery", "mustard"} {
		values = append(values, "I am allergic to "+food, "I never cook with "+food)
	}
	for _, illness := range []string{"asthma", "diabetes", "migraines", "gout", "anaemia", "eczema", "insomnia"} {
		values = append(values, "I have "+illness, "I take tablets for "+illness)
	}
	l := withModel(t, values...)
	for _, prompt := range []string{
		"thanks!", "Why does this Go loop deadlock?", "Where were peanuts first cultivated?", "How is asthma defined?",
		"Add pagination to my API", `Translate "what should I cook for dinner?" into Greek`,
	} {
		if got := l.values(prompt); got != nil {
			t.Errorf("%q got %q", prompt, got)
		}
	}
}

func TestConstraintsAreNotCrowdedOut(t *testing.T) {
	l := withModel(t, slices.Concat(thaiTastes, unrelated, []string{peanuts})...)
	wantAll(t, l.values("Plan three Thai dinners"), peanuts)

	more := []string{noDairy, "No gluten", "I am allergic to prawns", "I'm a vegetarian", "Eggs give me hives"}
	for _, value := range more {
		l.put(l.entry(value))
	}
	wantAll(t, l.values("Plan three Thai dinners"), append(more, peanuts)...)
}

func TestRelatedGemsShareAPositionAndGiveReasons(t *testing.T) {
	gems, trace := withModel(t, noDairy, "No gluten", "I only have a microwave to cook with").choose(enrich.Request{Prompt: dinner})
	if len(gems) != 3 || gems[0].Position != 1 || gems[1].Position != 1 || gems[2].Position != 2 {
		t.Fatalf("got %+v", gems)
	}
	if want := "About what you cannot eat"; gems[0].Reason != want {
		t.Errorf("the reason is %q", gems[0].Reason)
	}
	if trace.Intent.Type != memory.Recommendation || *trace.Intent.Domain != "food" || trace.SubQuestions[0] != "What are your dietary restrictions?" {
		t.Errorf("the trace is %+v", trace)
	}
}

func TestHistory(t *testing.T) {
	const laptop = "My laptop runs Debian"
	l := withModel(t, append(unrelated, peanuts)...)
	wantAll(t, l.values("Anything quicker?", dinner), peanuts)
	wantAll(t, l.values("One more, please", dinner, "Something else?", "And another?", "Hmm, no", "Try again", "More"), peanuts)
	wantNone(t, l.values("Anything quicker?"), peanuts)
	wantNone(t, l.values("Anything quicker?", "Implement bubble sort in C"), peanuts, laptop)
	wantNone(t, l.values("thanks!", dinner), peanuts)
	wantNone(t, l.values("Who painted The Night Watch?", dinner), peanuts)
	got := l.values("My computer can't find the printer", dinner)
	wantAll(t, got, laptop)
	wantNone(t, got, peanuts)
}

func TestALongConversationStaysPersonal(t *testing.T) {
	l := withModel(t, append(unrelated, peanuts)...)
	followUps := []string{"Hmm, what else?", "And the other one?", "Why is that?", "How long does it take?"}
	wantAll(t, l.values("Which is better?", append([]string{dinner}, followUps...)...), peanuts)
	if got := l.values("Which is better?", append([]string{"How do volcanoes form?"}, followUps...)...); got != nil {
		t.Errorf("a factual conversation got %q", got)
	}
}

func TestEatingOutBringsThePlaceAndTheParty(t *testing.T) {
	const city, party, stack = "I live in Porto, Portugal", "I cook for two", "I write Go at work"
	l := withModel(t, append(unrelated, city, party)...)
	for _, prompt := range []string{"Recommend a restaurant for dinner tonight", "Dinner ideas nearby?"} {
		wantAll(t, l.values(prompt), city, party)
	}
	wantNone(t, l.values("Draft an email to my landlord"), stack)
	wantAll(t, l.values("Add pagination to my API"), stack)
}

func TestTheRequestOutweighsPastedMaterial(t *testing.T) {
	l := withModel(t, append(unrelated, peanuts)...)
	report := strings.Repeat("The council approved the new bypass after a long inquiry into traffic and noise. ", 50)
	recipe := strings.Repeat("Toss the noodles with crushed peanuts and serve them hot for dinner. ", 50)
	wantAll(t, l.values(dinner+"\n"+report), peanuts)
	wantAll(t, l.values(report+"\n"+dinner), peanuts)
	for _, prompt := range []string{"Summarise this article:\n" + recipe, recipe + "\nTranslate the above into Polish"} {
		if got := l.values(prompt); got != nil {
			t.Errorf("%.40q got %q", prompt, got)
		}
	}
}

func TestOddPrompts(t *testing.T) {
	l := withModel(t, append(unrelated, peanuts)...)
	longest := 0
	l.Embedder = planner.NewEmbedder(func(ctx context.Context, texts []string) ([][]float32, error) {
		longest = max(longest, len(strings.Join(texts, "")))
		return l.embed(ctx, texts)
	})
	huge := strings.Repeat("The figures for the quarter are attached. ", 250_000)
	for _, prompt := range []string{"", " \n\t", "?!", "\xff\xfe\x00", huge, strings.Repeat("語", 1<<20)} {
		if got := l.values(prompt); got != nil {
			t.Errorf("%.20q got %q", prompt, got)
		}
	}
	wantNone(t, l.values("", dinner), peanuts)
	wantAll(t, l.values(huge+"\n"+dinner, huge, ""), peanuts)
	if longest > 2000 {
		t.Errorf("%d bytes were embedded at once", longest)
	}
}

func TestEmptyLibrary(t *testing.T) {
	if gems, trace := withModel(t).choose(enrich.Request{Prompt: "coffee"}); len(gems) != 0 || trace.Intent.Domain == nil {
		t.Errorf("got %+v and %+v", gems, trace)
	}
}

func TestMutedHiddenAndDisallowedGems(t *testing.T) {
	l := withModel(t, peanuts, noDairy)
	_, trace := l.choose(enrich.Request{Prompt: dinner})
	l.save(peanuts, func(e *search.Entry) { e.MutedFor = []string{trace.Intent.Kind} })
	if got := l.values("Give me a recipe for supper"); !slices.Equal(got, []string{noDairy}) {
		t.Errorf("with one gem muted, got %q", got)
	}
	wantAll(t, l.values("Find me a restaurant for tonight"), peanuts)

	gems, _ := l.choose(enrich.Request{Prompt: dinner, Allow: func(gem *memory.Gem) bool { return gem.Value != noDairy }})
	if len(gems) != 0 {
		t.Errorf("with the other disallowed, got %+v", gems)
	}
	l.save(noDairy, func(e *search.Entry) { e.State = memory.Hidden })
	wantNone(t, l.values("Dinner ideas that avoid dairy"), noDairy)
}

func TestAFavouriteWinsAClosePlace(t *testing.T) {
	l := withModel(t, thaiTastes...)
	before := l.values(dinner)
	last := before[len(before)-1]
	l.save(last, func(e *search.Entry) { e.State = memory.Favorited })
	if after := l.values(dinner); slices.Index(after, last) >= len(before)-1 {
		t.Errorf("%q stayed last: %q", last, after)
	}
}

func TestTheUsersOwnLabels(t *testing.T) {
	const rule, note = "Follow the sheet from Dr Amsel", "The deadline is the ninth"
	l := withModel(t, slices.Concat(unrelated, thaiTastes, []string{rule, note})...)
	wantNone(t, l.values("Plan three Thai dinners"), rule)
	l.save(rule, func(e *search.Entry) {
		e.Collections, e.SemanticType, e.AutoCollections, e.AutoType = []string{"nutrition"}, memory.Constraint, false, false
	})
	if got := l.values("Plan three Thai dinners"); got[0] != rule {
		t.Errorf("the user's constraint is not first in %q", got)
	}
	l.save(note, func(e *search.Entry) { e.Collections, e.AutoCollections = []string{"Kestrel"}, false })
	wantAll(t, l.values("Draft an update on Kestrel for my manager"), note)
}

func TestPeopleAreToldApart(t *testing.T) {
	const sister, wife = "My sister loves pottery", "My wife Marta loves pottery and tulips"
	l := withModel(t, append(unrelated, sister, wife)...)
	got := l.values("What should I get my sister for her birthday?")
	wantAll(t, got, sister)
	wantNone(t, got, wife, "My brother is a locksmith")
	wantAll(t, l.values("Gift ideas for Marta"), wife)
}

func TestSecretsAreWithheld(t *testing.T) {
	const secret = "My wifi password is otter-lamp-77"
	wantNone(t, withModel(t, secret).values("How do I change my wifi password?"), secret)
}

func TestAGemWithoutItsVector(t *testing.T) {
	l := withModel(t, unrelated...)
	l.save(peanuts, func(e *search.Entry) {
		e.Vector = vector.Vector{}
		_, e.Facets = l.Planner.Describe(peanuts, nil)
	})
	wantAll(t, l.values(dinner), peanuts)
}

func TestWithoutAModel(t *testing.T) {
	l := newLibrary(t, planner.For(""), nil, append(unrelated, peanuts, noDairy, "I prefer oatmeal for breakfast"))
	got := l.values("Find a healthy post-workout breakfast")
	wantAll(t, got, peanuts, noDairy, "I prefer oatmeal for breakfast")
	wantNone(t, got, unrelated...)
	wantAll(t, l.values("Any other options?", dinner), peanuts)
	for _, prompt := range []string{"", "thanks!", "Why does this Go loop deadlock?", "Who invented oatmeal?"} {
		if got := l.values(prompt); got != nil {
			t.Errorf("%q got %q", prompt, got)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := enrich.Choose(ctx, enrich.Request{Prompt: dinner}, withModel(t).Engine); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
