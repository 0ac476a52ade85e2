package importer

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"backstory/internal/memory"
)

const (
	// sittingGap ends a conversation, since Google's rows seldom say which they belong to.
	sittingGap      = 30 * time.Minute
	maxSittingBytes = 4 << 20
)

const promptLabel = `(?:Prompted|Asked|Eingegebener Prompt:)[ \x{A0}]`

var (
	geminiName = pattern(`(?i)gemini|\bbard\b`)
	geminiChat = pattern(`^https://gemini\.google\.com/(?:u/\d+/)?(?:app|gem)/[\w/-]+`)
	// promptPrefix is a known one, or the few words before a no-break space.
	promptPrefix = pattern(`^(?:` + promptLabel + `|[^\x{A0}\n]{1,30}\x{A0})`)
	knownPrefix  = pattern(`^` + promptLabel)
)

// activityRow is one entry of Google's My Activity.
type activityRow struct {
	product, title, answer, link string
	time                         time.Time
	// stamp tells the row from others when its time cannot be read.
	stamp string
}

// activity is the conversation being gathered. Its rows come newest first.
type activity struct {
	rows  []activityRow
	bytes int
	// linked holds the addresses that a conversation has taken.
	linked map[string]bool
}

var errOtherActivity = memory.Errorf(errUnknown, "this Google activity is not Gemini's; in Takeout, choose My Activity and then Gemini Apps")

func (r *reader) readActivityRow(place string, value []byte) error {
	var row struct {
		Header, Title, TitleURL, Time loose
		Products                      labels
		SafeHTMLItem                  []struct{ HTML loose }
	}
	if !r.decode(place, value, &row) {
		return nil
	}
	var answer flatText
	for _, item := range row.SafeHTMLItem {
		for tokens := html.NewTokenizer(strings.NewReader(string(item.HTML))); tokens.Next() != html.ErrorToken; {
			answer.add(tokens.Token())
		}
	}
	moment, _ := parseDate(string(row.Time))
	return r.addActivity(activityRow{
		product: string(row.Header) + strings.Join(row.Products, " "), title: string(row.Title), answer: answer.String(),
		link: string(row.TitleURL), time: moment, stamp: string(row.Time),
	})
}

func (r *reader) addActivity(row activityRow) error {
	a := &r.activity
	if !geminiName().MatchString(row.product) {
		if a.linked == nil {
			return errOtherActivity
		}
		r.report.Skip("", "activity of another Google product")
		return nil
	}
	if r.found("Gemini activity"); a.linked == nil {
		a.linked = map[string]bool{}
	}
	if row.answer == "" && !knownPrefix().MatchString(row.title) {
		r.report.Skip(row.title, "activity that is not a prompt")
		return nil
	}
	row.title = row.title[len(promptPrefix().FindString(row.title)):]
	if row.link = geminiChat().FindString(row.link); len(a.rows) > 0 {
		newer := a.rows[len(a.rows)-1]
		apart := row.time.IsZero() || newer.time.Sub(row.time).Abs() > sittingGap
		if row.link != newer.link || row.link == "" && apart || a.bytes > maxSittingBytes {
			if err := r.endSitting(); err != nil {
				return err
			}
		}
	}
	a.rows, a.bytes = append(a.rows, row), a.bytes+len(row.title)+len(row.answer)
	return nil
}

// endActivity ends a file, which may have held activity.
func (r *reader) endActivity() error {
	err := r.endSitting()
	r.activity = activity{}
	return err
}

func (r *reader) endSitting() error {
	a := &r.activity
	rows := a.rows
	if a.rows, a.bytes = nil, 0; len(rows) == 0 {
		return nil
	}
	slices.Reverse(rows)
	slices.SortStableFunc(rows, func(a, b activityRow) int { return a.time.Compare(b.time) })
	var text transcript
	for _, row := range rows {
		text.say(user, row.title)
		text.say("Gemini", row.answer)
	}
	// The first row names the sitting, so that a later export adds to it.
	first := rows[0]
	start := first.time.Format("20060102T150405Z")
	if first.time.IsZero() {
		r.note("Some of Gemini's dates could not be read, so those prompts are dated today. Choose JSON in Takeout to keep them.")
		start = fmt.Sprintf("%.8x", sha256.Sum256([]byte(first.stamp+first.title)))
	}
	address := "https://myactivity.google.com/product/gemini?from=" + start
	if first.link != "" {
		if address = first.link; a.linked[address] {
			address += "?from=" + start
		}
		a.linked[address] = true
	}
	title, _, _ := strings.Cut(strings.TrimPrefix(text.String(), user+": "), "\n")
	return r.conversation(title, Source{URL: address, Title: fmt.Sprintf("%.100s", title), Text: text.String(), Date: rows[len(rows)-1].time})
}
