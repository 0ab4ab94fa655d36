package tip_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/tip"
)

func TestAnswersInTheWrongForm(t *testing.T) {
	for want, answers := range map[string][]string{
		message.TipHalfWidth.With("ｂｌｏｃｋｅｄ", "blocked"): {"ｂｌｏｃｋｅｄ"},
		message.TipHalfWidth.With("ｎｕｌｌ", "null"):       {"ｎｕｌｌ", "[ｎｕｌｌ]"},
		message.TipHalfWidth.With("７", "7"):             {"７", "{ id = ７ }"},
		message.TipHalfWidth.With("、", ","):             {"[9、10]", `["a"、"b"]`},
		message.TipWideInString.With("７", "7"):          {`"７"`, `{ a = ["７"] }`},
		message.TipWideSpace.String():                   {"[9,\u300010]"},
		message.TipBlockedWord.String(): {
			`"blocked"`, "Blocked", "BLOCKED", "'blocked'", "「blocked」", "blocekd", "<blocked>", "[blocked]", "error",
			"rejected", "拒否", "エラー", "エラーになる", "拒否されます", "失敗する",
		},
		message.TipDoubleQuotes.String():         {"'1.1'", "`a`", "“7”", "['a', 'b']"},
		message.TipCornerBrackets.String():       {"「7」", "「9、10」"},
		message.TipValueAlone.String():           {"7 (number)", "[1] (list)", "string"},
		message.TipUnclosedString.String():       {`"7`},
		message.TipSpelling.With("True", "true"): {"True", "[True, 1]"},
		message.TipSpelling.With("None", "null"): {"None", "{ cache = None }"},
		message.TipBareWord.With("red"):          {"red", "{ colour = red }"},
		message.TipLiteralsOnly.String():         {"toset([1])"},
		message.TipSequence.String():             {"9, 10", "(9, 10)", "{9, 10}"},
		message.TipMapping.String():              {"retries = 3", "retries: 3", `{ "a" => 1 }`},
	} {
		for _, answer := range answers {
			assert.Equal(t, want, tip.ForAnswer(answer, cty.DynamicPseudoType), answer)
		}
	}
}

func TestAnAnswerThatIsOnlyPartOfTheValue(t *testing.T) {
	object := cty.Object(map[string]cty.Type{"ids": cty.List(cty.Number)})
	mapping := message.TipWholeValue.With(message.TipMapping.String())
	sequence := message.TipWholeValue.With(message.TipSequence.String())
	assert.Equal(t, mapping, tip.ForAnswer("3", object))
	assert.Equal(t, mapping, tip.ForAnswer("[3]", cty.Map(cty.Number)))
	assert.Equal(t, mapping, tip.ForAnswer("[3]", cty.Set(object)))
	assert.Equal(t, sequence, tip.ForAnswer(`"[3]"`, cty.List(cty.Number)))
	assert.Equal(t, sequence, tip.ForAnswer("{ a = { ids = 3 } }", cty.Map(object)))
	for _, answer := range []string{"null", "blocked", "{}", "{ ids = null }", `{ ids = ["x"], other = 1 }`} {
		assert.Empty(t, tip.ForAnswer(answer, object), answer)
	}
}

func TestAWellFormedAnswerGetsNoTip(t *testing.T) {
	for _, answer := range []string{
		"", "todo", " blocked\n", "7", "-1.5", `"7"`, `"True"`, `"error"`, `"サーバー、「a」"`, "null", `{ "a": 1 }`,
		"[1, 2,]",
	} {
		assert.Empty(t, tip.ForAnswer(answer, cty.Number), answer)
	}
}
