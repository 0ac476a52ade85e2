package importer

import (
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"backstory/internal/memory"
)

// readActivityPage reads My Activity as HTML. Each row is an outer-cell with a
// header-cell, and a first content-cell that holds prompt, date and answer.
func (r *reader) readActivityPage(text io.Reader) error {
	tokens := html.NewTokenizer(text)
	tokens.SetMaxBuf(maxValueBytes)
	var product, content flatText
	var into *flatText
	var link string
	// unclosed counts the open divs, and depth those within the cell being read.
	inRow, unclosed, depth := false, 0, 0
	endRow := func() error {
		if !inRow {
			return nil
		}
		row := splitActivity(content.String())
		row.product, row.link = product.String(), link
		product, content, link, inRow = flatText{}, flatText{}, "", false
		return r.addActivity(row)
	}
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		class := strings.Fields(attribute(token, "class"))
		opens, closes := token.Type == html.StartTagToken && token.Data == "div", token.Type == html.EndTagToken && token.Data == "div"
		switch {
		case opens:
			unclosed++
		case closes:
			unclosed--
		case token.Type == html.EndTagToken && token.Data == "html":
			unclosed = 0
		}
		switch {
		case opens && slices.Contains(class, "outer-cell"):
			if err := errors.Join(r.ctx.Err(), endRow()); err != nil {
				return err
			}
			inRow, into = true, nil
		case opens && into == nil && slices.Contains(class, "header-cell"):
			into, depth = &product, 1
		case opens && into == nil && slices.Contains(class, "content-cell") && content.Len() == 0:
			into, depth = &content, 1
		case link == "" && geminiChat().MatchString(attribute(token, "href")):
			link = attribute(token, "href")
		case into == nil:
		case into.Len() > maxValueBytes:
			return memory.Errorf(memory.ErrTooLarge, "one entry of the activity is larger than %d MB", maxValueBytes>>20)
		default:
			if into.add(token); opens {
				depth++
			} else if closes {
				if depth--; depth == 0 {
					into = nil
				}
			}
		}
	}
	switch err := tokens.Err(); {
	case errors.Is(err, html.ErrBufferExceeded):
		return errHugeValue
	case !errors.Is(err, io.EOF):
		return err
	case unclosed > 0:
		return memory.Errorf(memory.ErrDamaged, "the page of activity is cut short; download it again")
	}
	if err := endRow(); err != nil {
		return err
	}
	return r.endActivity()
}

// stampLine is a date and time in any language.
var stampLine = pattern(`(?m)^.{0,30}\b20\d\d\b.{0,30}\d[:.]\d\d[:.]\d\d.{0,24}$`)

func splitActivity(cell string) activityRow {
	at := stampLine().FindStringIndex(cell)
	if at != nil && at[0] == 0 { // a prompt that mentions a time
		if next := stampLine().FindStringIndex(cell[at[1]:]); next != nil {
			at = []int{at[1] + next[0], at[1] + next[1]}
		}
	}
	if at == nil {
		return activityRow{title: cell}
	}
	row := activityRow{title: strings.TrimSpace(cell[:at[0]]), stamp: cell[at[0]:at[1]], answer: strings.TrimSpace(cell[at[1]:])}
	row.time, _ = parseDate(row.stamp)
	return row
}
