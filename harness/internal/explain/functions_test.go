package explain_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/katatest"
)

// leftUnknown are the engines' functions that explain does not compute.
var leftUnknown = strings.Fields(`
	abspath pathexpand file fileexists fileset templatefile templatestring
	filebase64 filebase64sha256 filebase64sha512 filemd5 filesha1 filesha256 filesha512
	base64sha256 base64sha512 bcrypt md5 rsadecrypt sha1 sha256 sha512 uuid uuidv5
	base64decode base64gunzip base64gzip textdecodebase64 textencodebase64 urldecode urlencode
	cidrcontains cidrhost cidrnetmask cidrsubnet cidrsubnets plantimestamp timecmp timestamp
	ephemeralasnull issensitive matchkeys transpose`)

// functionCalls hold every other function to the engine's result, or to its refusal.
var functionCalls = []string{
	`abs(-2.5)`, `ceil("1.2")`, `floor(-1.2)`, `log(8, 2)`, `max(1, "3")`, `min([4, 2]...)`, `pow(2, 10)`,
	`parseint("ff", 16)`, `parseint("z", 10)`, `signum(-7)`,
	`chomp("a\n")`, `format("%03d-%s-%v", 7, true, [1])`, `format("%d", "a")`, `formatlist("%s:%d", ["a", "b"], 80)`,
	`formatdate("YYYY", "2031-04-05T00:00:00Z")`, `timeadd("2031-04-05T00:00:00Z", "90m")`, `indent(2, "a\nb")`,
	`join("-", ["a", 1])`, `lower("É")`, `upper("é")`, `title("a b")`, `strrev("abc")`, `substr("abcd", -3, 2)`,
	`regex("(?P<k>a+)", "baa")`, `regexall("[0-9]", "a1b2")`, `split(",", "")`,
	`trim("?a!", "!?")`, `trimprefix("ab", "a")`, `trimsuffix("ab", "b")`, `trimspace(" a ")`,
	`startswith("prod-1", "prod")`, `startswith(12, 1)`, `startswith(null, "")`, `endswith("ab", "a")`,
	`strcontains("abc", "b")`, `replace("a.b", ".", "-")`, `replace("a1", "/([0-9])/", "<$1>")`,
	`replace("a/b", "/", "-")`, `replace("ab", "//", "-")`, `replace("a", "/(/", "")`,
	`alltrue([])`, `alltrue([true, "true"])`, `alltrue([true, null])`, `alltrue([1])`, `alltrue(toset([false]))`,
	`anytrue([])`, `anytrue([null, true])`, `anytrue([null, false])`,
	`one([])`, `one([null])`, `one(toset(["a", "a"]))`, `one([1, 2])`, `one({ a = 1 })`, `one(compact([""]))`,
	`one(null)`, `sum([1, "2.5"])`, `sum([0.1, 0.2])`, `sum(toset([1, 1]))`, `sum([])`, `sum([1, null])`,
	`sum({ a = 1 })`, `sum([true])`,
	`index(["a", "b"], "b")`, `index([1], "1")`, `index([[1], [2]], [2])`, `index(toset(["a"]), "a")`,
	`index([null], null)`,
	`basename("a/b.tf")`, `basename("")`, `dirname("a/b/")`, `dirname("a")`, `base64encode("né")`, `base64encode(1)`,
	`chunklist([1, 2, 3], 2)`, `coalescelist([], [1])`, `compact(["a", "", null])`, `contains(["80"], 80)`,
	`distinct([1, "1", 2])`, `element([{ a = 1 }, 2], 2)`, `range(1, 7, 2)`, `reverse([1, "a"])`, `sort([10, 9])`,
	`setintersection([1, 2], [2])`, `setproduct(["a"], [1, 2])`, `setproduct(["a"])`, `setsubtract([1, 2], [2])`,
	`setunion([1], ["a"])`, `slice([1, "a", true], 1, 2)`, `zipmap(["a", "b"], [1, {}])`, `zipmap(["a"], [])`,
	`csvdecode("a,b\n1,2")`, `jsondecode("[1.50]")`, `jsonencode({ a = ["<", 1.50] })`, `yamldecode("a: NO")`,
	`yamlencode({ a = [1, "b"] })`, `tobool("true")`, `tonumber("007")`, `tostring(1.10)`, `tostring([])`,
	`tolist([1, "a"])`, `tomap({ a = 1, b = "c" })`, `toset([2, 1, 2])`, `can({}.a)`, `try({}.a, 1)`,
	`coalesce("", 0)`, `concat([1], ["a"])`, `flatten([[1], [[2]]])`, `keys({ b = 1, a = 2 })`, `length("né")`,
	`values({ b = 1, a = "c" })`, `lookup(tomap({ a = "b" }), "c", 1)`, `merge({ a = 1 }, { a = null })`,
	`nonsensitive(sensitive(1))`,
	`convert({ a = "1", b = 2 }, object({ a = number, c = optional(bool, true) }))`, `convert("a", number)`,
}

func TestEveryFunctionAgreesWithTheEngineOrIsLeftUnknown(t *testing.T) {
	t.Parallel()
	agreeOnFunctions(t, katatest.DefaultEngine(t))
}

func agreeOnFunctions(t *testing.T, engine katatest.Engine) {
	t.Helper()
	if strings.HasPrefix(engine.Version, "1.3.") {
		return // it cannot list its functions
	}
	printed, err := katatest.RunEngine(t, engine, t.TempDir(), "metadata", "functions", "-json")
	require.NoError(t, err, printed)
	var listed struct {
		Functions map[string]json.RawMessage `json:"function_signatures"`
	}
	_, members, _ := strings.Cut(printed, "{") // a warning may come first
	require.NoError(t, json.NewDecoder(strings.NewReader("{"+members)).Decode(&listed))
	require.Greater(t, len(listed.Functions), 100)

	var module strings.Builder
	var calls []string
	for name := range listed.Functions {
		callsAnother := func(call string) bool { return !strings.HasPrefix(call, name+"(") }
		own := slices.DeleteFunc(slices.Clone(functionCalls), callsAnother)
		if !strings.Contains(name, "::") && name != "sensitive" { // an output shows that one only inside nonsensitive
			assert.NotEqual(t, slices.Contains(leftUnknown, name), len(own) > 0, "%s must be in one of the lists", name)
		}
		calls = append(calls, own...)
	}
	for i, call := range calls {
		fmt.Fprintf(&module, "output \"v%d\" { value = try([%s], \"blocked\") }\n", i, call)
	}
	applied := katatest.Apply(t, engine, files{"main.tf": module.String()}.asBytes(), ".", "")
	require.Empty(t, applied.Errors)
	for i, call := range calls {
		report, want := compute(t, "["+call+"]"), applied.Outputs[fmt.Sprint("v", i)]
		if want.Type() == cty.String {
			assert.True(t, report.Has(explain.Blocked), call)
		} else if assert.NotNil(t, report.Result, call) {
			assert.Nil(t, safehcl.Compare("", want, *report.Result, safehcl.ValueAndType), call)
		}
	}
}

func compute(t *testing.T, expression string) *explain.Report {
	t.Helper()
	report, err := explain.Value(t.Context(), explain.Trial{Value: expression, Variables: map[string]cty.Value{}})
	require.NoError(t, err, expression)
	return report
}

func TestTheArgumentsOfAnUnknownFunctionAreNeverBlocked(t *testing.T) {
	for _, name := range append(slices.Clone(leftUnknown), "provider::cloud::cast", "newer") {
		if name == "file" { // it is known, and only its result is not
			continue
		}
		report := compute(t, name+`(list(number), object({ a = optional(bool, true) }), {}.a, convert("a", number))`)
		assert.False(t, report.Has(explain.Blocked), name)
		assert.True(t, report.Has(explain.Unknown), name)
	}
}

func TestAFunctionThatWouldRunAwayIsUnknown(t *testing.T) {
	const long = `join("", range(1000))`
	for _, call := range []string{
		`format("%999999999d", 1)`, `formatlist("%.999999999f", [1])`, `formatlist("%d", ["1e99999999"])`,
		`indent("1e9", "a\nb")`, `setproduct(range(999), range(999), range(999))`, `pow(10, 999)`,
		`replace(replace(` + long + `, "", ` + long + `), "", ` + long + `)`,
		`distinct(flatten([for i in range(50) : range(1000)]))`,
	} {
		report := compute(t, call)
		assert.True(t, report.Has(explain.Unknown), call)
		assert.False(t, report.Has(explain.Blocked), call)
	}
}
