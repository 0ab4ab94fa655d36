package verdict

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// collect takes events written as "action test key value".
func collect(lines ...string) *Collector {
	collector := &Collector{}
	for _, line := range lines {
		f := append(strings.SplitN(line, " ", 4), "", "", "")
		collector.Add(Event{f[0], f[1], f[2], f[3]})
	}
	return collector
}

func TestARunIsCompleteOnlyAtItsEnd(t *testing.T) {
	assert.True(t, collect("run A", "pass A", "pass").Complete())
	assert.False(t, collect("run A", "pass A").Complete())
	assert.False(t, collect("run A", "run B", "pass A", "fail").Complete())
}

func TestAGroupIsASpecOnlyWhereItFailsItself(t *testing.T) {
	assert.Len(t, collect("run A", "attr A kind module", "run A/x/y", "fail A/x/y", "fail A").Specs(), 1)
	specs := collect("run A", "run A/x", "pass A/x", "fail A").Specs()
	assert.Len(t, specs, 2)
	assert.Equal(t, Wrong, specs[0].Fault)
}

func TestSpecsKeepTheSourceOrderAndTheFirstOneExplains(t *testing.T) {
	collector := collect(
		"run A", "run B", "run A/x",
		`attr B message |"why"|`, "attr B fault load", "fail B",
		`attr A/x message |"why"|`, "attr A/x fault load", "fail A/x", "fail A", "fail",
	)
	assert.Equal(t, []Spec{
		{Name: "A/x", Kind: Module, Fault: Load, Message: "why"},
		{Name: "B", Kind: Module, Fault: Load, Repeated: "why"},
	}, collector.Specs())
}

func TestTheFirstFailureWaitsForTheSpecsBeforeIt(t *testing.T) {
	events := []string{"run A", "run B", "run C", "run A/x", "attr B fault wrong", "pass A/x"}
	_, found := collect(events...).FirstFailure()
	assert.False(t, found, "A may start another subtest")
	first, found := collect(append(events, "pass A")...).FirstFailure()
	assert.True(t, found)
	assert.Equal(t, "B", first.Name)
}

func TestALongMessageArrivesWhole(t *testing.T) {
	long := strings.Repeat("型 \"|\n", 3000)
	events := []string{"run A"}
	for _, piece := range Encode(long) {
		assert.Less(t, len(piece), 2048)
		events = append(events, "attr A message "+piece)
	}
	assert.Equal(t, long, collect(append(events, "attr A fault wrong")...).Specs()[0].Message)
}
