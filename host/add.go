package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"backstory/internal/memory"
	"backstory/internal/wire"
)

func newAddCommand() *cobra.Command {
	var collections []string
	var semanticType memory.SemanticType
	cmd := &cobra.Command{
		Use:   "add TEXT",
		Short: "Save a fact about yourself as a gem",
		Example: `  backstory add "I avoid dairy"
  backstory add "No meetings before 10" --collection Work --type constraint`,
		Args:    needsText,
		PreRunE: func(*cobra.Command, []string) error { return memory.CheckEnum("--type", semanticType) },
		RunE: func(cmd *cobra.Command, args []string) error {
			value, err := textOf(cmd, args)
			if err != nil {
				return err
			}
			fields := memory.GemFields{Value: &value, Collections: &collections, SemanticType: &semanticType}
			saved, err := call(cmd, wire.AddGem, wire.AddGemParams{Gem: fields})
			if err != nil {
				return err
			}
			return show(cmd, saved, func(w io.Writer) {
				outcome := "Saved"
				if saved.Duplicate {
					outcome = "Already saved"
				}
				fmt.Fprintf(w, "%s: %s\n", outcome, describeGem(saved.Gem))
				for _, offer := range saved.Offers {
					fmt.Fprintf(w, "This may replace %q. Both are kept until you choose on the library page.\n", offer.Older.Value)
				}
			})
		},
	}
	cmd.Flags().StringArrayVarP(&collections, "collection", "c", nil, "file it in this collection (repeatable; automatic if absent)")
	cmd.Flags().StringVarP((*string)(&semanticType), "type", "t", "", "constraint, preference, activity, characteristic or goal (automatic if absent)")
	return addJSONFlag(cmd)
}

func describeGem(gem memory.Gem) string {
	labels := fmt.Sprintf("%s; %s", strings.Join(gem.Collections, ", "), gem.SemanticType)
	if gem.State != memory.Default {
		labels += "; " + string(gem.State)
	}
	return fmt.Sprintf("%s  (%s)", oneLine(gem.Value), labels)
}
