package extract

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"backstory/internal/memory"
)

// sampleBytes is how much of a file is read to tell its encoding.
const sampleBytes = 16 << 10

// Decode returns data as valid UTF-8 without a byte-order mark, and otherwise
// unchanged. It reads UTF-8, UTF-16 and UTF-32, the charset that HTML or XML
// declares, and common legacy encodings, falling back on Windows-1252. Binary
// data is refused with memory.ErrUnsupported. The caller bounds the size.
func Decode(data []byte) (string, error) {
	if err := refuseKnownFormat(data); err != nil {
		return "", err
	}
	var text string
	if enc := detectEncoding(data); enc == nil {
		text = strings.ToValidUTF8(string(data), "\uFFFD")
	} else if decoded, err := enc.NewDecoder().Bytes(data); err == nil {
		text = string(decoded)
	} else {
		return "", memory.Errorf(memory.ErrDamaged, "the file's text cannot be decoded: %w", err)
	}
	if looksBinary(text) {
		return "", memory.Errorf(memory.ErrUnsupported, "the file holds binary data, not text; %s", supportedFormats)
	}
	return strings.TrimPrefix(text, "\uFEFF"), nil
}

// detectEncoding returns nil for UTF-8.
func detectEncoding(data []byte) encoding.Encoding {
	head := string(data[:min(len(data), sampleBytes)])
	switch {
	case strings.HasPrefix(head, "\xEF\xBB\xBF"):
		return nil
	case strings.HasPrefix(head, "\xFF\xFE\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case strings.HasPrefix(head, "\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case strings.HasPrefix(head, "\xFF\xFE"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(head, "\xFE\xFF"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	if enc := unmarkedUTF16(head); enc != nil {
		return enc
	}
	if strings.Contains(head, "\x1B$B") {
		return japanese.ISO2022JP
	}
	// Content outranks a declaration, which pages keep when saved again as UTF-8.
	if mostlyUTF8(data) {
		return nil
	}
	if enc := declaredEncoding(head); enc != nil {
		return enc
	}
	return guessLegacy(data)
}

// mostlyUTF8 forgives a few broken bytes, as in a file that was cut short.
func mostlyUTF8(data []byte) bool {
	if utf8.Valid(data) {
		return true
	}
	whole, broken := 0, 0
	for utf8.FullRune(data) {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			whole++
		} else if r == utf8.RuneError {
			broken++
		}
		data = data[size:]
	}
	return whole > 3*broken
}

// declaredEncoding reads the charset of a meta element or an XML declaration.
func declaredEncoding(head string) encoding.Encoding {
	for tag := range strings.SplitSeq(strings.ToLower(head), "<") {
		tag, _, _ = strings.Cut(tag, ">")
		var label string
		if strings.HasPrefix(tag, "meta") {
			_, label, _ = strings.Cut(tag, "charset")
		} else if strings.HasPrefix(tag, "?xml") {
			_, label, _ = strings.Cut(tag, "encoding")
		}
		words := strings.FieldsFunc(label, func(r rune) bool { return strings.ContainsRune("=\"' \t\r\n;/?", r) })
		if len(words) == 0 || strings.HasPrefix(words[0], "utf") { // the bytes have ruled UTF out
			continue
		}
		if enc, err := htmlindex.Get(words[0]); err == nil && enc != encoding.Replacement {
			return enc
		}
	}
	return nil
}

// looksBinary judges by the share of control characters, so that text with a few
// stray NULs, or padded with them, is still text.
func looksBinary(text string) bool {
	if text == "" {
		return false
	}
	text = strings.TrimRight(text, "\x00")
	total, odd := 0, 0
	for _, r := range text[:min(len(text), 4*sampleBytes)] {
		total++
		if r < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1B", r) || r >= 0xE000 && r <= 0xF8FF {
			odd++
		}
	}
	return total == 0 || odd*16 > total && (odd > 2 || odd*4 > total)
}

const supportedFormats = "Backstory reads PDF, HTML, Markdown and plain text"

var signatures = []struct{ prefix, name string }{
	{"PK\x03\x04", "a ZIP archive, or an office document or e-book"},
	{"\xD0\xCF\x11\xE0", "an office document"},
	{"{\\rtf", "an RTF document"},
	{"%!PS-", "a PostScript document"},
	{"\x1F\x8B", "a gzip archive"},
	{"\x89PNG", "a PNG image"},
	{"\xFF\xD8\xFF", "a JPEG image"},
	{"GIF87a", "a GIF image"},
	{"GIF89a", "a GIF image"},
	{"\x7FELF", "a program"},
	{"SQLite format 3\x00", "a database"},
}

func refuseKnownFormat(data []byte) error {
	for _, signature := range signatures {
		if bytes.HasPrefix(data, []byte(signature.prefix)) {
			return memory.Errorf(memory.ErrUnsupported, "the file is %s; %s", signature.name, supportedFormats)
		}
	}
	return nil
}
