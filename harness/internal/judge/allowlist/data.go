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
	limit := safehcl.YAMLLimit{MaxValues: maxYAMLValues, TooMany: message.TooManyYAMLValues}
	for decoder := yaml.NewDecoder(bytes.NewReader(src)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			parts := yamlError.FindStringSubmatch(err.Error())
			line, _ := strconv.Atoi(parts[1]) // the parser leaves out the first line's number
			return &safehcl.Problem{File: name, Line: max(line, 1), Reason: message.InvalidYAML.With(parts[2])}
		}
		if line, err := limit.Check(&document); err != nil {
			return &safehcl.Problem{File: name, Line: line, Reason: err.Error()}
		}
	}
}
