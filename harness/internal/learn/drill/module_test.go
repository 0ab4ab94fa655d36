package drill

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/katatest"
)

func TestHardQuestionsAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	cards := drawDifferent(t, 60, Hard)
	agreeTogether(t, katatest.DefaultEngine(t), cards)
	agreeAlone(t, katatest.DefaultEngine(t), cards[:4])
}

// runnable is a hard question as its JSON gives it. The tests below know nothing else of a module.
type runnable struct{ Files, Env map[string]string }

func runnableOf(t *testing.T, q question) runnable {
	text, err := json.Marshal(q)
	require.NoError(t, err)
	var r runnable
	require.NoError(t, json.Unmarshal(text, &r))
	return r
}

// apply gives all that the engine prints. It needs no supervisor, which would remove the TF_VAR_s.
func (r runnable) apply(t *testing.T, engine katatest.Engine) string {
	dir, files := t.TempDir(), katatest.Files{}
	for name, content := range r.Files {
		files[name] = []byte(content)
	}
	require.NoError(t, files.Write(dir))
	require.NoError(t, engine.Get(t.Context(), dir))
	command := exec.CommandContext(t.Context(), engine.Path, "-chdir="+dir, "apply", "-json", "-auto-approve")
	command.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "TF_") })
	for name, text := range r.Env {
		command.Env = append(command.Env, name+"="+text)
	}
	printed, _ := command.Output() // it fails for a question that is blocked
	return string(printed)
}

// answerIn reads an output as an answer. The engine leaves a null output out.
func answerIn(t *testing.T, printed string) func(output string) string {
	result, err := outcome.Parse(printed)
	require.NoError(t, err, printed)
	return func(output string) string {
		if len(result.Errors) > 0 {
			return "blocked"
		}
		if value, exists := result.Outputs[output]; exists {
			return formatAnswer(value)
		}
		return "null"
	}
}

// agreeAlone runs each question just as it is.
func agreeAlone(t *testing.T, engine katatest.Engine, cards []*card) {
	for _, c := range cards {
		r := runnableOf(t, c.question)
		assert.Equal(t, answerIn(t, r.apply(t, engine))("result"), formatAnswer(c.arrives), "%v", r)
	}
}

var (
	// beforeAName matches what stands before each name of a root module, such as `var.` or `source = "./`.
	beforeAName = regexp.MustCompile(`(variable|module|output) "|(var|local|module)\.|locals \{ |"\./`)
	// namedInAnError finds the prefix of a question's names and files, such as q17x, in a diagnostic.
	namedInAnError = regexp.MustCompile(`"@level":"error".*?q(\d+)x`)
)

// add puts a question into r, with a prefix before every name. Its variable stays one of
// the root module, and still gets its value from a var file or from the environment.
func (r runnable) add(prefix string, one runnable) {
	for name, content := range one.Files {
		switch name {
		case "main.tf":
			r.Files[prefix+".tf"] = beforeAName.ReplaceAllString(content, "${0}"+prefix)
		case "terraform.tfvars":
			r.Files[prefix+".auto.tfvars"] = prefix + content
		default:
			r.Files[prefix+name] = content
		}
	}
	for name, text := range one.Env {
		r.Env[strings.Replace(name, "TF_VAR_", "TF_VAR_"+prefix, 1)] = text
	}
}

// agreeTogether runs many questions in one root module. An error hides the outputs and the
// errors of later phases, so it takes out the questions that are named in one, and applies again.
func agreeTogether(t *testing.T, engine katatest.Engine, cards []*card) {
	left := maps.Collect(slices.All(cards))
	for len(left) > 0 {
		all := runnable{Files: map[string]string{}, Env: map[string]string{}}
		for i, c := range left {
			all.add(fmt.Sprintf("q%dx", i), runnableOf(t, c.question))
		}
		printed := all.apply(t, engine)
		stopped := namedInAnError.FindAllStringSubmatch(printed, -1)
		for _, found := range stopped {
			i, _ := strconv.Atoi(found[1])
			assert.Equal(t, "blocked", formatAnswer(cards[i].arrives), "%v", runnableOf(t, cards[i].question))
			delete(left, i)
		}
		if len(stopped) == 0 {
			require.NotContains(t, printed, `"@level":"error"`)
			answer := answerIn(t, printed)
			for i, c := range left {
				result := answer(fmt.Sprintf("q%dxresult", i))
				assert.Equal(t, result, formatAnswer(c.arrives), "%v", runnableOf(t, c.question))
			}
			return
		}
	}
}

func TestAHardQuestionIsPrintedAsAModule(t *testing.T) {
	m := module{
		name: "size", root: variable{Type: "number", Input: `"8"`},
		first: apply(try, "@", "1"), child: variable{Type: "string", Default: `"a"`},
	}
	text, err := json.Marshal(m)
	require.NoError(t, err)
	assert.Contains(t, string(text), `"env":{}`)
	assert.Equal(t, map[string]string{
		"terraform.tfvars": `size = "8"` + "\n",
		"main.tf": `variable "size" { type = number }
module "child" {
  source = "./child"
  input  = try(var.size, 1)
}
output "result" { value = module.child.result }
`,
		"child/main.tf": `variable "input" {
  type    = string
  default = "a"
}
output "result" { value = var.input }
`,
	}, runnableOf(t, m).Files)

	m = module{name: "size", root: variable{Default: "1"}, fromEnvironment: true}
	assert.Equal(t, map[string]string{"TF_VAR_size": ""}, runnableOf(t, m).Env)
	assert.NotContains(t, runnableOf(t, m).Files, "terraform.tfvars")
}

// shapeOf blanks every name, word and number that the dice can draw, and the difference between true and false.
func shapeOf(r runnable) string {
	return strings.Join(strings.Fields(drawn.ReplaceAllString(fmt.Sprint(r), "_")), " ")
}

var drawn = regexp.MustCompile(`(\b|_)(` + strings.ReplaceAll(strings.Join([]string{
	stringValues, mapKeys, objectNames, digitNames, stringNames, numberNames, boolNames,
}, " "), " ", "|") + `|[\d.]*\d|true|false)\b`)

func TestHardQuestionsDifferInShapeAndCoverEveryPart(t *testing.T) {
	t.Parallel()
	shapes, answers := map[string]bool{}, map[string]int{}
	for _, turn := range play(t, Hard, 300, 1, expert) {
		shapes[shapeOf(runnableOf(t, turn.question))] = true
		answers[formatAnswer(turn.arrives)]++
	}
	t.Log(len(shapes), "shapes;", answers["blocked"], "blocked")
	assert.GreaterOrEqual(t, len(shapes), 120)
	assert.GreaterOrEqual(t, answers["blocked"], 15)
	for answer, count := range answers {
		assert.LessOrEqual(t, count, 90, "always saying %s scores over 30%%", answer)
	}
	all := strings.Join(slices.Collect(maps.Keys(shapes)), "\n")
	for _, part := range []string{
		"terraform.tfvars", "TF_VAR", "./child", "set(object(", " ? ", "==",
		"contains(", "merge(", "lookup(", "coalesce(", "can(", "try(",
	} {
		assert.GreaterOrEqual(t, strings.Count(all, part), 5, "few questions have %s", part)
	}
}

// A round would take a module that explain cannot work out for one that is blocked.
func TestEveryMisreadingHasASureResult(t *testing.T) {
	t.Parallel()
	for _, c := range drawDifferent(t, 300, Hard) {
		for _, b := range hard.beliefs {
			for _, misread := range b.misreadings {
				if believed := misread(c.question.(module)); believed != c.question {
					_, _, err := believed.follow()
					require.NoError(t, err, "%+v", believed)
				}
			}
		}
	}
}

// The answers here are written out, not computed, so they hold the misreadings to what each belief means.
func TestAWrongResultIsTracedToItsBelief(t *testing.T) {
	t.Parallel()
	using := func(constraint, input, form string, operands ...string) module {
		return module{name: "v", root: variable{Type: constraint, Input: input}, first: apply(form, operands...)}
	}
	exported := func(v variable) module { return module{name: "v", root: v, fromEnvironment: true} }
	wrapping := func(constraint, input, path string, child variable) module {
		return module{name: "v", root: variable{Type: constraint, Input: input}, path: path, child: child}
	}
	const unset = `object({ a = optional(number) })`
	covered := map[*belief]bool{}
	for _, c := range []struct {
		question             module
		right, wrong, belief string
	}{
		{using(`number`, `80`, conditional, `true`, `@`, `"a"`), `"80"`, `80`, "conditional-keeps-branch"},
		{using(`number`, `80`, conditional, `false`, `@`, `true`), `blocked`, `true`, "conditional-keeps-branch"},
		{using(`string`, `80`, comparison, `@`, `==`, `80`), `false`, `true`, "loose-equality"},
		{using(`list(string)`, `[80]`, contains, `@`, `80`), `false`, `true`, "loose-equality"},
		{using(`set(string)`, `[]`, comparison, `@`, `!=`, `[]`), `true`, `false`, "loose-equality"},
		{using(unset, `{}`, merge, `{ a = 2 }`, `@`), `{ a = null }`, `{ a = 2 }`, "what-merge-keeps"},
		{using(`any`, `{ a = { y = 2 } }`, merge, `{ a = { x = 1 } }`, `@`),
			`{ a = { y = 2 } }`, `{ a = { x = 1, y = 2 } }`, "what-merge-keeps"},
		{using(unset, `{}`, lookup, `@`, `a`, `2`), `null`, `2`, "what-falls-back"},
		{using(unset, `{}`, try, `@.a`, `2`), `null`, `2`, "what-falls-back"},
		{using(`string`, `""`, coalesce, `@`, `"a"`), `"a"`, `""`, "what-falls-back"},
		{using(`string`, `null`, coalesce, `@`, `""`), `blocked`, `null`, "what-falls-back"},
		{using(`number`, `-4`, can, `@ > 0`), `true`, `false`, "can-gives-condition"},
		{exported(variable{Type: `string`, Input: `1.10`}), `"1.10"`, `"1.1"`, "environment-like-var-file"},
		{exported(variable{Default: `true`, Input: `false`}), `"false"`, `false`, "environment-like-var-file"},
		{exported(variable{Type: `number`, Default: `3`}), `blocked`, `3`, "environment-like-var-file"},
		{wrapping(`string`, `80`, ``, variable{Type: `any`}), `"80"`, `80`, "wrapper-passes-through"},
		{wrapping(`object({})`, `{ a = 1 }`, ``, variable{Type: unset}),
			`{ a = null }`, `{ a = 1 }`, "wrapper-passes-through"},
		{wrapping(unset, `{}`, `.a`, variable{Type: `number`, Default: `3`}),
			`null`, `3`, "omitted-takes-child-default"},
	} {
		asked, err := c.question.solve()
		require.NoError(t, err)
		assert.Equal(t, c.right, formatAnswer(asked.arrives), "%+v", c)
		wrong, _ := readLiteral(c.wrong)
		behind := asked.beliefsBehind(wrong, hard.beliefs)
		require.Len(t, behind, 1, "%+v", c)
		assert.Equal(t, c.belief, behind[0].id)
		covered[behind[0]] = true
	}
	assert.Len(t, covered, len(hard.beliefs), "a belief has no row")
}
