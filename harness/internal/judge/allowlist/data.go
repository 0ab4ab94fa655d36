package allowlist

import (
	"bytes"
	"errors"
	"io"
	"path"
	"regexp"
	"strconv"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// maxYAMLValues bounds the keys and values of a YAML file, with its aliases expanded.
const maxYAMLValues = 10_000

// addDataFiles checks an incident's YAML and var files, and lets them reach the engine.
func (c *checker) addDataFiles(snapshot kata.Snapshot) error {
	if !c.inIncident(c.Dir) {
		return nil
	}
	for _, inside := range snapshot.Files.Names() {
		name, content := path.Join(c.Dir, inside), snapshot.Files[inside]
		var err error
		switch {
		case kata.IsYAML(name):
			err = checkYAML(name, content)
		case kata.IsVarFile(name):
			_, err = safehcl.Parse(name, content, kata.MaxFileBytes)
		default:
			continue
		}
		if err != nil {
			return err
		}
		c.Files[name] = safehcl.WithoutBOM(content)
	}
	return nil
}

// yamlError takes the line out of the parser's error, which has no field for it.
var yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

func checkYAML(name string, src []byte) error {
	for i, line := range bytes.Split(src, []byte("\n")) {
		if !utf8.Valid(line) {
			return &safehcl.Problem{File: name, Line: i + 1, Reason: message.NotUTF8.String()}
		}
	}
	limits := yamlLimits{file: name}
	for decoder := yaml.NewDecoder(bytes.NewReader(src)); ; {
		var document yaml.Node // decoding into a Node expands no alias
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			parts := yamlError.FindStringSubmatch(err.Error())
			line, _ := strconv.Atoi(parts[1]) // the parser leaves out the first line's number
			return &safehcl.Problem{File: name, Line: max(line, 1), Reason: message.InvalidYAML.With(parts[2])}
		}
		if problem := limits.check(&document, -1); problem != nil {
			return problem
		}
	}
}

type yamlLimits struct {
	file   string
	values int
}

// check counts a node and all below it. depth is the number of collections around it.
func (l *yamlLimits) check(node *yaml.Node, depth int) *safehcl.Problem {
	if node.Kind == yaml.AliasNode {
		problem := l.check(node.Alias, depth)
		if problem != nil {
			problem.Line = node.Line
		}
		return problem
	}
	if l.values++; l.values > maxYAMLValues {
		return &safehcl.Problem{File: l.file, Line: node.Line, Reason: message.TooManyYAMLValues.With(strconv.Itoa(maxYAMLValues))}
	}
	if depth >= safehcl.MaxNesting && node.Kind != yaml.ScalarNode {
		return &safehcl.Problem{File: l.file, Line: node.Line, Reason: message.NestedTooDeep.With(strconv.Itoa(safehcl.MaxNesting))}
	}
	for _, child := range node.Content {
		if problem := l.check(child, depth+1); problem != nil {
			return problem
		}
	}
	return nil
}
