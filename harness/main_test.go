package harness_test

import (
	"flag"
	"runtime"
	"strconv"
	"testing"
)

// Importing the harness lets every parallel test run at once. That suits specs,
// but each of these tests starts programs of its own.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", strconv.Itoa(runtime.GOMAXPROCS(0))) // the harness has defined it
	m.Run()
}
