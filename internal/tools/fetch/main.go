// Fetch puts ONNX Runtime and the default embedding model into the cache, and
// prints the path of the runtime library. What is already there is kept. On a
// platform without ONNX Runtime it fetches only the model and prints nothing.
//
//	go run ./internal/tools/fetch [-all]
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"golang.org/x/term"

	"backstory/internal/embed"
)

func main() {
	all := flag.Bool("all", false, "fetch every model on offer, not just the default")
	flag.Parse()
	if err := run(*all); err != nil {
		fmt.Fprintln(os.Stderr, "fetch:", err)
		os.Exit(1)
	}
}

func run(all bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	if file, ok := embed.RuntimeFile(); ok {
		library, err := fetchRuntime(ctx, file)
		if err != nil {
			return fmt.Errorf("ONNX Runtime %s: %w", embed.RuntimeVersion, err)
		}
		fmt.Println(library)
	} else {
		fmt.Fprintln(os.Stderr, "ONNX Runtime is not published for this platform; build without the ORT tag.")
	}
	for _, spec := range embed.Specs() {
		if all || spec.ID == embed.DefaultModel {
			if err := fetchModel(ctx, spec); err != nil {
				return err
			}
		}
	}
	return nil
}

// fetchModel announces a download in one line, which counts up on a terminal.
func fetchModel(ctx context.Context, spec embed.Spec) error {
	terminal := term.IsTerminal(int(os.Stderr.Fd()))
	line := fmt.Sprintf("Fetching %s (%.0f MB)", spec.ID, float64(spec.Bytes())/1e6)
	shown := int64(-1)
	err := embed.Fetch(ctx, spec, func(done, total int64) {
		percent := 100 * done / total
		switch {
		case terminal && percent != shown:
			fmt.Fprintf(os.Stderr, "\r%s %3d%%", line, percent)
		case shown < 0:
			fmt.Fprint(os.Stderr, line)
		}
		shown = percent
	})
	if shown >= 0 {
		fmt.Fprintln(os.Stderr)
	}
	return err
}
