package main

import (
	"os"
	"testing"
)

func TestExtensionTypesAreCurrent(t *testing.T) {
	committed, err := os.ReadFile("../../../extension/src/protocol/generated.ts")
	if err != nil {
		t.Fatal(err)
	}
	if string(committed) != generate() {
		t.Error("extension/src/protocol/generated.ts is out of date: run `make protocol`")
	}
}
