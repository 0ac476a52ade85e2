package vector

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"backstory/internal/memory"
)

var testKey = bytes.Repeat([]byte{7}, 32)

func keyed(random *rand.Rand, first, count int) (vectors []Keyed) {
	for i := range count {
		vectors = append(vectors, Keyed{memory.ChunkKey(first + i), Quantize(unit(random))})
	}
	return vectors
}

// near returns a vector with a cosine of about 0.5 to v.
func near(random *rand.Rand, v Vector) Vector {
	mixed := unit(random)
	for i, x := range v.Floats() {
		mixed[i] = 0.5*x + 0.866*mixed[i]
	}
	return Quantize(mixed)
}

func cosines(set Set, query Vector, count int, named ...memory.ChunkKey) (map[memory.ChunkKey]float32, error) {
	got := map[memory.ChunkKey]float32{}
	return got, set.Cosines(NewProbe(query), count, named, func(key memory.ChunkKey, cosine float32) { got[key] = cosine })
}

// saved writes two sources whose rows alternate, over several of the table's blocks.
func saved(t *testing.T) (dir string, vectors []Keyed) {
	t.Helper()
	dir, vectors = t.TempDir(), keyed(rand.New(rand.NewPCG(1, 1)), 0, 5000)
	file := Create(dir, testKey, testDims)
	defer file.Close()
	sets := map[string]Set{"empty": {}}
	for some := range slices.Chunk(vectors, 50) {
		sets["a"], sets["b"] = file.Add(sets["a"], some), file.Add(sets["b"], some[:45])
	}
	if err := file.Save("stamp", maps.All(sets)); err != nil {
		t.Fatal(err)
	}
	return dir, vectors
}

func TestASavedFileGivesExactCosinesOfTheNearestAndTheNamed(t *testing.T) {
	dir, vectors := saved(t)
	file, sets, err := Load(dir, testKey, testDims, "stamp")
	if err != nil || sets["a"].Len() != 5000 || sets["b"].Len() != 4500 || sets["empty"].Len() != 0 {
		t.Fatalf("loaded %d sets: %v", len(sets), err)
	}
	defer file.Close()
	random := rand.New(rand.NewPCG(2, 2))
	more := keyed(random, 5000, 40)
	set, vectors := file.Add(sets["a"], more), append(vectors, more...)
	for _, target := range []int{0, 49, 50, 2500, 5039} {
		query := near(random, vectors[target].Vector)
		got, err := cosines(set, query, 10, 7, 4000)
		if err != nil || len(got) < 10 || len(got) > 30 || got[memory.ChunkKey(target)] == 0 || got[7] == 0 || got[4000] == 0 {
			t.Fatalf("near %d: %v, %v", target, got, err)
		}
		for key, cosine := range got {
			if cosine != Cosine(query, vectors[key].Vector) {
				t.Fatalf("chunk %d has the cosine %f", key, cosine)
			}
		}
	}
	if all, err := cosines(set, vectors[0].Vector, set.Len()); err != nil || len(all) != set.Len() {
		t.Errorf("read %d of %d: %v", len(all), set.Len(), err)
	}
}

func TestOnlyAWholeFileLoadsAndOnlyUnderItsStampAndKey(t *testing.T) {
	dir, _ := saved(t)
	refused := func(what string, key []byte, stamp string) {
		t.Helper()
		if _, _, err := Load(dir, key, testDims, stamp); err == nil {
			t.Errorf("it loaded with %s", what)
		}
	}
	refused("another stamp", testKey, "later")
	refused("another key", make([]byte, 32), "stamp")
	for _, name := range []string{tableFile, rowsFile} {
		path := filepath.Join(dir, name)
		whole, _ := os.ReadFile(path)
		for _, length := range []int{0, len(whole) / 2, len(whole) - 32, len(whole)} {
			if err := os.WriteFile(path, whole[:length], 0o600); err != nil {
				t.Fatal(err)
			}
			if length < len(whole) {
				refused("a short "+name, testKey, "stamp")
			}
		}
	}
}

func TestUnreadableRowsAreEstimated(t *testing.T) {
	dir, vectors := saved(t)
	file, sets, err := Load(dir, testKey, testDims, "stamp")
	if err != nil {
		t.Fatal(err)
	}
	query := near(rand.New(rand.NewPCG(3, 3)), vectors[0].Vector)
	check := func(set Set, want error) {
		t.Helper()
		got, err := cosines(set, query, 5)
		if !errors.Is(err, want) || math.Abs(float64(got[0]-Cosine(query, vectors[0].Vector))) > 0.12 {
			t.Errorf("got %v, %v", got, err)
		}
	}
	if _, err := file.rows.WriteAt([]byte("garbled"), 100); err != nil {
		t.Fatal(err)
	}
	check(sets["a"], ErrDamaged)
	file.Close()
	check(sets["a"], nil)

	unwritable := Create(filepath.Join(dir, rowsFile, "not a folder"), testKey, testDims)
	check(unwritable.Add(Set{}, vectors), nil)
}

func TestRowsHoldNoVectorInTheClear(t *testing.T) {
	dir, vectors := saved(t)
	if rows, _ := os.ReadFile(filepath.Join(dir, rowsFile)); len(rows) == 0 || bytes.Contains(rows, vectors[0].Append(nil)[:16]) {
		t.Error("the first vector is readable")
	}
}

func TestFastDistanceEqualsPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for count := range 200 {
		probe := NewProbe(Quantize(unit(random)))
		var entries []entry
		for _, v := range keyed(random, 0, count%20) {
			entries = append(entries, entry{signsOf(v.Vector), math.MaxUint64, noRow})
		}
		if got, want := probe.least(entries), probe.leastPortable(entries); got != want {
			t.Fatalf("%d entries: %d, want %d", len(entries), got, want)
		}
	}
	ones := signs(slices.Repeat([]uint64{math.MaxUint64}, len(signs{})))
	if got := (&Probe{high: ones, low: ones}).least([]entry{{signs: ones}}); got != MaxDistance {
		t.Errorf("the greatest distance is %d", got)
	}
}

func TestACutoffAdmitsTheLeastDistancesAndTheirTies(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 200 {
		wanted := 1 + random.IntN(30)
		cutoff, distances := NewCutoff(wanted), make([]int, wanted+random.IntN(200))
		for i := range distances {
			if distances[i] = random.IntN(40); cutoff.Admits(distances[i]) {
				cutoff.Add(distances[i])
			}
		}
		slices.SortFunc(distances, cmp.Compare)
		if last := distances[wanted-1]; !cutoff.Admits(last) || cutoff.Admits(last+1) {
			t.Fatalf("%d of %v: the limit is %d", wanted, distances, cutoff.limit)
		}
	}
}

func BenchmarkScan(b *testing.B) {
	random := rand.New(rand.NewPCG(6, 6))
	probe, entries := NewProbe(Quantize(unit(random))), make([]entry, 1_000_000)
	for i := range entries {
		entries[i].signs[0] = random.Uint64()
	}
	for name, scan := range map[string]func(){
		"fast":     func() { probe.least(entries) },
		"portable": func() { probe.leastPortable(entries) },
		// Reading one word of each cache line shows what the memory allows.
		"bandwidth": func() {
			for i := range entries {
				if entries[i].row == noRow {
					b.Fatal("a row is missing")
				}
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(entries) * entryBytes))
			for b.Loop() {
				scan()
			}
		})
	}
}
