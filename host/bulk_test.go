package main

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

func everyGem(h *hosttest.Host) (gems []memory.Gem, ids []string) {
	h.Helper()
	gems = hosttest.Call(h, wire.GetAllGems, wire.GetAllGemsParams{}).Gems
	for _, gem := range gems {
		ids = append(ids, gem.ID)
	}
	return gems, ids
}

func TestBulkEditsAndDeletionsAreUndoneExactly(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	facts := make([]memory.Fact, 450) // more than two commits
	for i := range facts {
		facts[i].Value = fmt.Sprintf("I own stamp n%dx", i)
	}
	hosttest.Call(h, wire.AddGems, wire.AddGemsParams{Gems: facts})
	hosttest.Call(h, wire.MuteGem, wire.MuteGemParams{ID: h.Add("I avoid dairy").ID, Kind: "trip", Muted: true})
	before, ids := everyGem(h)
	undo := func(what string) {
		t.Helper()
		superseded := hosttest.Call(h, wire.RestoreGems, wire.RestoreGemsParams{Gems: before}).Superseded
		h.Restart()
		if after, _ := everyGem(h); superseded != 0 || !reflect.DeepEqual(after, before) {
			t.Fatalf("undoing %s left %d gems, %d superseded, starting %+v", what, len(after), superseded, after[:min(1, len(after))])
		}
	}

	hosttest.Refused(h, wire.InvalidParams, wire.UpdateGems, wire.UpdateGemsParams{IDs: ids, Edit: memory.GemEdit{State: "lost"}})
	hosttest.Refused(h, wire.InvalidParams, wire.UpdateGems, wire.UpdateGemsParams{IDs: ids, Edit: memory.GemEdit{MoveTo: " "}})
	edit := wire.UpdateGemsParams{IDs: append(ids, "gone", ids[0]), Edit: memory.GemEdit{State: memory.Favorited, SemanticType: memory.Goal, AddTo: "Album"}}
	for _, want := range []int{len(ids), 0} {
		if changed := hosttest.Call(h, wire.UpdateGems, edit).Changed; changed != want {
			t.Errorf("changed %d gems, want %d", changed, want)
		}
	}
	edited, _ := everyGem(h)
	for i, gem := range edited {
		if gem.State != memory.Favorited || gem.SemanticType != memory.Goal || !slices.Equal(gem.Collections, append(slices.Clone(before[i].Collections), "Album")) {
			t.Fatalf("got %+v", gem)
		}
	}
	undo("an edit")

	if deleted := hosttest.Call(h, wire.DeleteGems, wire.GemIDsParams{IDs: edit.IDs}).Changed; deleted != len(ids) || h.Status().Stats.Gems != 0 {
		t.Errorf("deleted %d of %d gems", deleted, len(ids))
	}
	undo("a deletion")
	if found := searchGems(h, wire.SearchGemsParams{Query: "n7x"}); !slices.Equal(found, []string{"I own stamp n7x"}) {
		t.Errorf("a restored gem was searched as %q", found)
	}
}

func TestRestoringNeverOverwritesLaterWords(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	reworded, deleted := h.Add("I live in Leeds"), h.Add("I avoid dairy")
	updateGem(h, reworded.ID, memory.GemFields{Value: new("I live in York")})
	hosttest.Call(h, wire.DeleteGems, wire.GemIDsParams{IDs: []string{deleted.ID}})
	h.Add("i avoid dairy.")
	before, _ := everyGem(h)

	hosttest.Refused(h, wire.InvalidParams, wire.RestoreGems, wire.RestoreGemsParams{Gems: []memory.Gem{{ID: "a", Value: "I like tea"}, {ID: "b"}}})
	reply := hosttest.Call(h, wire.RestoreGems, wire.RestoreGemsParams{Gems: []memory.Gem{reworded, deleted}})
	if after, _ := everyGem(h); reply.Superseded != 2 || !reflect.DeepEqual(after, before) {
		t.Errorf("%d superseded, leaving %+v", reply.Superseded, after)
	}
}

func TestRenamedCollectionsStayBlocked(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	hosttest.Call(h, wire.AddGems, wire.AddGemsParams{Gems: []memory.Fact{
		{Value: "I keep a diary", Collections: []string{"secrets", "Private"}},
		{Value: "I write poems", Collections: []string{"Secrets"}},
		{Value: "I have asthma", Collections: []string{"Health"}},
	}})
	h.Set(`{"sites": {"claude.ai": {"blockedCollections": ["Secrets", "Health"]}, "mcp": {"mode": "off"}}}`)
	hosttest.Refused(h, wire.NotFound, wire.RenameCollection, wire.RenameCollectionParams{From: "Nowhere", To: "Private"})
	hosttest.Refused(h, wire.InvalidParams, wire.RenameCollection, wire.RenameCollectionParams{From: "Secrets", To: " "})

	merged := hosttest.Call(h, wire.RenameCollection, wire.RenameCollectionParams{From: "SECRETS", To: "Private"}).Changed
	hosttest.Call(h, wire.RenameCollection, wire.RenameCollectionParams{From: "Health", To: "Body"})
	used := slices.DeleteFunc(hosttest.Call(h, wire.ListCollections, wire.None{}).Collections, func(c memory.Collection) bool { return c.Gems == 0 })
	if want := []memory.Collection{{Name: "Body", Gems: 1}, {Name: "Private", Gems: 2}}; merged != 2 || !slices.Equal(used, want) {
		t.Errorf("merged %d gems, leaving %v", merged, used)
	}
	want := map[string]memory.SiteRule{"claude.ai": {BlockedCollections: []string{"Private", "Health", "Body"}}, "mcp": {Mode: memory.Off}}
	if sites := hosttest.Call(h, wire.GetSettings, wire.None{}).Settings.Sites; !reflect.DeepEqual(sites, want) {
		t.Errorf("got the rules %v", sites)
	}
	if found := searchGems(h, wire.SearchGemsParams{Query: "diary poems asthma", Site: "claude.ai"}); len(found) > 0 {
		t.Errorf("a blocked site was given %q", found)
	}
}

func BenchmarkBulkEdits(b *testing.B) {
	h := hosttest.New(b, hosttest.WithoutModel(b))
	facts := make([]memory.Fact, 20_000)
	for i := range facts {
		facts[i].Value = fmt.Sprintf("I own stamp n%dx", i)
	}
	hosttest.Call(h, wire.AddGems, wire.AddGemsParams{Gems: facts})
	gems, ids := everyGem(h)
	b.Run("move and undo", func(b *testing.B) {
		for b.Loop() {
			hosttest.Call(h, wire.UpdateGems, wire.UpdateGemsParams{IDs: ids, Edit: memory.GemEdit{MoveTo: "Album"}})
			hosttest.Call(h, wire.RestoreGems, wire.RestoreGemsParams{Gems: gems})
		}
	})
	b.Run("delete and undo", func(b *testing.B) {
		for b.Loop() {
			hosttest.Call(h, wire.DeleteGems, wire.GemIDsParams{IDs: ids})
			hosttest.Call(h, wire.RestoreGems, wire.RestoreGemsParams{Gems: gems})
		}
	})
}

func TestGemsAddedTogetherKeepTheirOrder(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	var facts []memory.Fact
	for i := range 20 {
		facts = append(facts, memory.Fact{Value: fmt.Sprint("I own ", i, " plants")})
	}
	hosttest.Call(h, wire.AddGems, wire.AddGemsParams{Gems: facts})
	gems, _ := everyGem(h)
	slices.Reverse(gems) // the newest come first
	if !slices.EqualFunc(gems, facts, func(gem memory.Gem, fact memory.Fact) bool { return gem.Value == fact.Value }) {
		t.Errorf("got %+v", gems)
	}
}
