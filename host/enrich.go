package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"backstory/internal/wire"
)

func newEnrichCommand() *cobra.Command {
	params := wire.EnrichParams{Explicit: true}
	var explain bool
	cmd := &cobra.Command{
		Use:   "enrich PROMPT",
		Short: "Print a prompt with the gems that fit it",
		Example: `  backstory enrich "Find a healthy post-workout breakfast"
  backstory enrich --explain "And for dinner?" --history "What should I have for lunch?"
  backstory enrich - < prompt.txt`,
		Args: needsText,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if params.Prompt, err = textOf(cmd, args); err != nil {
				return err
			}
			enriched, err := call(cmd, wire.EnrichPrompt, params)
			if err != nil {
				return err
			}
			if notice := enriched.Trace.Notice; notice != "" {
				fmt.Fprintln(cmd.ErrOrStderr(), plain(notice))
			}
			for _, notice := range enriched.Notices {
				fmt.Fprintln(cmd.ErrOrStderr(), plain(notice.Message))
			}
			return show(cmd, enriched, func(w io.Writer) {
				fmt.Fprintln(w, enriched.Prompt)
				if explain {
					explainChoice(w, enriched)
				}
			})
		},
	}
	cmd.Flags().StringArrayVar(&params.History, "history", nil, "an earlier message of yours, oldest first (repeatable)")
	cmd.Flags().BoolVar(&explain, "explain", false, "also show how the gems were chosen")
	return addJSONFlag(cmd)
}

func explainChoice(w io.Writer, enriched wire.EnrichReply) {
	intent := enriched.Trace.Intent
	fmt.Fprintf(w, "\nRead as: %s (%s)\nLooked for:\n", intent.KindLabel, intent.Type)
	for _, question := range enriched.Trace.SubQuestions {
		fmt.Fprintf(w, "  %s\n", question)
	}
	fmt.Fprintf(w, "Added %s\n", count(len(enriched.Gems), "gem"))
	for _, gem := range enriched.Gems {
		fmt.Fprintf(w, "  %d. %s: %s\n", gem.Position, oneLine(gem.Value), gem.Reason)
	}
}
