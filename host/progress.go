package main

import (
	"fmt"
	"os"

	"golang.org/x/term"
)

// progressLine is one line on standard error that is rewritten in place. It
// prints nothing unless that is a terminal.
type progressLine struct{ width int }

func newProgressLine() progressLine {
	width, _, _ := term.GetSize(int(os.Stderr.Fd()))
	return progressLine{width}
}

func (p progressLine) set(text string) {
	if p.width > 1 {
		fmt.Fprintf(os.Stderr, "\r%-*.*s\r", p.width-1, p.width-1, plain(oneLine(text)))
	}
}

func (p progressLine) clear() { p.set("") }
