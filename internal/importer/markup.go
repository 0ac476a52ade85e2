package importer

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// flatText gathers the text of a fragment of HTML, with a line for each block.
type flatText struct {
	bytes.Buffer
	inScript bool
}

func (f *flatText) add(token html.Token) {
	opens := token.Type != html.EndTagToken
	switch token.DataAtom {
	case atom.Script, atom.Style:
		f.inScript = opens
	case atom.Br:
		f.WriteByte('\n')
	case atom.Li, atom.Tr:
		f.endWith("\n")
		if opens && token.DataAtom == atom.Li {
			f.WriteString("- ")
		}
	case atom.Td, atom.Th:
		f.endWith(" ")
	case atom.P, atom.Div, atom.Pre, atom.Blockquote, atom.Ul, atom.Ol, atom.Table, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		if !bytes.HasSuffix(f.Bytes(), []byte("\n- ")) {
			f.endWith("\n")
			f.endWith("\n\n")
		}
	default:
		between := strings.TrimSpace(token.Data) == "" && bytes.HasSuffix(f.Bytes(), []byte("\n"))
		if token.Type == html.TextToken && !f.inScript && !between {
			f.WriteString(token.Data)
		}
	}
}

// endWith adds the ending's last byte, unless the text has that ending.
func (f *flatText) endWith(ending string) {
	if f.Len() > 0 && !bytes.HasSuffix(f.Bytes(), []byte(ending)) {
		f.WriteByte(ending[len(ending)-1])
	}
}

func (f *flatText) String() string { return strings.TrimSpace(f.Buffer.String()) }

func attribute(token html.Token, name string) string {
	for _, a := range token.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
