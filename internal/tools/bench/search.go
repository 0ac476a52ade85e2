package main

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/tools/throwaway"
	"backstory/internal/wire"
)

const (
	timedQueries, warmUpQueries = 300, 30
	// turn is how many queries one side answers before the other does, so that both meet the same load.
	turn = 30
)

var modes = []memory.SearchMode{memory.Hybrid, memory.Keyword, memory.Vector}

// searchRun is one library under search.
type searchRun struct {
	*throwaway.Library
	pid int
	// times holds our timings by mode, and the peers' by name.
	times map[string]*timings
	// most is the highest resident memory seen after a turn.
	most int
}

func (b *bench) search(chunks int) error {
	queries := queriesFor(b.pages, warmUpQueries+timedQueries)
	dir, err := b.library(chunks)
	if err != nil {
		return err
	}
	if err := b.timeStart(dir, queries[:7]); err != nil {
		return err
	}
	run := &searchRun{times: map[string]*timings{}}
	err = throwaway.In(b.binary, dir, func(library *throwaway.Library) error {
		run.Library = library
		return b.timeSearches(run, queries, chunks == realChunks)
	})
	switch {
	case err != nil:
		return err
	case chunks == realChunks:
		b.realHybrid = run.of("hybrid").median()
		return cmp.Or(b.timeVectorsAlone(dir, queries[warmUpQueries:]), b.measureIdle(dir, queries))
	case b.realHybrid > 0:
		report("hybrid beside ours at 100,000", "%.1f times as long", run.of("hybrid").median()/b.realHybrid)
	}
	return nil
}

func (r *searchRun) of(name string) *timings {
	if r.times[name] == nil {
		r.times[name] = new(timings)
	}
	return r.times[name]
}

// searchFor reads and checks the whole reply, and builds nothing from it.
func searchFor(library *throwaway.Library, mode memory.SearchMode, within ...string) func(string) error {
	action := wire.Action[wire.SearchSourcesParams, wire.None]{Name: wire.SearchSources.Name}
	return func(query string) error {
		_, err := throwaway.Call(library, action, wire.SearchSourcesParams{Query: query, Mode: mode, Filters: memory.SourceFilters{ContextIDs: within}})
		return err
	}
}

func (b *bench) timeSearches(r *searchRun, queries []string, withPeers bool) error {
	status, err := r.Settle()
	if r.pid = status.PID; err != nil {
		return err
	}
	identity, _, _ := memory.PageIdentity(addressOf(0))
	first := memory.ContextID(identity)
	for at := 0; at < len(queries); at += turn {
		if at == warmUpQueries {
			clear(r.times)
		}
		for _, mode := range modes {
			if err := r.of(string(mode)).timeEach(queries[at:at+turn], 0, searchFor(r.Library, mode)); err != nil {
				return err
			}
			r.most = max(r.most, resident(r.pid))
		}
		if err := r.of("hybrid, within one source").timeEach(queries[at:at+turn], 0, searchFor(r.Library, memory.Hybrid, first)); err != nil {
			return err
		}
		if withPeers {
			if err := b.timePeers(r, queries[at:at+turn]); err != nil {
				return err
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.times)) {
		report(name, "%v", r.times[name])
	}
	report("The daemon", "%d sources; at most %d MB between turns; %s", status.Stats.Sources, r.most, memoryOf(r.pid))
	relay := r.Relay.Process.Pid
	if err := searchFor(r.Library, memory.Hybrid)(queries[0]); err != nil {
		return err
	}
	report("The relay, just after a reply", "%s", memoryOf(relay))
	time.Sleep(2 * time.Second)
	report("The relay, two seconds later", "%s", memoryOf(relay))
	if !withPeers {
		return nil
	}
	for _, pair := range [][2]string{
		{"hybrid", "FTS5 and sqlite-vec"}, {"hybrid", "FTS5 alone"}, {"vector", "FAISS"},
	} {
		report(pair[0]+" beside "+pair[1], "%.2f times as fast", r.of(pair[1]).median()/r.of(pair[0]).median())
	}
	return b.reportRecall(r, queries[warmUpQueries:])
}

func (b *bench) timePeers(r *searchRun, queries []string) error {
	// The peers too are spared the stop words.
	var words [][]string
	for _, query := range queries {
		terms := keyword.QueryTerms(query)
		words = append(words, slices.DeleteFunc(strings.Fields(query), func(word string) bool {
			return !slices.ContainsFunc(keyword.QueryTerms(word), func(term string) bool { return slices.Contains(terms, term) })
		}))
	}
	var theirs map[string]timings
	err := b.python.call("search", &theirs, r.Home.Dir, queries, words)
	for name, times := range theirs {
		*r.of(name) = append(*r.of(name), times...)
	}
	return err
}

// reportRecall compares our ten sources with those that FAISS's exact cosines give.
func (b *bench) reportRecall(r *searchRun, queries []string) error {
	var exact [][]string
	if err := b.python.call("nearest_sources", &exact, r.Home.Dir, queries); err != nil {
		return err
	}
	found := 0
	for i, query := range queries {
		reply, err := throwaway.Call(r.Library, wire.SearchSources, wire.SearchSourcesParams{Query: query, Mode: memory.Vector})
		if err != nil {
			return err
		}
		for _, result := range reply.Results {
			if slices.Contains(exact[i], result.ContextID) {
				found++
			}
		}
	}
	report("recall@10 against FAISS", "%.3f", float64(found)/float64(10*len(queries)))
	return nil
}

// measureIdle shortens the daemon's patience, and looks at it once it has unloaded the model.
func (b *bench) measureIdle(dir string, queries []string) error {
	const unloadAfter, watched = 10 * time.Second, 15 * time.Second
	if err := os.Setenv("BACKSTORY_IDLE", (3 * unloadAfter).String()); err != nil {
		return err
	}
	defer os.Unsetenv("BACKSTORY_IDLE")
	return throwaway.In(b.binary, dir, func(library *throwaway.Library) error {
		var times timings
		if err := times.timeEach(queries, 0, searchFor(library, memory.Hybrid)); err != nil {
			return err
		}
		status, err := library.Settle()
		if err != nil {
			return err
		}
		time.Sleep(unloadAfter + 2*time.Second)
		before := cpuTime(status.PID)
		time.Sleep(watched)
		report("Idle, with the model unloaded", "%d MB resident, %.1f ms of CPU in %v",
			resident(status.PID), (cpuTime(status.PID)-before).Seconds()*1000, watched)
		times = nil
		if err := times.timeEach(queries[:1], 0, searchFor(library, memory.Hybrid)); err != nil {
			return err
		}
		report("The first search after that", "%.0f ms", times.median())
		return nil
	})
}
