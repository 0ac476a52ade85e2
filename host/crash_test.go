package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"backstory/internal/client"
	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

var (
	kills     = flag.Int("kills", 6, "how often the crash test kills the daemon")
	crashSeed = flag.Uint64("crash-seed", 1, "the seed of the crash test")
)

// slot is a gem or a page that the test keeps rewriting. Each version has a word
// of its own, and version 0 means absent.
type slot struct {
	name, id string
	isPage   bool
	// possible holds the last acknowledged version, and any whose reply was lost.
	possible []int
	latest   int
}

func (s *slot) word(version int) string { return fmt.Sprintf("%sv%dx", s.name, version) }

func (s *slot) text(version int) string {
	if s.isPage {
		return fmt.Sprintf("Starts with %s.\n\n%sEnds with %[1]s.", s.word(version), manual(version%3))
	}
	return "I collect " + s.word(version)
}

// change makes one random write, and records what may be true afterwards.
func (s *slot) change(h *hosttest.Host, random *rand.Rand) (err error) {
	s.latest++
	version, text, present := s.latest, s.text(s.latest), s.possible[0] != 0
	switch deleting := present && random.IntN(3) == 0; {
	case deleting && s.isPage:
		version = 0
		_, err = client.Call(h.Context(), h.Client, wire.DeleteSource, wire.SourceParams{ContextID: s.id})
	case deleting:
		version = 0
		_, err = client.Call(h.Context(), h.Client, wire.DeleteGem, wire.GemParams{ID: s.id})
	case s.isPage && random.IntN(3) == 0:
		_, err = client.Call(h.Context(), h.Client, wire.Import, wire.ImportParams{Data: []byte(text), Name: "a.txt", URL: s.url(), As: "source", Forgotten: true})
	case s.isPage:
		_, err = client.Call(h.Context(), h.Client, wire.IndexSource, wire.IndexParams{URL: s.url(), Text: &text})
	case present:
		_, err = client.Call(h.Context(), h.Client, wire.UpdateGem, wire.UpdateGemParams{ID: s.id, Gem: memory.GemFields{Value: &text}})
	default:
		var saved wire.SavedGemReply
		saved, err = client.Call(h.Context(), h.Client, wire.AddGem, addParams(text))
		s.id = saved.Gem.ID
	}
	if err == nil {
		s.possible = nil
	}
	s.possible = append(s.possible, version)
	return err
}

func (s *slot) url() string { return "https://example.org/" + s.name }

// verify checks the store against what was acknowledged, and the indexes against the store.
func (s *slot) verify(h *hosttest.Host, gems []memory.Gem) {
	h.Helper()
	var stored string
	if s.isPage {
		page, _ := client.Call(h.Context(), h.Client, wire.GetSource, wire.SourceParams{ContextID: s.id})
		if stored = page.Text; page.Source.Embedded != page.Source.Chunks {
			h.Fatalf("%s has %d vectors for %d chunks: %s", s.name, page.Source.Embedded, page.Source.Chunks, page.Source.Failure)
		}
	} else if at := slices.IndexFunc(gems, func(gem memory.Gem) bool { return strings.Contains(gem.Value, " "+s.name+"v") }); at >= 0 {
		stored, s.id = gems[at].Value, gems[at].ID
	}
	at := slices.IndexFunc(s.possible, func(version int) bool { return version == 0 && stored == "" || stored == s.text(version) })
	if at < 0 {
		h.Fatalf("%s holds %.40q, and should hold one of the versions %v", s.name, stored, s.possible)
	}
	s.possible = s.possible[at : at+1]
	for version := max(1, s.latest-3); version <= s.latest; version++ {
		found := len(searchSources(h, s.word(version), memory.Keyword)) + len(searchGems(h, wire.SearchGemsParams{Query: s.word(version), Mode: memory.Keyword}))
		if (found == 1) != (version == s.possible[0]) {
			h.Fatalf("%s holds version %d, and version %d is found %d times", s.name, s.possible[0], version, found)
		}
	}
}

func TestKillsAtRandomMomentsLoseNothingAndReviveNothing(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	const writers, slotsEach = 3, 4
	var slots []*slot
	for i := range writers * slotsEach {
		s := &slot{name: fmt.Sprint("s", i), isPage: i%2 == 0, possible: []int{0}}
		s.id = memory.ContextID(s.url())
		slots = append(slots, s)
	}
	random := rand.New(rand.NewPCG(*crashSeed, 0))
	var acknowledged atomic.Int64
	for round := range *kills {
		pid, killAfter := h.Status().PID, acknowledged.Load()+int64(random.IntN(15))
		var running sync.WaitGroup
		var killed atomic.Bool
		failures := make([]error, writers+1)
		for w := range writers {
			own := rand.New(rand.NewPCG(*crashSeed, uint64(1+round*writers+w)))
			running.Go(func() {
				for failures[w] == nil && !killed.Load() {
					if failures[w] = slots[w*slotsEach+own.IntN(slotsEach)].change(h, own); failures[w] == nil {
						acknowledged.Add(1)
					}
				}
			})
		}
		if round%3 == 2 {
			running.Go(func() { _, failures[writers] = client.Call(t.Context(), h.Client, wire.Purge, wire.None{}) })
		}
		// Counting writes spreads the kills the same way on a slow machine and a fast one.
		for patience := time.Now().Add(time.Minute); acknowledged.Load() < killAfter && time.Now().Before(patience); {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		daemon, err := os.FindProcess(pid)
		killed.Store(true)
		h.Must(errors.Join(err, daemon.Kill()))
		running.Wait()
		for _, err := range failures {
			if err != nil && wire.AsFailure(err).Code != wire.DaemonDied {
				t.Fatalf("round %d: %v", round, err)
			}
		}

		h.Await("the daemon to die", func() bool { return !platform.Running(pid) })
		h.Await("a new daemon", func() bool {
			_, err := client.Call(t.Context(), h.Client, wire.IsReady, wire.None{})
			return err == nil || wire.AsFailure(err).Code != wire.DaemonDied
		})
		h.Settle()
		gems := hosttest.Call(h, wire.GetAllGems, wire.GetAllGemsParams{}).Gems
		for _, s := range slots {
			s.verify(h, gems)
		}
	}
	t.Logf("%d kills, %d acknowledged writes", *kills, acknowledged.Load())
}
