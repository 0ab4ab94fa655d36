package drill

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/explain"
)

// A hard question is put back if it is wider than a terminal, or if its answer is a chore to type.
const widestModule, longestResult = 80, 44

// module is the hard question: what is the output "result"? The value passes
// root, first, child and last, in this order. Each but root may be empty.
type module struct {
	name string
	// root is the root module's variable. Its Input is the text of a TF_VAR_, if fromEnvironment is set.
	root            variable
	fromEnvironment bool
	// path leads to the part of the variable that is used, such as .size or [0].
	path        string
	first, last expression
	child       variable
}

// expression is a form such as "try($1, $2)" with its operands, in which @
// stands for the value of the stage before. The empty one passes that value on.
type expression struct {
	form     string
	operands [3]string
}

func (e expression) on(reference string) string {
	operands := strings.NewReplacer("$1", e.operands[0], "$2", e.operands[1], "$3", e.operands[2])
	return strings.ReplaceAll(operands.Replace(cmp.Or(e.form, "@")), "@", reference)
}

// A misreading is how a believer departs from the engines in a hard question.
// It gives the module that really does what the believer thinks this one does.
type misreading func(module) module

// readAs is the misreading of one form as another, with the same operands.
func readAs(written, read string) misreading {
	return func(m module) module {
		for _, e := range []*expression{&m.first, &m.last} {
			if e.form == written {
				e.form = read
			}
		}
		return m
	}
}

// stage is one block of a module, with the trial that gives its value.
type stage struct {
	// header is indented if the block is in the child.
	header    string
	arguments []string
	trial     explain.Trial
}

func declaring(header string, v variable) stage {
	s := stage{header: header, trial: v.trial()}
	for _, row := range v.settings() {
		s.arguments = append(s.arguments, row[0]+" = "+row[1])
	}
	return s
}

func computing(header, name, source string) stage {
	trial := explain.Trial{Value: strings.ReplaceAll(source, "local.", "var.")} // a trial knows only variables
	return stage{header, []string{name + " = " + source}, trial}
}

const resultHeader, callHeader = `output "result"`, `module "child"`

func (m module) hasChild() bool { return m.child.Type != "" }

func (m module) stages() []stage {
	root := declaring(fmt.Sprintf("variable %q", m.name), m.root)
	root.trial.AsText = m.fromEnvironment
	first := m.first.on("var." + m.name + m.path)
	switch {
	case m.hasChild():
		m.child.Input = "var.input"
		return []stage{
			root, computing(callHeader, "input", first),
			declaring(`  variable "input"`, m.child), computing("  "+resultHeader, "value", m.last.on("var.input")),
		}
	case m.last.form != "":
		last := m.last.on("local.middle")
		return []stage{root, computing("locals", "middle", first), computing(resultHeader, "value", last)}
	}
	return []stage{root, computing(resultHeader, "value", first)}
}

// blocks are the stages, and the output that hands on the child's result.
func (m module) blocks() []stage {
	if m.hasChild() {
		return append(m.stages(), computing(resultHeader, "value", "module.child.result"))
	}
	return m.stages()
}

// follow gives the value of each stage, up to one that is blocked, and the findings of the last of them.
func (m module) follow() (values []cty.Value, findings []explain.Finding, err error) {
	var value cty.Value
	for i, s := range m.stages() {
		if i > 0 {
			s.trial.Variables = map[string]cty.Value{m.name: value, "input": value, "middle": value}
		}
		value, findings, err = evaluate(s.trial)
		values = append(values, value)
		if isBlocked(value) {
			break
		}
	}
	return values, findings, err
}

// result leaves an error to [module.solve].
func (m module) result() cty.Value {
	values, _, _ := m.follow()
	return values[len(values)-1]
}

func (m module) solve() (*card, error) {
	values, findings, err := m.follow()
	c := &card{want: cty.DynamicPseudoType, arrives: values[len(values)-1], stages: values, findings: findings}
	c.given, _ = readLiteral(m.root.Input)
	c.expectedBy = func(b *belief) (expected []cty.Value) {
		for _, misread := range b.misreadings {
			if believed := misread(m); believed != m {
				expected = append(expected, believed.result())
			}
		}
		return expected
	}
	isWide := func(line string) bool { return len(line) > widestModule }
	lines := strings.Split(console.Table(m.rows()), "\n")
	c.tooLong = slices.ContainsFunc(lines, isWide) || len(formatAnswer(c.arrives)) > longestResult
	return c, err
}

// rows show the blocks without their braces, in the order in which the value passes them.
func (m module) rows() [][]string {
	rows := [][]string{{"terraform.tfvars", m.name + " = " + m.root.Input}}
	if m.fromEnvironment {
		text := m.root.Input
		if strings.ContainsAny(text, "[{") {
			text = "'" + text + "'"
		}
		rows[0] = []string{"export", "TF_VAR_" + m.name + "=" + text}
	}
	for _, s := range m.blocks() {
		rows = append(rows, []string{s.header, strings.Join(s.arguments, "\n")})
	}
	return rows
}

// MarshalJSON gives the files and the environment with which anyone can run the module.
func (m module) MarshalJSON() ([]byte, error) {
	files, env := map[string]string{}, map[string]string{}
	if m.fromEnvironment {
		env["TF_VAR_"+m.name] = m.root.Input
	} else {
		files["terraform.tfvars"] = m.name + " = " + m.root.Input + "\n"
	}
	for _, s := range m.blocks() {
		name, body := "main.tf", strings.Join(s.arguments, "\n")
		if strings.HasPrefix(s.header, " ") {
			name = "child/main.tf"
		}
		if s.header == callHeader {
			body = "source = \"./child\"\n" + body
		}
		layout := "%s { %s }\n"
		if strings.Contains(body, "\n") {
			layout = "%s {\n%s\n}\n"
		}
		files[name] += string(hclwrite.Format(fmt.Appendf(nil, layout, s.header, body)))
	}
	return json.Marshal(struct {
		Files map[string]string `json:"files"`
		Env   map[string]string `json:"env"`
	}{files, env})
}
