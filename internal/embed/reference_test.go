package embed

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/sys/cpu"
)

// golden is what testdata/embed/generate.py recorded for one model.
type golden struct {
	Blocks map[rune]uint32 // digests, by the first of 0x1000 code points
	Cases  []struct {
		Text   string
		Repeat int
		IDs    []uint32 // framed and cut
		Count  int      // of the whole text's ids
		Digest uint32   // of the same
		Vector []byte   // signed
	}
}

func TestTokensMatchTheReference(t *testing.T) {
	eachModel(t, func(t *testing.T, model *Model) {
		want := readGolden(t, model.spec)
		for _, c := range want.Cases {
			text := strings.Repeat(c.Text, c.Repeat)
			if ids := model.tokenizer.encode(text, model.spec.MaxTokens); !slices.Equal(ids, c.IDs) {
				t.Errorf("%+q x %d: ids %v, want %v", c.Text, c.Repeat, ids, c.IDs)
			}
			if count := model.CountTokens(text); count != c.Count {
				t.Errorf("%+q x %d: %d tokens, want %d", c.Text, c.Repeat, count, c.Count)
			}
			if digest(model, text) != c.Digest {
				t.Errorf("%+q x %d: the whole text's ids differ", c.Text, c.Repeat)
			}
		}
		for start, sum := range want.Blocks {
			var words []string
			for r := start; r < start+0x1000; r++ {
				if utf8.ValidRune(r) {
					words = append(words, fmt.Sprintf("a%cb", r))
				}
			}
			if digest(model, strings.Join(words, " ")) != sum {
				t.Errorf("a character in the block from %U is tokenized differently", start)
			}
		}
	})
}

func TestVectorsMatchTheReference(t *testing.T) {
	// The golden vectors come from ONNX Runtime's AVX2 kernels. Others round
	// differently, which requantising at every layer magnifies. There the
	// bound is looser; `make bench` compares with Python on the same machine.
	least := 0.97
	if Backend == "ORT" && cpu.X86.HasAVX2 && !cpu.X86.HasAVX512F {
		least = 0.999
	}
	eachModel(t, func(t *testing.T, model *Model) {
		worst := 1.0
		for _, c := range readGolden(t, model.spec).Cases {
			want := make([]float32, len(c.Vector))
			for i, b := range c.Vector {
				want[i] = float32(int8(b))
			}
			got := embedAll(t, model, strings.Repeat(c.Text, c.Repeat))[0]
			cosine := dot(got, want) / math.Sqrt(dot(want, want))
			if !(cosine >= least) {
				t.Errorf("%+q x %d: cosine %.5f, want at least %v", c.Text, c.Repeat, cosine, least)
			}
			worst = min(worst, cosine)
		}
		t.Logf("lowest cosine %.5f", worst)
	})
}

func readGolden(t *testing.T, spec Spec) golden {
	t.Helper()
	data, err := os.ReadFile("../../testdata/embed/" + path.Base(spec.ID) + ".json")
	if err != nil {
		t.Fatal(err)
	}
	var g golden
	if err := json.Unmarshal(data, &g); err != nil || len(g.Cases) == 0 || len(g.Blocks) == 0 {
		t.Fatalf("the golden file is empty or malformed: %v", err)
	}
	return g
}

func digest(model *Model, text string) uint32 {
	var data []byte
	model.tokenizer.each(text, func(id uint32) bool {
		data = binary.LittleEndian.AppendUint32(data, id)
		return true
	})
	return crc32.ChecksumIEEE(data)
}
