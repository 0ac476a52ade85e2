package main

import (
	"fmt"
	"slices"
	"time"

	"backstory/internal/hosttest"
)

// timings are the times of one kind of work, done many times over.
type timings []time.Duration

// timeEach adds the time of a request for each text, with a pause before it.
func (t *timings) timeEach(texts []string, pause time.Duration, request func(text string) error) error {
	for _, text := range texts {
		time.Sleep(pause)
		start := time.Now()
		if err := request(text); err != nil {
			return err
		}
		*t = append(*t, time.Since(start))
	}
	return nil
}

// percentile is in milliseconds.
func (t timings) percentile(p int) float64 {
	return slices.Sorted(slices.Values(t))[len(t)*p/100].Seconds() * 1000
}

func (t timings) median() float64 { return t.percentile(50) }

func (t timings) String() string {
	return fmt.Sprintf("median %.2f ms, p95 %.2f ms", t.median(), t.percentile(95))
}

func resident(pid int) int { return hosttest.Megabytes(pid, "VmRSS") }

func memoryOf(pid int) string {
	return fmt.Sprintf("%d MB resident (%d of it mapped files), peak %d MB",
		resident(pid), hosttest.Megabytes(pid, "RssFile"), hosttest.Megabytes(pid, "VmHWM"))
}

func report(what, format string, figures ...any) {
	fmt.Printf("%-50s %s\n", what, fmt.Sprintf(format, figures...))
}
