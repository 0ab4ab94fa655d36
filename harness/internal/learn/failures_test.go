package learn

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// failing returns a result with count wrong answers, whose rows come from rows.
func failing(count int, rows func(i int) string) runner.Result {
	result := runner.Result{Exercise: "08-contract"}
	for i := range count {
		spec := runner.Spec{Name: fmt.Sprint("Test", i), Fault: verdict.Wrong, Message: rows(i)}
		result.Specs = append(result.Specs, spec)
	}
	return result
}

func wrongAt(input int, places string) string {
	return console.Row(message.Given, fmt.Sprint("n = ", input)) + console.Row(message.Got, "no") +
		console.Row(message.Edit, places)
}

func TestFailuresAtOnePlaceAreShownOnce(t *testing.T) {
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		places := []string{"a.tf:1", "a.tf:12", "a.tf:1", "example.tfvars\na.tf:1"}
		result := failing(len(places), func(i int) string { return wrongAt(i, places[i]) })
		plain := console.Console{}

		want := plain.Failure(message.AndMore.With("Test0", "2"), wrongAt(0, "a.tf:1")) + "\n" +
			plain.Failure("Test1", wrongAt(1, "a.tf:12")) + "\n" + message.SeeEachFailure.With("8") + "\n"
		assert.Equal(t, want, Failures(plain, result, false))
		assert.Equal(t, len(places), strings.Count(Failures(plain, result, true), "--- FAIL"))
	}
}

func TestFailuresThatDoNotFitAreCounted(t *testing.T) {
	result := failing(40, func(i int) string { return wrongAt(i, fmt.Sprint("a.tf:", i)) })
	printed := Failures(console.Console{}, result, false)
	assert.Equal(t, 10, strings.Count(printed, "--- FAIL"))
	assert.Contains(t, printed, message.MoreFail.With("30", "8 --all"))
	assert.Equal(t, 40, strings.Count(Failures(console.Console{}, result, true), "--- FAIL"))
}

func TestOneMissedVersionIsShownForEachNeed(t *testing.T) {
	result := failing(15, func(i int) string {
		return console.Row(message.Want, fmt.Sprint("need ", i/5)) + console.Row(message.Got, fmt.Sprint("version ", i)) +
			console.Row(message.Edit, "a.tftest.hcl")
	})
	printed := Failures(console.Console{}, result, false)
	assert.Equal(t, []string{"version 0", "version 5", "version 10"},
		regexp.MustCompile(`version \d+`).FindAllString(printed, -1))
	assert.Equal(t, 3, strings.Count(printed, "(and 4 more)"))
}

func TestFailuresThatReadTheSameLeaveNothingToSee(t *testing.T) {
	result := failing(15, func(int) string { return wrongAt(0, "a.tftest.hcl:3") })
	result.Specs[1].Message, result.Specs[1].Repeated = "", result.Specs[1].Message
	want := console.Console{}.Failure(message.AndMore.With("Test0", "14"), wrongAt(0, "a.tftest.hcl:3")) + "\n"
	assert.Equal(t, want, Failures(console.Console{}, result, false))
	assert.Equal(t, want, Failures(console.Console{}, result, true))
}
