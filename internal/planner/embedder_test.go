package planner

import (
	"context"
	"errors"
	"reflect"
	"strconv"
	"testing"

	"backstory/internal/embed"
	"backstory/internal/embed/embedtest"
)

func TestHistoryIsEmbeddedOnceForAllDrafts(t *testing.T) {
	history, embedded := []string{"What should I cook tonight?", "Something else?"}, 0
	embedder := NewEmbedder(func(ctx context.Context, texts []string) ([][]float32, error) {
		embedded += len(texts)
		return embedtest.Model(t).Embed(ctx, texts)
	})
	var plans []Plan
	for _, draft := range []string{"Anything quicker?", "Anything quick", "Anything quicker?"} {
		plan, err := For(embed.DefaultModel).Plan(t.Context(), embedder, draft, history)
		if err != nil {
			t.Fatal(err)
		}
		plans = append(plans, plan)
	}
	if embedded != len(history)+len(plans) || !reflect.DeepEqual(plans[0], plans[2]) {
		t.Errorf("%d texts were embedded, for %+v and then %+v", embedded, plans[0], plans[2])
	}
}

func TestOnlyRecentVectorsAreRemembered(t *testing.T) {
	const steady = "asked for every time"
	embedded := map[string]int{}
	var failure error
	embed := remembering(func(_ context.Context, texts []string) ([][]float32, error) {
		embedded[texts[0]]++
		return [][]float32{{float32(len(texts[0]))}}, failure
	})
	ask := func(text string) {
		t.Helper()
		got, err := embed(t.Context(), []string{text, steady})
		if err != nil || int(got[0][0]) != len(text) || int(got[1][0]) != len(steady) {
			t.Fatalf("%q got %v, %v", text, got, err)
		}
	}
	for i := range 2 * recentTexts {
		ask(strconv.Itoa(i))
	}
	if ask("0"); embedded[steady] != 1 || embedded["0"] != 2 {
		t.Errorf("the steady text was embedded %d times, and the oldest %d", embedded[steady], embedded["0"])
	}

	failure = errors.New("the model broke")
	if _, err := embed(t.Context(), []string{"new"}); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	failure = nil
	if ask("new"); embedded["new"] != 2 {
		t.Error("a failure was remembered")
	}
}
