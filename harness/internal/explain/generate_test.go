package explain_test

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"tfkata/harness/internal/explain"
)

// shape is a generated type.
type shape struct {
	kind       string
	parts      []shape
	attributes []attribute // one for each part of an object
}

type attribute struct {
	name     string
	optional bool
	fallback string
}

var (
	keys = []string{"a", "b", "c", "d"}
	// fitting holds, for each primitive type, values that it takes as they are or converts.
	fitting = map[string][]string{
		"string": {`"x"`, `"y"`, `""`, `"é"`, `"2"`, `2`, `2.40`, `-0.5`, `1e3`, `true`},
		"number": {`2`, `0`, `-7`, `12`, `2.40`, `"2"`, `"012"`, `"1e3"`, `"-0.50"`},
		"bool":   {`true`, `false`, `"true"`, `"false"`, `"0"`},
	}
	primitives = []string{"string", "number", "bool"}
	misfits    = []string{`"word"`, `" 3"`, `"0x10"`, `"True"`, `3`, `false`, `[]`, `{}`, `[3]`, `{ a = 3 }`}
)

// chance is true about once in n times. rapid's integers favour small values, so it is drawn from bits.
func chance(t *rapid.T, n int) bool { return pick(t, n) == n-1 }

func pick(t *rapid.T, n int) int {
	drawn := 0
	for range 8 {
		if drawn *= 2; rapid.Bool().Draw(t, "bit") {
			drawn++
		}
	}
	return drawn % n
}

func oneOf(t *rapid.T, choices []string) string { return choices[pick(t, len(choices))] }

func drawShape(t *rapid.T, depth int, withAny bool) shape {
	if depth == 0 || chance(t, 5) {
		if withAny && chance(t, 5) {
			return shape{kind: "any"}
		}
		return shape{kind: oneOf(t, primitives)}
	}
	s := shape{kind: oneOf(t, []string{"list", "set", "map", "tuple", "object", "object"})}
	count := 1
	if s.kind == "tuple" || s.kind == "object" {
		count += pick(t, 3)
	}
	for _, name := range keys[:count] {
		part := drawShape(t, depth-1, withAny)
		a := attribute{name: name, optional: s.kind == "object" && !chance(t, 3)}
		if a.optional && !part.has(isAny) && chance(t, 2) {
			a.fallback = drawValue(t, part, false)
		}
		s.parts, s.attributes = append(s.parts, part), append(s.attributes, a)
	}
	return s
}

func isAny(s shape) bool { return s.kind == "any" }

// has reports whether the type, or one inside it, passes the test.
func (s shape) has(test func(shape) bool) bool {
	return test(s) || slices.ContainsFunc(s.parts, func(part shape) bool { return part.has(test) })
}

func (s shape) String() string {
	var parts []string
	for i, part := range s.parts {
		text, a := part.String(), s.attributes[i]
		if a.optional {
			text = "optional(" + strings.TrimSuffix(text+", "+a.fallback, ", ") + ")"
		}
		if s.kind == "object" {
			text = a.name + " = " + text
		}
		parts = append(parts, text)
	}
	switch inner := strings.Join(parts, ", "); s.kind {
	case "object":
		return "object({ " + inner + " })"
	case "tuple":
		return "tuple([" + inner + "])"
	case "list", "set", "map":
		return s.kind + "(" + inner + ")"
	default:
		return s.kind
	}
}

// drawValue returns a value that fits the type, or with faulty one that may not.
func drawValue(t *rapid.T, s shape, faulty bool) string {
	switch {
	case chance(t, 14):
		return "null"
	case faulty && chance(t, 8):
		return oneOf(t, misfits)
	case s.kind == "any":
		return drawValue(t, drawShape(t, pick(t, 3), false), false)
	case len(s.parts) == 0:
		return oneOf(t, fitting[s.kind])
	}
	parts := s.parts
	if s.kind != "object" && s.kind != "tuple" {
		parts = slices.Repeat(parts, pick(t, 4))
	}
	var items []string
	for i, part := range parts {
		if s.kind == "object" && s.attributes[i].optional && chance(t, 2) || faulty && chance(t, 12) {
			continue
		}
		item := drawValue(t, part, faulty)
		if s.kind == "object" || s.kind == "map" {
			item = keys[i] + " = " + item
		}
		items = append(items, item)
	}
	if s.kind == "object" && chance(t, 4) {
		items = append(items, "extra = "+oneOf(t, misfits))
	}
	if s.kind == "object" || s.kind == "map" {
		return "{ " + strings.Join(items, ", ") + " }"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// trial is one generated variable with its value.
type trial struct {
	explain.Trial
	shape shape
}

var trials = rapid.Custom(func(t *rapid.T) trial {
	s := drawShape(t, 2+pick(t, 3), true)
	q := explain.Trial{Type: s.String(), Value: drawValue(t, s, chance(t, 2)), NotNullable: chance(t, 3)}
	if !s.has(isAny) && chance(t, 3) {
		if fallback := drawValue(t, s, false); fallback != "null" {
			q.Default = fallback
		}
	}
	return trial{q, s}
})

func declaration(name string, q explain.Trial) string {
	fallback := ""
	if q.Default != "" {
		fallback = "default = " + q.Default
	}
	return fmt.Sprintf("variable %q {\ntype = %s\nnullable = %t\n%s\n}\n", name, q.Type, !q.NotNullable, fallback)
}
