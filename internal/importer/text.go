package importer

import (
	"io"
	"strings"

	"backstory/internal/extract"
	"backstory/internal/memory"
)

func withWholeText(p part, read func(string) error) error {
	data, err := io.ReadAll(io.LimitReader(p.stream, maxWholeBytes+1))
	if err != nil {
		return err
	}
	if len(data) > maxWholeBytes {
		return memory.Errorf(memory.ErrTooLarge, "the text is larger than %d MB; split it into smaller parts", extract.MaxTextBytes>>20)
	}
	text, err := extract.Decode(data)
	if err != nil {
		return err
	}
	return read(lineEnds.Replace(text))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "")

// readText decides between facts and a source.
func (r *reader) readText(p part, text string) error {
	if strings.Trim(text, " \t\n\x1A") == "" {
		return memory.Errorf(memory.ErrNoText, "there is no text to import")
	}
	text = strings.TrimRight(text, "\x1A") // how DOS ends a file
	asked := r.file.As == memory.AsGems || r.file.Pasted
	r.report.As = memory.AsGems
	if asked || !r.file.InFolder {
		// An assistant puts a table or JSON in a code fence, between remarks.
		data := text
		if block, alone := fencedBlock(text); block != "" && (asked || alone) {
			data = block
		}
		if data != text && jsonStart().MatchString(strings.TrimSpace(data)) {
			return r.readJSON(p.name, strings.NewReader(data))
		}
		if blocks := mem0Blocks(tidy(text)); blocks != nil {
			return r.readMem0Blocks(blocks)
		}
		named := hasExtension(p.name, ".csv", ".tsv")
		if table, found := findTable(data, named, asked); found {
			return r.readTable(table)
		}
		if named && !asked {
			return noTable(text)
		}
		if list := parseList(text); asked || list.likely() {
			return r.readList(list)
		}
	}
	r.report.As = memory.AsSource
	return r.readDocument(p, "text")
}

// fencedBlock returns the content of a text's only code fence, on the lines
// where it was, and whether the text has nothing else.
func fencedBlock(text string) (block string, alone bool) {
	parts := strings.SplitN("\n"+text, "\n```", 4)
	if len(parts) != 3 {
		return "", false
	}
	_, block, _ = strings.Cut(parts[1], "\n")
	return strings.Repeat("\n", strings.Count(parts[0], "\n")+1) + block, strings.TrimSpace(parts[0]+parts[2]) == ""
}
