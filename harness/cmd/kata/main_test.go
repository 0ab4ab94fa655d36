package main

import (
	"testing"

	"tfkata/harness/katatest"
)

func TestScripts(t *testing.T) { katatest.Scripts(t, "testdata") }
