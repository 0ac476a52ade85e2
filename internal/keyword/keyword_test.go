package keyword

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func open(t *testing.T, dir string, docs ...Doc) *Index {
	t.Helper()
	x, err := Open(dir, make([]byte, 32))
	if err != nil {
		t.Fatal(err)
	}
	if len(docs) > 0 {
		if err := x.Apply(docs, nil, 7); err != nil {
			t.Fatal(err)
		}
	}
	return x
}

func search(t *testing.T, x *Index, query string) (ids []string, scores []float64) {
	t.Helper()
	err := x.Search(QueryTerms(query), func(id string, score float64) bool {
		ids, scores = append(ids, id), append(scores, score)
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return ids, scores
}

func TestFindsWordsAsPeopleTypeThem(t *testing.T) {
	x := open(t, t.TempDir(),
		Doc{"run", "She was running marathons"}, Doc{"cafe", "Café crème in Łódź, Hauptstraße"},
		Doc{"cpp", "Templates in C++20"}, Doc{"csharp", "Generics in C#."}, Doc{"c", "Pointers in C"},
		Doc{"kyoto", "京都の紅葉は十一月が見頃です"}, Doc{"tokyo", "東京の都市計画"},
		Doc{"seoul", "서울에서 김치를 먹었다"}, Doc{"thai", "ฉันชอบกินต้มยำกุ้งมาก"},
		Doc{"band", "The Who"}, Doc{"no", "No gluten"}, Doc{"owner", "Maria’s ＧＰＵ"}, Doc{"hindi", "मुझे किताबें पसंद हैं"})
	defer x.Close()
	for query, want := range map[string]string{
		"marathon runs": "run", "cafe creme": "cafe", "LODZ": "cafe", "hauptstrasse": "cafe", "cafe\u0301": "cafe",
		"c++": "cpp", "C#": "csharp", "c": "c", "京都": "kyoto", "紅葉": "kyoto", "都市": "tokyo", "김치": "seoul",
		"ต้มยำ": "thai", "the who": "band", "no": "no", "maria": "owner", "gpu": "owner", "किताबें": "hindi",
		`gluten" AND (`: "no",
	} {
		if ids, _ := search(t, x, query); len(ids) == 0 || ids[0] != want {
			t.Errorf("%q found %v, want %s first", query, ids, want)
		}
	}
}

func TestScoresAreBM25WithTheTrueAverageLength(t *testing.T) {
	x := open(t, t.TempDir(), Doc{"short", "tea cup"}, Doc{"long", "tea tea pot lid cosy tray"},
		Doc{"gone", "one two three four five six seven eight nine ten"})
	defer x.Close()
	if err := x.Apply([]Doc{{"short", "tea cup"}}, []string{"gone", "unknown"}, 8); err != nil {
		t.Fatal(err)
	}
	const average = 4
	bm25 := func(frequency, length float64) float64 {
		return frequency * 2.2 / (frequency + 1.2*(0.25+0.75*length/average))
	}
	ids, scores := search(t, x, "tea")
	if !slices.Equal(ids, []string{"short", "long"}) ||
		math.Abs(scores[0]-bm25(1, 2)) > 1e-4 || math.Abs(scores[1]-bm25(2, 6)) > 1e-4 {
		t.Errorf("got %v %v, want %f and %f", ids, scores, bm25(1, 2), bm25(2, 6))
	}
}

func TestKeepsItsSequenceAndComesBackEmptyWhenDamaged(t *testing.T) {
	dir := t.TempDir()
	if err := open(t, dir, Doc{"a", "tea"}).Close(); err != nil {
		t.Fatal(err)
	}
	x := open(t, dir)
	if sequence, err := x.Sequence(); sequence != 7 || err != nil {
		t.Errorf("sequence %d, %v", sequence, err)
	}
	x.Close()

	if err := os.WriteFile(filepath.Join(dir, "root.bolt"), []byte("garbage"), 0o600); err != nil {
		t.Fatal(err)
	}
	x = open(t, dir)
	defer x.Close()
	if ids, err := x.IDs(); len(ids) != 0 || err != nil {
		t.Errorf("ids %v, %v", ids, err)
	}
	if sequence, _ := x.Sequence(); sequence != 0 {
		t.Errorf("an emptied index claims sequence %d", sequence)
	}
}

func TestMatchesAreTheTokensAmongTheTerms(t *testing.T) {
	const text = `Dying skies, lying ties: the POSSIBILITY of hoping, hopping or crying is Relational. Maria’s gently
		organised cafés aren't only ugly; C++ and C# say 京都の紅葉 at 7am. By and by, sensibilities generously agreed.`
	all := slices.Collect(Tokens(text))
	for _, token := range all {
		want := slices.DeleteFunc(slices.Clone(all), func(other Token) bool { return other.Term != token.Term })
		if got := slices.Collect(Matches(text, []string{token.Term, "absent"})); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestEveryMatchComesInOrderAndOnlyTheCommonestTermIsLeftOut(t *testing.T) {
	x := open(t, t.TempDir())
	defer x.Close()
	random := rand.New(rand.NewPCG(1, 1))
	const docs, rare = 3000, 30
	for batch := range docs / 500 { // so that there are several segments
		var add []Doc
		for i := batch * 500; i < (batch+1)*500; i++ {
			text := strings.Repeat("tea ", 1+random.IntN(5)) + strings.Repeat("pad ", random.IntN(40))
			if i%(docs/rare) == 0 {
				text += "oolong"
			}
			add = append(add, Doc{fmt.Sprint(i), text})
		}
		if err := x.Apply(add, []string{fmt.Sprint(batch*500 - 1)}, 0); err != nil {
			t.Fatal(err)
		}
	}
	const left = docs - 5
	ids, scores := search(t, x, "tea oolong")
	slices.Reverse(scores)
	if first, _ := strconv.Atoi(ids[0]); len(ids) != left || !slices.IsSorted(scores) || first%(docs/rare) != 0 || slices.Contains(ids, "499") {
		t.Errorf("found %d, with %s first", len(ids), ids[0])
	}

	defer func(usual uint64) { maxPostings = usual }(maxPostings)
	maxPostings = 1000
	for query, want := range map[string]int{"tea oolong": rare, "tea": left, "absent tea": left} {
		if ids, _ := search(t, x, query); len(ids) != want {
			t.Errorf("%q found %d, not %d", query, len(ids), want)
		}
	}
}

func TestSearchWithinScoresItsDocumentsAsAWholeSearchDoes(t *testing.T) {
	dir := t.TempDir()
	x := open(t, dir)
	random := rand.New(rand.NewPCG(2, 2))
	const batches, perBatch, sources = 4, 1500, 30
	id := func(i int) string { return fmt.Sprintf("%d:%d", i/7%sources, i) }
	for batch := range batches {
		var add []Doc
		for i := batch * perBatch; i < (batch+1)*perBatch; i++ {
			text := strings.Repeat("tea ", random.IntN(4)) + strings.Repeat("pad ", random.IntN(20)) + fmt.Sprintf("w%d", random.IntN(200))
			add = append(add, Doc{id(i), text})
		}
		if err := x.Apply(add, []string{id(batch), id(7 + batch)}, 0); err != nil {
			t.Fatal(err)
		}
	}
	terms := QueryTerms("tea w3 w5 absent")
	scoresWithin := func(prefixes []string, search func([]string, func(string, float64) bool) error) map[string]float64 {
		scores := map[string]float64{}
		if err := search(terms, func(id string, score float64) bool {
			if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(id, prefix) }) {
				scores[id] = score
			}
			return true
		}); err != nil {
			t.Fatal(err)
		}
		return scores
	}
	check := func() {
		t.Helper()
		for _, prefixes := range [][]string{{"1:"}, {"0:", "29:", "12:", "unknown:"}, {"unknown:"}, nil} {
			want := scoresWithin(prefixes, x.Search)
			usual := maxPostings
			maxPostings = 10 // which must not leave the common term out
			got := scoresWithin([]string{""}, func(terms []string, visit func(string, float64) bool) error {
				return x.SearchWithin(prefixes, terms, visit)
			})
			if maxPostings = usual; !maps.Equal(got, want) || slices.Contains(prefixes, "1:") && len(got) < 100 {
				t.Errorf("within %q it found %d, and a whole search %d", prefixes, len(got), len(want))
			}
		}
	}
	check()
	if err := x.Close(); err != nil {
		t.Fatal(err)
	}
	x = open(t, dir) // with its segments encrypted on disk
	defer x.Close()
	check()
}
