package backup

import (
	"fmt"
	"strconv"
	"testing"

	"tfkata/harness"
)

func TestTheNewCallerGetsItsSchedules(t *testing.T) {
	t.Parallel()
	harness.Plans(t, caller("ledger"),
		harness.Create(schedule("ledger-nightly", 1, 14)),
		harness.Create(schedule("ledger-weekly", 7, 90)))
}

func TestLiveCallersPlanNoChange(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"orders", "wiki", "metrics"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			harness.Plans(t, caller(name).OverTheStarter(caller(name)))
		})
	}
}

func TestALiveCallersLaterChangeArrives(t *testing.T) {
	t.Parallel()
	// The published rule allows a fraction, so the next release must too.
	days := 31.5 + float64(harness.Random(t).IntN(900))
	later := harness.Call{Vars: fmt.Sprintf("database = \"orders\"\nkeep_days = %g\nschedules = null", days)}
	harness.Plans(t, later.OverTheStarter(caller("orders")), harness.Update(schedule("orders-daily", 1, days)))
}

func TestOtherSchedulesAreLeftAloneWhenOneComesAndOneGoes(t *testing.T) {
	t.Parallel()
	days := float64(10 + harness.Random(t).IntN(80))
	const weekly = `weekly = { every_days = 7, keep_days = 90 }`
	before := with(`schedules = { nightly = { keep_days = 14 }, ` + weekly + ` }`)
	added := fmt.Sprintf(`yearly-%g = { every_days = "%[1]g", keep_days = %[1]g }`, days)
	after := with(`schedules = { ` + weekly + `, ` + added + ` }`)
	harness.Plans(t, after.After(before),
		harness.Delete(`name = "billing-nightly"`),
		harness.Create(schedule(fmt.Sprint("billing-yearly-", days), days, days)))
}

func TestTheSummary(t *testing.T) {
	t.Parallel()
	days := 31 + harness.Random(t).IntN(900)
	for _, c := range []struct{ name, input, summary string }{
		{"by default", ``, "daily: every 1d, keep 7d"},
		{"of the old shape", `keep_days = 1`, "daily: every 1d, keep 1d"},
		{
			// The name "full" comes before "full-2", although the line "full: ..." would come after.
			"of the new shape",
			fmt.Sprintf(`schedules = { full-2 = { keep_days = 1 }, full = { every_days = 30, keep_days = %d } }`, days),
			fmt.Sprintf("full: every 30d, keep %dd; full-2: every 1d, keep 1d", days),
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			harness.PlanShows(t, with(c.input), strconv.Quote(c.summary))
		})
	}
}

func TestBadInputIsRefusedByItsVariable(t *testing.T) {
	t.Parallel()
	valid := harness.Inputs(`database = "ledger"`)
	days := 10 + harness.Random(t).IntN(80)
	amongGoodOnes := func(settings string) string {
		return "{ a = { keep_days = 3 }, b = { " + settings + " }, c = { keep_days = 3 } }"
	}
	for _, c := range []struct{ name, variable, value string }{
		{"old rule", "keep_days", `0.5`},
		{"a word for days", "schedules", amongGoodOnes(`every_days = "weekly", keep_days = 30`)},
		{"no keep_days", "schedules", amongGoodOnes(`every_days = 7`)},
		{"no schedule", "schedules", `{}`},
		{"no interval", "schedules", amongGoodOnes(`every_days = 0, keep_days = 30`)},
		{"half a day", "schedules", amongGoodOnes(`every_days = 0.5, keep_days = 30`)},
		{"a gap", "schedules", amongGoodOnes(fmt.Sprintf(`every_days = %d, keep_days = %d`, days, days-1))},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			harness.Rejects(t, valid.With(t, c.variable+" = "+c.value), harness.ByVariable(c.variable))
		})
	}
}

func TestBothShapesAreRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name string
		days int
	}{{"any number", 8 + harness.Random(t).IntN(90)}, {"the old default", 7}} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			both := caller("ledger")
			both.Vars = fmt.Sprint("keep_days = ", c.days)
			harness.Blocks(t, both, "")
		})
	}
}

func caller(name string) harness.Call {
	return harness.Call{VarFiles: []string{"callers/" + name + ".tfvars"}}
}

// with returns a call that gives these inputs, for a database that is not in callers/.
func with(inputs string) harness.Call {
	return harness.Call{Vars: "database = \"billing\"\n" + inputs}
}

func schedule(name string, every, keep float64) string {
	return fmt.Sprintf(`
		name       = %q
		every_days = %g
		keep_days  = %g`, name, every, keep)
}
