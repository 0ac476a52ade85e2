package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
)

// once fills dir unless it exists. An interrupted fill leaves no dir.
func once(dir string, fill func(draft string) error) error {
	if _, err := os.Stat(dir); err == nil {
		return nil
	}
	log.Printf("making %s", dir)
	draft := dir + "-draft"
	if err := cmp.Or(os.RemoveAll(draft), os.MkdirAll(draft, 0o700)); err != nil {
		return err
	}
	if err := fill(draft); err != nil {
		return err
	}
	return os.Rename(draft, dir)
}

func runIn(dir, program string, args ...string) error {
	command := exec.Command(program, args...)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}
