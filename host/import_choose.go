package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"backstory/internal/memory"
)

// chooseFacts asks on the terminal which facts to keep. Without an answer it keeps none.
func chooseFacts(cmd *cobra.Command, path string, facts []memory.Fact) []bool {
	var list strings.Builder
	fmt.Fprintf(&list, "%s proposes %s:\n", path, count(len(facts), "gem"))
	listFacts(&list, facts)
	fmt.Fprint(cmd.ErrOrStderr(), plain(list.String()))
	for {
		answer, err := ask(cmd, "Save them? [y]es, [n]o, only some (1 3-5), or all but some (not 2 4): ")
		if err != nil {
			return make([]bool, len(facts))
		}
		if keep := parseChoice(answer, len(facts)); keep != nil {
			return keep
		}
	}
}

// parseChoice returns nil for an answer that it does not understand.
func parseChoice(answer string, total int) []bool {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(answer, ",", " ")))
	if len(words) == 0 {
		return nil
	}
	switch strings.Join(words, " ") {
	case "y", "yes", "all":
		return slices.Repeat([]bool{true}, total)
	case "n", "no", "none":
		return make([]bool, total)
	case "not":
		return nil
	}
	except := words[0] == "not"
	if except {
		words = words[1:]
	}
	keep := slices.Repeat([]bool{except}, total)
	for _, word := range words {
		from, to, isRange := strings.Cut(word, "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		if first < 1 || last < first || last > total {
			return nil
		}
		for i := first; i <= last; i++ {
			keep[i-1] = !except
		}
	}
	return keep
}

func listFacts(w io.Writer, facts []memory.Fact) {
	for i, fact := range facts {
		details := []string{strings.Join(fact.Collections, ", "), string(fact.State), "", fact.Doubt}
		if !fact.CreatedAt.IsZero() {
			details[2] = fact.CreatedAt.Local().Format(time.DateOnly)
		}
		fmt.Fprintf(w, "%6d. %s", i+1, oneLine(fact.Value))
		if details = slices.DeleteFunc(details, func(detail string) bool { return detail == "" }); len(details) > 0 {
			fmt.Fprintf(w, "  (%s)", strings.Join(details, "; "))
		}
		fmt.Fprintln(w)
	}
}
