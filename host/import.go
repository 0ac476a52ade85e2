package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"backstory/internal/client"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

// factsPerRequest keeps the longest facts within one request.
const factsPerRequest = 1000

// importCommand is one run of the command.
type importCommand struct {
	as             memory.ReadAs
	yes, forgotten bool

	cmd      *cobra.Command
	daemon   *client.Client
	progress progressLine
}

func newImportCommand() *cobra.Command {
	var c importCommand
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Import documents, folders, lists of facts and other products' exports",
		Long: `Tells each file's format by its content.

Saved as sources: PDFs, web pages, text and Markdown, folders of them, bookmarks,
and the conversations in an export of ChatGPT, Claude or Gemini.
Proposed as gems: lists, CSV with a "value" column, the memories in those exports,
and exports of Data Gems, mem0 and OpenMemory.
Restored whole: an archive from ` + "`backstory export`" + `.

Importing a file again adds nothing. "-" reads standard input as pasted text.`,
		Example: `  backstory import ~/Papers manual.pdf
  backstory import chatgpt-export.zip
  backstory import --yes memories.txt
  backstory import --as source shopping-list.md`,
		Args:    needs("a file or folder", cobra.MinimumNArgs(1)),
		PreRunE: func(*cobra.Command, []string) error { return memory.CheckEnum("--as", c.as) },
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if c.daemon, err = dial(); err != nil {
				return err
			}
			defer c.daemon.Close()
			c.cmd, c.progress = cmd, newProgressLine()
			return c.run(cmd.Context(), args)
		},
	}
	cmd.Flags().BoolVarP(&c.yes, "yes", "y", false, "save every proposed gem without asking")
	cmd.Flags().BoolVar(&c.forgotten, "forgotten", false, "also import what you once deleted from the library")
	cmd.Flags().StringVar((*string)(&c.as), "as", "", "read text as gems or as a source, whatever it looks like")
	_ = cmd.RegisterFlagCompletionFunc("as", cobra.FixedCompletions([]string{"gems", "source"}, cobra.ShellCompDirectiveNoFileComp))
	return addJSONFlag(cmd)
}

func (c *importCommand) run(ctx context.Context, args []string) error {
	summary := importSummary{ImportCounts: memory.ImportCounts{Reasons: []memory.ImportReason{}}, Files: []importedFile{}}
	inputs := findInputs(args)
	for i, in := range inputs {
		if in.label = in.path; len(inputs) > 1 {
			in.label = fmt.Sprintf("[%d/%d] %s", i+1, len(inputs), in.path)
		}
		file := c.importFile(ctx, in)
		if c.progress.clear(); ctx.Err() != nil {
			break
		}
		summary.Add(file.ImportCounts)
		summary.Proposed, summary.Files = summary.Proposed+len(file.Facts), append(summary.Files, file)
		if !wantsJSON(c.cmd) {
			if err := show(c.cmd, nil, file.describe); err != nil {
				return err
			}
		}
	}
	if ctx.Err() != nil {
		return errors.New("the import was cancelled; what it had saved is kept, and running it again goes on from there")
	}
	return errors.Join(show(c.cmd, summary, summary.describe), summary.failure())
}

func (c *importCommand) importFile(ctx context.Context, in input) importedFile {
	file := importedFile{Path: in.path}
	var err error
	if file.ImportReport, err = c.send(ctx, in); err != nil {
		file.ImportReport = memory.ImportReport{
			Formats: []string{}, Notes: []string{}, Facts: []memory.Fact{}, ImportCounts: memory.ImportCounts{Reasons: []memory.ImportReason{}},
		}
	} else if len(file.Facts) > 0 && (c.yes || isTerminal(os.Stdin) && isTerminal(os.Stderr)) {
		err = c.saveFacts(ctx, in, &file.ImportReport)
	}
	if err != nil {
		file.Failure = wire.AsFailure(err)
	}
	switch {
	case err != nil && in.inFolder && file.Code == wire.Unsupported:
		file.Status = fileSkipped
		file.Skip(in.path, err.Error())
	case err != nil:
		file.Status = fileFailed
		file.Fail(in.path, err)
	case file.Imported > 0:
		file.Status = fileImported
	case len(file.Facts) > 0:
		file.Status = fileProposed
	case file.Present > 0:
		file.Status = fileUnchanged
	default:
		file.Status = fileSkipped
	}
	return file
}

// saveFacts saves the facts that the user accepts, and counts them in the report.
func (c *importCommand) saveFacts(ctx context.Context, in input, report *memory.ImportReport) error {
	facts := report.Facts
	if report.Facts = []memory.Fact{}; !c.yes {
		c.progress.clear()
		keep := chooseFacts(c.cmd, in.path, facts)
		var kept []memory.Fact
		for i, fact := range facts {
			if keep[i] {
				kept = append(kept, fact)
			} else {
				report.Skip(fact.Value, "not chosen")
			}
		}
		facts = kept
	}
	done := 0
	for batch := range slices.Chunk(facts, factsPerRequest) {
		c.progress.set(fmt.Sprintf("%s: saving gems, %d of %d", in.label, done, len(facts)))
		counts, err := client.Call(ctx, c.daemon, wire.AddGems, wire.AddGemsParams{Gems: batch})
		if err != nil {
			return err
		}
		report.Add(counts)
		done += len(batch)
	}
	return nil
}
