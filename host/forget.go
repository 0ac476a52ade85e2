package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"backstory/internal/memory"
	"backstory/internal/overlap"
	"backstory/internal/wire"
)

type forgetOptions struct {
	wire.ForgetParams
	since, until string
	yes          bool
}

func newForgetCommand() *cobra.Command {
	var options forgetOptions
	cmd := &cobra.Command{
		Use:   "forget [GEM or SOURCE...]",
		Short: "Delete gems, sources, a site, a time range or everything",
		Long: `Delete gems (by id or text), sources (by id, address or file), a site, a time range or everything.
They leave search at once, and the disk at the next purge. An import does not bring them back unasked.`,
		Example: `  backstory forget "I live in Leeds" https://example.org/post
  backstory forget --site example.org --since 2026-03-01 --dry-run
  backstory forget --everything --yes`,
		RunE: func(cmd *cobra.Command, args []string) error { return runForget(cmd, args, options) },
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Site, "site", "", "the sources from this site, and its receipts")
	flags.StringVar(&options.since, "since", "", "what was added on or after this date or time")
	flags.StringVar(&options.until, "until", "", "what was added on or before this date or time")
	flags.BoolVar(&options.Everything, "everything", false, "all but the settings")
	flags.BoolVar(&options.DryRun, "dry-run", false, "only count what would go")
	flags.BoolVarP(&options.yes, "yes", "y", false, "do not ask first")
	return addJSONFlag(cmd)
}

func runForget(cmd *cobra.Command, args []string, options forgetOptions) error {
	params := options.ForgetParams
	ends, _ := json.Marshal(map[string]string{"from": options.since, "to": options.until})
	if err := params.DateRange.UnmarshalJSON(ends); err != nil {
		return errors.New(strings.NewReplacer("dateRange.from", "--since", "dateRange.to", "--until").Replace(err.Error()))
	}
	if broad := params.Site+options.since+options.until != ""; broad && len(args) > 0 || params.Everything == (broad || len(args) > 0) {
		return errors.New("say what to forget in one way: gems and sources by name, or --site, --since and --until, or --everything")
	}
	if err := findNamed(cmd, args, &params.Scope); err != nil {
		return err
	}
	if len(args) == 0 && !params.DryRun && !options.yes {
		counts, err := call(cmd, wire.Forget, wire.ForgetParams{Scope: params.Scope, DryRun: true})
		if err != nil {
			return err
		}
		if err := confirm(cmd, "Forget "+describeForgotten(counts)); err != nil {
			return err
		}
	}
	counts, err := call(cmd, wire.Forget, params)
	if err != nil {
		return err
	}
	return show(cmd, counts, func(w io.Writer) {
		if params.DryRun {
			fmt.Fprintf(w, "This would forget %s.\n", describeForgotten(counts))
		} else {
			fmt.Fprintf(w, "Forgot %s.\nThe disk is cleared when Backstory is next idle, or now with `backstory purge`.\n", describeForgotten(counts))
		}
	})
}

// findNamed adds to the scope the gem or source that each name stands for.
func findNamed(cmd *cobra.Command, names []string, scope *memory.Scope) error {
	if len(names) == 0 {
		return nil
	}
	gems, err := call(cmd, wire.GetAllGems, wire.GetAllGemsParams{})
	if err != nil {
		return err
	}
	gemIDs := map[string]string{}
	for _, gem := range gems.Gems {
		gemIDs[gem.ID], gemIDs[overlap.Key(gem.Value)] = gem.ID, gem.ID
	}
	for _, name := range names {
		if id := cmp.Or(gemIDs[name], gemIDs[overlap.Key(name)]); id != "" {
			scope.GemIDs = append(scope.GemIDs, id)
			continue
		}
		id := sourceID(name)
		_, err := call(cmd, wire.Forget, wire.ForgetParams{Scope: memory.Scope{ContextIDs: []string{id}}, DryRun: true})
		if err != nil && wire.AsFailure(err).Code == wire.NotFound {
			return fmt.Errorf("%q is no gem's text or id, and no source's address, file or id; nothing was forgotten", name)
		} else if err != nil {
			return err
		}
		scope.ContextIDs = append(scope.ContextIDs, id)
	}
	return nil
}

// sourceID returns the id of the source at an address or a file's path, or else name itself.
func sourceID(name string) string {
	address := name
	if _, err := os.Stat(name); err == nil || filepath.IsAbs(name) {
		address = fileURL(name)
	}
	if identity, _, err := memory.PageIdentity(address); err == nil {
		return memory.ContextID(identity)
	}
	return name
}

func describeForgotten(counts memory.Forgotten) string {
	parts := []string{count(counts.Gems, "gem"), count(counts.Sources, "source")}
	if counts.Receipts > 0 {
		parts = append(parts, count(counts.Receipts, "receipt"))
	}
	if counts.Proposals > 0 {
		parts = append(parts, count(counts.Proposals, "proposal"))
	}
	return enumerate(parts)
}
