package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"testing"

	"backstory/internal/client"
	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

var soakRequests = flag.Int("soak", 400, "how many requests the soak test sends")

// mixedRequest keeps the library at one size, so that any growth is a leak.
func mixedRequest(h *hosttest.Host, c *client.Client, name int, random *rand.Rand) (requests int, err error) {
	ctx, n := h.Context(), random.IntN(20)
	switch random.IntN(10) {
	case 0:
		var saved wire.SavedGemReply
		if saved, err = client.Call(ctx, c, wire.AddGem, addParams(fmt.Sprintf("Client %d collects stamp %d", name, n))); err == nil {
			_, err = client.Call(ctx, c, wire.DeleteGem, wire.GemParams{ID: saved.Gem.ID})
		}
		return 2, err
	case 1:
		text := fmt.Sprintf("Edition %d of a short note on valves.", random.IntN(3))
		_, err = client.Call(ctx, c, wire.IndexSource, wire.IndexParams{URL: fmt.Sprint("https://example.org/", n), Text: &text})
	case 2, 3:
		_, err = client.Call(ctx, c, wire.EnrichPrompt, wire.EnrichParams{Prompt: fmt.Sprintf("Plan %d dinners", n)})
	case 4:
		_, err = client.Call(ctx, c, wire.Research, wire.ResearchParams{Query: "Which valves?"})
	case 5, 6:
		_, err = client.Call(ctx, c, wire.SearchSources, wire.SearchSourcesParams{Query: "valve note", Mode: memory.Keyword})
	case 7:
		_, err = client.Call(ctx, c, wire.SearchGems, wire.SearchGemsParams{Query: "stamps"})
	case 8:
		_, err = client.Call(ctx, c, wire.GetAllGems, wire.GetAllGemsParams{})
	default:
		_, err = client.Call(ctx, c, wire.GetStats, wire.None{})
	}
	return 1, err
}

// The figures are logged for `make soak`; only errors fail the test.
func TestSoakOfEightClients(t *testing.T) {
	t.Parallel()
	const clients, stages = 8, 5
	h := hosttest.New(t)
	h.Add("I am allergic to peanuts")
	pid := h.Status().PID
	var connections [clients]*client.Client
	for i := range connections {
		connections[i] = h.Connect()
	}
	for stage := range stages {
		var running sync.WaitGroup
		errs := make([]error, clients)
		for i, c := range connections {
			running.Go(func() {
				random := rand.New(rand.NewPCG(uint64(stage), uint64(i)))
				for sent, more := 0, 0; errs[i] == nil && sent < *soakRequests/clients/stages; sent += more {
					more, errs[i] = mixedRequest(h, c, i, random)
				}
			})
		}
		running.Wait()
		h.Must(errors.Join(errs...))
		h.Settle()
		files, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
		t.Logf("after %d requests: %d MB resident (%d MB of it private), %d open files", (stage+1)**soakRequests/stages,
			hosttest.Megabytes(pid, "VmRSS"), hosttest.Megabytes(pid, "RssAnon"), len(files))
	}
	if status := h.Status(); status.PID != pid || status.Stats.Gems != 1 || !platform.Running(pid) {
		t.Errorf("got %+v", status)
	}
}
