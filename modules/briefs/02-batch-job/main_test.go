package batchjob

import (
	"testing"

	"tfkata/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
