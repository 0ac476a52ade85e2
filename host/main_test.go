package main

import (
	"testing"

	"backstory/internal/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m, main) }
