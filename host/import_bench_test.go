//go:build linux

package main

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

// BenchmarkImportArchive imports a generated ChatGPT archive, and one a tenth of
// its size. BACKSTORY_BENCH_MB is the larger one's megabytes of JSON.
func BenchmarkImportArchive(b *testing.B) {
	largest, err := strconv.Atoi(cmp.Or(os.Getenv("BACKSTORY_BENCH_MB"), "20"))
	if err != nil {
		b.Fatal(err)
	}
	for _, megabytes := range []int{largest / 10, largest} {
		b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "export.zip")
			conversations := writeChatGPTArchive(b, path, megabytes*1e6)
			b.SetBytes(int64(megabytes) * 1e6)
			for b.Loop() {
				h := hosttest.New(b)
				cmd := h.Command("import", path)
				h.Must(cmd.Run())
				status := h.Status()
				if status.Stats.Sources != conversations {
					b.Fatalf("imported %d of %d conversations", status.Stats.Sources, conversations)
				}
				b.ReportMetric(float64(status.Stats.Chunks), "chunks")
				b.ReportMetric(peakMegabytes(b, status.PID), "daemon-peak-MB")
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "cli-peak-MB")
				h.Kill()
			}
		})
	}
}

func BenchmarkImportGems(b *testing.B) {
	facts, text := make([]memory.Fact, 20_000), newBabble()
	for i := range facts {
		facts[i].Value = fmt.Sprintf("I like %s %d", text.words(8), i)
	}
	for b.Loop() {
		h := hosttest.New(b)
		if counts := hosttest.Call(h, wire.AddGems, wire.AddGemsParams{Gems: facts}); counts.Imported != len(facts) {
			b.Fatalf("counts = %+v", counts)
		}
		h.Kill()
	}
}

func peakMegabytes(b *testing.B, pid int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		b.Fatal(err)
	}
	kilobytes, _ := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(string(status))[1], 64)
	return kilobytes * 1024 / 1e6
}

// babble makes words whose frequencies fall off as a language's do.
type babble struct{ ranks *rand.Zipf }

func newBabble() babble { return babble{rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 2, 50_000)} }

func (t babble) words(count int) string {
	syllables := strings.Fields("the and ing pro con ter ver man ly re in on at er or an al ed is it be to so we he me no up by of")
	var text strings.Builder
	for i := range count {
		for rank := int(t.ranks.Uint64()) + 1; rank > 0; rank /= len(syllables) {
			text.WriteString(syllables[rank%len(syllables)])
		}
		if i%14 == 13 {
			text.WriteByte('.')
		}
		text.WriteByte(' ')
	}
	return text.String()
}

// writeChatGPTArchive leaves its shards uncompressed, so that the file has the
// size that is asked for. About a third of it is the text of messages.
func writeChatGPTArchive(b *testing.B, path string, size int) (conversations int) {
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	archive, text := zip.NewWriter(file), newBabble()
	for shard, written := 0, 0; written < size && err == nil; shard++ {
		var batch []json.RawMessage
		for ; len(batch) < 100 && written < size; conversations++ {
			batch = append(batch, generatedConversation(conversations, text))
			written += len(batch[len(batch)-1])
		}
		var entry io.Writer
		if entry, err = archive.CreateHeader(&zip.FileHeader{Name: fmt.Sprintf("conversations-%03d.json", shard)}); err == nil {
			err = json.NewEncoder(entry).Encode(batch)
		}
	}
	if err := cmp.Or(err, archive.Close()); err != nil {
		b.Fatal(err)
	}
	return conversations
}

func generatedConversation(number int, text babble) json.RawMessage {
	type object = map[string]any
	id := func(n int) string { return fmt.Sprintf("%08x-0000-4000-8000-%012x", number, n) }
	mapping := object{}
	const messages = 24
	for n := range messages {
		role, kind, words := "user", "text", 30
		switch n % 3 {
		case 1:
			role, kind, words = "tool", "tether_browsing_display", 200
		case 2:
			role, words = "assistant", 280
		}
		mapping[id(n)] = object{"id": id(n), "parent": id(n - 1), "children": []string{id(n + 1)}, "message": object{
			"id": id(n), "author": object{"role": role, "name": nil, "metadata": object{}}, "create_time": 1.7e9 + float64(number),
			"content": object{"content_type": kind, "parts": []string{text.words(words)}},
			"status":  "finished_successfully", "end_turn": true, "weight": 1, "recipient": "all",
			"metadata": object{"request_id": id(n), "parent_id": id(n - 1), "model_slug": "model", "finish_details": object{"type": "stop"}},
		}}
	}
	encoded, _ := json.Marshal(object{
		"id": id(0), "title": text.words(4), "update_time": 1.7e9 + float64(number), "mapping": mapping, "current_node": id(messages - 1),
	})
	return encoded
}
