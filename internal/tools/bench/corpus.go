package main

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
)

// corpusPackages are Debian's dictionaries, manuals and essays, with the files
// of each that hold English prose.
var corpusPackages = []struct{ name, files string }{
	{"anarchism", "*.md.gz"}, {"dict-foldoc", "*.dz"}, {"dict-gcide", "*.dz"}, {"dict-jargon", "*.dz"}, {"dict-wn", "*.dz"},
	{"fortunes", "*.u8"}, {"linux-doc-6.1", "*.rst.txt"}, {"perl-doc", "*.pod"}, {"python3.11-doc", "*.rst.txt"},
}

// Pages have log-normal sizes: half are under 3 kB, and one in 200 is over 100 kB.
const medianPageBytes, pageSpread = 3000, 1.35

var (
	paragraphBreak = regexp.MustCompile(`\n[ %]*\n|\n%\n`)
	markup         = regexp.MustCompile("\\[[^\\]]*\\]|\\\\[^\\\\ ]+\\\\|:\\w+:|\\b[A-Z]<|[{}<>`*_]")
)

type page struct{ Title, Text string }

// loadPages returns the corpus as pages, in a seeded order.
func loadPages(dir string) (pages []page, err error) {
	err = once(filepath.Join(dir, "pages"), func(draft string) error {
		pages, err := makePages(dir)
		encoded, _ := json.Marshal(pages)
		return cmp.Or(err, os.WriteFile(filepath.Join(draft, "pages.json"), encoded, 0o600))
	})
	encoded, readErr := os.ReadFile(filepath.Join(dir, "pages", "pages.json"))
	err = cmp.Or(err, readErr, json.Unmarshal(encoded, &pages))
	return pages, err
}

func makePages(dir string) ([]page, error) {
	random := rand.New(rand.NewPCG(1, 2))
	var pages []page
	for _, source := range corpusPackages {
		paragraphs, err := paragraphsOf(filepath.Join(dir, source.name), source.files)
		if err != nil {
			return nil, fmt.Errorf("get the text of Debian's %s: %w", source.name, err)
		}
		for len(paragraphs) > 0 {
			taken, left := 0, int(medianPageBytes*math.Exp(pageSpread*random.NormFloat64()))
			for ; taken < len(paragraphs) && left >= 0; taken++ {
				left -= len(paragraphs[taken])
			}
			opening := strings.Fields(paragraphs[0])
			pages = append(pages, page{strings.Join(opening[:min(len(opening), 5)], " "), strings.Join(paragraphs[:taken], "\n\n")})
			paragraphs = paragraphs[taken:]
		}
	}
	random.Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
	return pages, nil
}

// paragraphsOf reads the prose of the package that dir is named for.
func paragraphsOf(dir, files string) (paragraphs []string, err error) {
	const unpack = `apt-get download -qq "$1" && dpkg-deb -x ./*.deb files && rm ./*.deb`
	if err := once(dir, func(draft string) error { return runIn(draft, "sh", "-c", unpack, "sh", filepath.Base(dir)) }); err != nil {
		return nil, err
	}
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if wanted, _ := filepath.Match(files, filepath.Base(path)); err != nil || !wanted || entry.IsDir() {
			return err
		}
		text, err := readText(path)
		for _, paragraph := range paragraphBreak.Split(text, -1) {
			if paragraph = strings.Join(strings.Fields(markup.ReplaceAllString(paragraph, "")), " "); isProse(paragraph) {
				paragraphs = append(paragraphs, partsOf(paragraph)...)
			}
		}
		return err
	})
	return paragraphs, err
}

// partsOf breaks up a paragraph that is really a whole dictionary.
func partsOf(paragraph string) (parts []string) {
	const usual = 600
	for len(paragraph) > 4*usual {
		end := usual + max(0, strings.IndexByte(paragraph[usual:], ' '))
		parts, paragraph = append(parts, paragraph[:end]), paragraph[end:]
	}
	return append(parts, paragraph)
}

func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var content io.Reader = file
	if strings.HasSuffix(path, "z") {
		if content, err = gzip.NewReader(file); err != nil {
			return "", err
		}
	}
	text, err := io.ReadAll(content)
	return strings.ToValidUTF8(string(text), ""), err
}

// isProse leaves out code, tables, headings and translations.
func isProse(paragraph string) bool {
	plain := 0
	for _, r := range paragraph {
		if r == ' ' || r < unicode.MaxASCII && unicode.IsLetter(r) {
			plain++
		}
	}
	return len(paragraph) >= 30 && plain*100 >= len(paragraph)*85
}

// queriesFor takes runs of 2 to 12 words from pages, as someone would who half
// remembers a passage.
func queriesFor(pages []page, count int) (queries []string) {
	random := rand.New(rand.NewPCG(1, 3))
	for len(queries) < count {
		words := strings.FieldsFunc(pages[random.IntN(len(pages))].Text, func(r rune) bool { return !unicode.IsLetter(r) })
		if length := 2 + random.IntN(11); len(words) > length {
			at := random.IntN(len(words) - length)
			queries = append(queries, strings.ToLower(strings.Join(words[at:at+length], " ")))
		}
	}
	return queries
}
