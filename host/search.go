package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"backstory/internal/wire"
)

func newSearchCommand() *cobra.Command {
	var params wire.SearchGemsParams
	cmd := &cobra.Command{
		Use:     "search QUERY",
		Short:   "Search your gems",
		Example: `  backstory search "what do I eat" --collection Nutrition --limit 5`,
		Args:    needsText,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if params.Query, err = textOf(cmd, args); err != nil {
				return err
			}
			found, err := call(cmd, wire.SearchGems, params)
			if err != nil {
				return err
			}
			return show(cmd, found, func(w io.Writer) {
				if len(found.Results) == 0 {
					fmt.Fprintln(w, "Nothing found.")
				}
				for _, gem := range found.Results {
					fmt.Fprintf(w, "%5.2f  %s\n", gem.Score, describeGem(gem.Gem))
				}
			})
		},
	}
	cmd.Flags().IntVarP(&params.Limit, "limit", "n", 10, "the most results to show")
	cmd.Flags().StringVar((*string)(&params.Mode), "mode", "hybrid", "hybrid, keyword or vector")
	cmd.Flags().StringArrayVarP(&params.Filters.Collections, "collection", "c", nil, "only gems in this collection (repeatable)")
	return addJSONFlag(cmd)
}
