// Train fits the local planner's classifiers to the examples in
// internal/planner/examples, and writes one weights file for each embedding
// model and one for words alone. Run it with make train.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"backstory/internal/embed"
	"backstory/internal/planner"
	"backstory/internal/planner/head"
)

func main() {
	dir := flag.String("dir", "internal/planner", "the planner's folder")
	only := flag.String("only", "", "train for this model alone, or for \"words\"")
	check := flag.Bool("check", false, "write nothing, and print the accuracy on a held-out fifth of the examples")
	flag.Parse()
	if err := run(context.Background(), *dir, *only, *check); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, dir, only string, check bool) error {
	examples, err := readCorpus(dir)
	if err != nil {
		return err
	}
	for _, spec := range append(embed.Specs(), embed.Spec{}) {
		if only != "" && planner.WeightsFile(only) != planner.WeightsFile(spec.ID) {
			continue
		}
		name := filepath.Join(dir, planner.WeightsFile(spec.ID))
		fmt.Println(name)
		c, err := prepare(ctx, spec, examples)
		if err != nil {
			return fmt.Errorf("embed the examples with %s: %w", spec.ID, err)
		}
		if check {
			fmt.Printf("%s\n%s\n%s\n", c.facet.check(), c.form.check(), c.kind.check())
			continue
		}
		if spec.ID == "" {
			if err := c.addVocabulary(ctx, examples); err != nil {
				return fmt.Errorf("label the vocabulary: %w", err)
			}
		}
		set := c.fit()
		set.Examples = examples.digest()
		file, err := set.Encode()
		if err != nil {
			return err
		}
		if err := os.WriteFile(name, file, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// prepare turns examples into the heads' tasks: with vectors, unless spec is zero.
func prepare(ctx context.Context, spec embed.Spec, examples corpus) (course, error) {
	var all []head.Example
	var texts []string
	for _, list := range [][]example{examples.gems, examples.prompts} {
		for _, e := range list {
			texts = append(texts, e.text)
			all = append(all, head.Example{Input: head.Input{Features: head.Features(e.text)}, Classes: e.labels})
		}
	}
	if spec.ID != "" {
		vectors, err := embedAll(ctx, spec, texts)
		if err != nil {
			return course{}, err
		}
		for i, vector := range vectors {
			all[i].Vector = vector
		}
	}
	return newCourse(all[:len(examples.gems)], all[len(examples.gems):]), nil
}

func embedAll(ctx context.Context, spec embed.Spec, texts []string) ([][]float32, error) {
	if err := embed.Fetch(ctx, spec, nil); err != nil {
		return nil, err
	}
	model, err := embed.Open(spec, embed.Options{})
	if err != nil {
		return nil, err
	}
	defer model.Close()
	return model.Embed(ctx, texts)
}
