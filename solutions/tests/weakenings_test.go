//go:build verify

package tests

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// source is the text of a solution's file.
type source []byte

// edit replaces one stretch of it.
type edit struct {
	what        string
	where       hcl.Range
	replacement string
}

func (s source) text(expr hcl.Expression) string { return string(expr.Range().SliceBytes(s)) }

// edited gives the text of whole after an edit inside it.
func (s source) edited(whole hcl.Expression, e edit) string {
	before, after := s[whole.Range().Start.Byte:e.where.Start.Byte], s[e.where.End.Byte:whole.Range().End.Byte]
	return string(before) + e.replacement + string(after)
}

// constructor takes a type apart: "list" and its argument, or "string" and nothing.
func constructor(typ hcl.Expression) (string, []hclsyntax.Expression) {
	if call, ok := typ.(*hclsyntax.FunctionCallExpr); ok {
		return call.Name, call.Args
	}
	return hcl.ExprAsKeyword(typ), nil
}

func elements(tuple hcl.Expression) []hcl.Expression {
	items, _ := hcl.ExprList(tuple)
	return items
}

func members(object hcl.Expression) []hcl.KeyValuePair {
	items, _ := hcl.ExprMap(object)
	return items
}

func (s source) weakenType(path string, typ hcl.Expression) []edit {
	var edits []edit
	become := func(others ...string) {
		for _, other := range others {
			short, _, _ := strings.Cut(other, "(")
			if len(other) < 12 {
				short = other
			}
			edits = append(edits, edit{path + " as " + short, typ.Range(), other})
		}
	}
	become("any")
	switch name, args := constructor(typ); name {
	case "string":
		become("number")
	case "number", "bool":
		become("string")
	case "list", "set":
		become(map[string]string{"list": "set", "set": "list"}[name] + "(" + s.text(args[0]) + ")")
		edits = append(edits, s.weakenType(path+"[*]", args[0])...)
	case "map":
		become("object({ key = optional(" + s.text(args[0]) + ") })")
		edits = append(edits, s.weakenType(path+"[*]", args[0])...)
	case "tuple":
		become("list(any)", "list(string)")
		for i, element := range elements(args[0]) {
			edits = append(edits, s.weakenType(fmt.Sprintf("%s[%d]", path, i), element)...)
		}
	case "object":
		become("map(any)", "map(string)")
		for _, member := range members(args[0]) {
			edits = append(edits, s.weakenAttribute(path+"."+hcl.ExprAsKeyword(member.Key), member)...)
		}
	}
	return edits
}

func (s source) weakenAttribute(path string, member hcl.KeyValuePair) []edit {
	where := member.Value.Range()
	edits := []edit{{path + " removed", hcl.RangeBetween(member.Key.Range(), where), ""}}
	name, args := constructor(member.Value)
	if name != "optional" {
		edits = append(edits, edit{path + " made optional", where, "optional(" + s.text(member.Value) + ")"})
		return append(edits, s.weakenType(path, member.Value)...)
	}
	typ := s.text(args[0])
	edits = append(edits, edit{path + " made required", where, typ})
	if len(args) == 1 {
		edits = append(edits, edit{path + " default added", where, "optional(" + typ + ", " + s.sample(args[0]) + ")"})
	} else {
		edits = append(edits,
			edit{path + " default removed", where, "optional(" + typ + ")"},
			edit{path + " default changed", args[1].Range(), s.otherValue(args[1], args[0])})
	}
	return append(edits, s.weakenType(path, args[0])...)
}

// sample is a value of a type, which no solution has as a default.
func (s source) sample(typ hcl.Expression) string {
	var parts []string
	switch name, args := constructor(typ); name {
	case "optional":
		return s.sample(args[0])
	case "bool":
		return "true"
	case "list", "set":
		return "[" + s.sample(args[0]) + "]"
	case "map":
		return "{ key = " + s.sample(args[0]) + " }"
	case "tuple":
		for _, element := range elements(args[0]) {
			parts = append(parts, s.sample(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case "object":
		for _, member := range members(args[0]) {
			parts = append(parts, s.text(member.Key)+" = "+s.sample(member.Value))
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	default:
		return "4242"
	}
}

// otherValue differs from a default, and still fits the type, which may be nil.
func (s source) otherValue(value, typ hcl.Expression) string {
	switch text := s.text(value); {
	case text == "true":
		return "false"
	case typ != nil:
		return s.sample(typ)
	case strings.HasPrefix(text, "["):
		return "[4242]"
	default:
		return "{ key = 4242 }"
	}
}

// weakenCondition moves each bound by one, and beyond that changes each word
// and drops each half of an &&.
func (s source) weakenCondition(condition hclsyntax.Expression) []edit {
	var edits []edit
	replace := func(expr hcl.Expression, replacement string) {
		edits = append(edits, edit{" " + s.text(expr) + " as " + replacement, expr.Range(), replacement})
	}
	_ = hclsyntax.VisitAll(condition, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.LiteralValueExpr:
			switch node.Val.Type() {
			case cty.Number:
				bound, _ := node.Val.AsBigFloat().Int64()
				replace(node, fmt.Sprint(bound-1))
				replace(node, fmt.Sprint(bound+1))
			case cty.String:
				replace(node, "")
			case cty.Bool:
				replace(node, fmt.Sprint(node.Val.False()))
			}
		case *hclsyntax.BinaryOpExpr:
			if node.Op == hclsyntax.OpLogicalAnd {
				replace(node.LHS, "true")
				replace(node.RHS, "true")
			}
		case *hclsyntax.FunctionCallExpr:
			if node.Name == "alltrue" {
				edits = append(edits, edit{" alltrue as anytrue", node.NameRange, "anytrue"})
			}
		}
		return nil
	})
	return edits
}
