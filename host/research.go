package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"backstory/internal/client"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

// shownExtracts is how many sources have their best passage printed.
const shownExtracts = 5

func newResearchCommand() *cobra.Command {
	var params wire.ResearchParams
	var packed, extracts bool
	cmd := addJSONFlag(&cobra.Command{
		Use:   "research QUESTION",
		Short: "Answer a question from what you have saved",
		Long: "Prints the passages that bear on a question, then their sources. If a language model's answers are\n" +
			"switched on, prints its answer instead of the passages. --json, --prompt and --extracts never ask a model.",
		Example: `  backstory research "How loud is a heat pump at night?"
  backstory research --prompt "How loud is a heat pump at night?" > prompt.txt`,
		Args: needsText,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if params.Query, err = textOf(cmd, args); err != nil {
				return err
			}
			if !wantsJSON(cmd) && !packed && !extracts {
				return streamAnswer(cmd, params)
			}
			research, err := call(cmd, wire.Research, params)
			if err != nil {
				return err
			}
			return show(cmd, research, func(w io.Writer) {
				if packed {
					fmt.Fprintln(w, research.Prompt)
				} else {
					describeResearch(w, research)
				}
			})
		},
	})
	cmd.Flags().BoolVar(&packed, "prompt", false, "print the packed prompt, to paste into a chat")
	cmd.Flags().BoolVar(&extracts, "extracts", false, "print the passages even if answers are switched on")
	cmd.Flags().StringArrayVar(&params.Filters.Sites, "site", nil, "only sources from this site (repeatable)")
	cmd.MarkFlagsMutuallyExclusive("json", "prompt", "extracts")
	return cmd
}

// streamAnswer prints the extracts when the model fails, and then returns that failure.
func streamAnswer(cmd *cobra.Command, params wire.ResearchParams) error {
	daemon, err := dial()
	if err != nil {
		return err
	}
	defer daemon.Close()
	answer, err := client.Stream(cmd.Context(), daemon, wire.Answer, params, func(frame []byte) {
		var step memory.AnswerProgress
		if json.Unmarshal(frame, &step) == nil {
			fmt.Fprint(cmd.OutOrStdout(), plain(step.Text))
		}
	})
	if err != nil {
		return err
	}
	err = show(cmd, answer, func(w io.Writer) {
		if answer.Model != "" && answer.Text != "" {
			describeAuthor(w, answer)
		}
		if answer.State == memory.Answered {
			listCitedSources(w, answer.Research)
		} else {
			describeResearch(w, answer.Research)
		}
	})
	if answer.Failure != nil {
		return answer.Failure
	}
	return err
}

// describeAuthor follows the streamed text.
func describeAuthor(w io.Writer, answer memory.Answer) {
	if !strings.HasSuffix(answer.Text, "\n") {
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "\nWritten by %s.", answer.Model)
	if answer.Failure != nil {
		fmt.Fprint(w, " It is unfinished.")
	} else if len(answer.Citations) == 0 {
		fmt.Fprint(w, " It cites none of your sources.")
	}
	for _, number := range answer.InvalidCitations {
		fmt.Fprintf(w, "\nWarning: it cites [%d], and there is no such source.", number)
	}
	fmt.Fprint(w, "\n\n")
}

func describeResearch(w io.Writer, research memory.Research) {
	if len(research.Sources) == 0 {
		fmt.Fprintln(w, "Nothing in your saved sources covers this question.")
		return
	}
	fmt.Fprint(w, "Extracts from your sources, word for word:\n\n")
	for _, source := range research.Sources[:min(len(research.Sources), shownExtracts)] {
		best := source.Matches[0]
		fmt.Fprintf(w, "> %s [%d]", oneLine(best.Text), source.Number)
		if best.Page > 0 {
			fmt.Fprintf(w, " (page %d)", best.Page)
		}
		fmt.Fprint(w, "\n\n")
	}
	listCitedSources(w, research)
}

func listCitedSources(w io.Writer, research memory.Research) {
	fmt.Fprintf(w, "Sources (%s in all):\n", count(research.TotalTokens, "token"))
	for _, source := range research.Sources {
		fmt.Fprintf(w, "[%d] %s (%s, %s)\n    %s\n",
			source.Number, oneLine(source.Title), count(len(source.Matches), "passage"), count(source.Cost, "token"), source.URL)
	}
}
