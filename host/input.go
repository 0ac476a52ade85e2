package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"backstory/internal/memory"
	"backstory/internal/wire"
)

// needs words a wrong number of arguments as what the command lacks.
func needs(what string, number cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if number(cmd, args) != nil {
			return fmt.Errorf("%s needs %s: %s", strings.TrimPrefix(cmd.CommandPath(), "backstory "), what, cmd.UseLine())
		}
		return nil
	}
}

var needsText = needs("some text", cobra.MinimumNArgs(1))

// textOf joins the arguments, or reads standard input for a lone "-".
func textOf(cmd *cobra.Command, args []string) (string, error) {
	if len(args) != 1 || args[0] != "-" {
		return strings.Join(args, " "), nil
	}
	text, err := readInput(cmd)
	return strings.TrimRight(string(text), "\r\n"), err
}

// readInput reads all of standard input, up to what one request can hold.
func readInput(cmd *cobra.Command) ([]byte, error) {
	data, err := interruptibly(cmd.Context(), func() ([]byte, error) {
		return io.ReadAll(io.LimitReader(cmd.InOrStdin(), wire.MaxRequest+1))
	})
	switch {
	case err != nil:
		return nil, fmt.Errorf("read standard input: %w", err)
	case len(data) > wire.MaxRequest:
		return nil, memory.Errorf(memory.ErrTooLarge, "standard input holds more than %d MiB", wire.MaxRequest>>20)
	}
	return data, nil
}

// readSecret asks for a line without echoing it, if standard input is a terminal.
func readSecret(cmd *cobra.Command, question string) ([]byte, error) {
	terminal := int(os.Stdin.Fd())
	state, err := term.GetState(terminal)
	if err != nil {
		return readInput(cmd)
	}
	// An interrupted read would leave the echo off.
	defer func() { _ = term.Restore(terminal, state) }()
	fmt.Fprint(cmd.ErrOrStderr(), question)
	defer fmt.Fprintln(cmd.ErrOrStderr())
	return interruptibly(cmd.Context(), func() ([]byte, error) { return term.ReadPassword(terminal) })
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// ask returns the answer to a question on the terminal, trimmed and in lower case.
func ask(cmd *cobra.Command, question string) (string, error) {
	fmt.Fprint(cmd.ErrOrStderr(), question)
	// A terminal gives one line to a read, so the buffer takes nothing from the next answer.
	line, err := interruptibly(cmd.Context(), func() ([]byte, error) { return bufio.NewReader(cmd.InOrStdin()).ReadBytes('\n') })
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr())
	}
	return strings.ToLower(strings.TrimSpace(string(line))), err
}

// confirm asks before a step that cannot be undone, and fails unless the answer is yes.
func confirm(cmd *cobra.Command, step string) error {
	if !isTerminal(os.Stdin) {
		return fmt.Errorf("%s? That cannot be undone, so it needs a terminal to ask on, or --yes", step)
	}
	if answer, _ := ask(cmd, step+"? This cannot be undone. [y/N] "); answer != "y" && answer != "yes" {
		return errors.New("nothing was changed")
	}
	return nil
}

// interruptibly lets Ctrl+C end the wait for input. The read itself goes on
// until the process exits.
func interruptibly(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
