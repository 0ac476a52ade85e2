package planner

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Lengths in bytes.
const (
	// shortMessage is too short to hold both a request and pasted material.
	shortMessage = 200
	// mediumMessage is read whole as well as by its ends.
	mediumMessage = 600
	// maxEnd and minEnd bound the opening or the closing of a longer message.
	maxEnd, minEnd = 240, 30
)

var (
	sentenceBreak = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[.?!:]\s+|[。？！：\n]\s*`) })
	quotation     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]+"|“[^”]+”|\B'[^']+'\B|:\s[\s\S]+`) })
)

// passages returns the parts of a message that may hold its request, first the
// one that would be an instruction. People put their request before or after
// what they paste, so the middle of a long message is skipped.
func passages(message string) []string {
	message = strings.TrimSpace(message)
	switch {
	case len(message) > mediumMessage:
		return []string{opening(message), closing(message)}
	case len(message) > shortMessage:
		return []string{opening(message), closing(message), message}
	}
	if bare := strings.TrimSpace(quotation().ReplaceAllString(message, "")); bare != message && hasWords(bare) {
		return []string{bare, message}
	}
	return []string{message}
}

// opening is the first sentence or line, or as many as say something.
func opening(message string) string {
	start := strings.ToValidUTF8(message[:min(len(message), maxEnd)], "")
	for _, at := range sentenceBreak().FindAllStringIndex(start, -1) {
		if at[1] >= minEnd || strings.ContainsAny(start[at[0]:at[1]], ":\n") && at[1] >= minEnd/3 {
			return strings.TrimSpace(start[:at[1]])
		}
	}
	return start
}

// closing mirrors opening.
func closing(message string) string {
	end := strings.ToValidUTF8(message[max(0, len(message)-maxEnd):], "")
	for _, at := range slices.Backward(sentenceBreak().FindAllStringIndex(end, -1)) {
		if length := len(end) - at[1]; length >= minEnd || strings.Contains(end[at[0]:at[1]], "\n") && length >= minEnd/3 {
			return end[at[1]:]
		}
	}
	return end
}

func hasWords(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
