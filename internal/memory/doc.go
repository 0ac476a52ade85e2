// Package memory owns Backstory's words as types (gem, source, chunk), their
// limits, and the kinds of error that every layer reports.
package memory
