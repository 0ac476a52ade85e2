package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"backstory/internal/memory"
	"backstory/internal/wire"
)

// snippetLength is about two lines of a terminal.
const snippetLength = 160

// searchResults holds the gems under the name that the protocol gives them.
type searchResults struct {
	Gems    []memory.ScoredGem   `json:"results"`
	Sources []memory.FoundSource `json:"sources"`
}

func newSearchCommand() *cobra.Command {
	var gems wire.SearchGemsParams
	var sites []string
	cmd := &cobra.Command{
		Use:   "search QUERY",
		Short: "Search your gems and sources",
		Example: `  backstory search "what do I eat" --collection Nutrition --limit 5
  backstory search "heat pump noise" --site example.org`,
		Args:    needsText,
		PreRunE: func(*cobra.Command, []string) error { return memory.CheckEnum("--mode", gems.Mode) },
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if gems.Query, err = textOf(cmd, args); err != nil {
				return err
			}
			found := searchResults{[]memory.ScoredGem{}, []memory.FoundSource{}}
			if len(sites) == 0 {
				reply, err := call(cmd, wire.SearchGems, gems)
				if err != nil {
					return err
				}
				found.Gems = reply.Results
			}
			if len(gems.Filters.Collections) == 0 {
				reply, err := call(cmd, wire.SearchSources, wire.SearchSourcesParams{
					Query: gems.Query, Mode: gems.Mode, Limit: gems.Limit, Filters: memory.SourceFilters{Sites: sites},
				})
				if err != nil {
					return err
				}
				found.Sources = reply.Results
			}
			return show(cmd, found, found.describe)
		},
	}
	cmd.Flags().IntVarP(&gems.Limit, "limit", "n", 10, "the most gems, and the most sources, to show")
	cmd.Flags().StringVar((*string)(&gems.Mode), "mode", "hybrid", "hybrid, keyword or vector")
	cmd.Flags().StringArrayVarP(&gems.Filters.Collections, "collection", "c", nil, "only gems, in this collection (repeatable)")
	cmd.Flags().StringArrayVar(&sites, "site", nil, "only sources, from this site (repeatable)")
	cmd.MarkFlagsMutuallyExclusive("collection", "site")
	return addJSONFlag(cmd)
}

func (r searchResults) describe(w io.Writer) {
	if len(r.Gems)+len(r.Sources) == 0 {
		fmt.Fprintln(w, "Nothing found.")
	}
	for _, gem := range r.Gems {
		fmt.Fprintf(w, "%5.2f  %s\n", gem.Score, describeGem(gem.Gem))
	}
	for i, source := range r.Sources {
		if i > 0 || len(r.Gems) > 0 {
			fmt.Fprintln(w)
		}
		where, best := source.URL, source.Matches[0]
		if best.Page > 0 {
			where += fmt.Sprintf(" (page %d)", best.Page)
		}
		fmt.Fprintf(w, "%5.2f  %s\n       %s\n       %s\n", source.Score, source.Title, where, snippet(best))
	}
}

// snippet returns the part of a passage around its first match.
func snippet(passage memory.Passage) string {
	text, start := []rune(passage.Text), 0
	if len(passage.Highlights) > 0 {
		start = max(0, min(passage.Highlights[0].Start-snippetLength/4, len(text)-snippetLength))
	}
	end := min(len(text), start+snippetLength)
	part := oneLine(string(text[start:end]))
	if start > 0 {
		part = "…" + part
	}
	if end < len(text) {
		part += "…"
	}
	return part
}
