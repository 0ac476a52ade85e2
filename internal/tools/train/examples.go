package main

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"backstory/internal/planner"
)

// example is a text with its labels, the main one first.
type example struct {
	text   string
	labels []string
}

// corpus is every example of gems and of prompts.
type corpus struct{ gems, prompts []example }

var extraLabel = regexp.MustCompile(` \+([a-z][a-z-]+)$`)

func readCorpus(dir string) (corpus, error) {
	gems, err := readExamples(filepath.Join(dir, "examples", "gems"), planner.IsFacet)
	if err != nil {
		return corpus{}, err
	}
	prompts, err := readExamples(filepath.Join(dir, "examples", "prompts"), func(name string) bool {
		_, known := planner.KindLabel(name)
		return known
	})
	return corpus{gems, prompts}, err
}

// readExamples reads a folder of files in which "## label" heads a list of
// examples, one a line, each with any further labels at its end as "+label".
func readExamples(dir string, known func(label string) bool) ([]example, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var examples []example
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			return nil, err
		}
		heading := ""
		for i, line := range strings.Split(string(content), "\n") {
			line = strings.TrimSpace(line)
			if label, ok := strings.CutPrefix(line, "## "); ok {
				heading = label
				continue
			}
			if line == "" {
				continue
			}
			e := example{line, []string{heading}}
			for match := extraLabel.FindStringSubmatch(e.text); match != nil; match = extraLabel.FindStringSubmatch(e.text) {
				e.text, e.labels = strings.TrimSuffix(e.text, match[0]), append(e.labels, match[1])
			}
			for _, label := range e.labels {
				if !known(label) {
					return nil, fmt.Errorf("%s:%d: the taxonomy has no %q", file.Name(), i+1, label)
				}
			}
			examples = append(examples, e)
		}
	}
	return examples, nil
}

// digest changes with any example or label.
func (c corpus) digest() string {
	sum := sha256.Sum256(fmt.Append(nil, c.gems, c.prompts))
	return hex.EncodeToString(sum[:8])
}
