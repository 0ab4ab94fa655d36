package safehcl

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// Format writes a value on one line, as HCL that reads back as the same value.
// Characters that cannot be seen are spelt out.
func Format(v cty.Value) string {
	switch {
	case !v.IsKnown():
		return "(unknown)"
	case v.IsNull():
		return "null"
	case v.Type() == cty.String:
		return quote(v.AsString())
	case v.Type() == cty.Number:
		return formatNumber(v.AsBigFloat())
	case v.Type() == cty.Bool:
		return strconv.FormatBool(v.True())
	}
	var items []string
	for key, item := range v.Elements() {
		if hasKeys(v) {
			items = append(items, formatKey(key.AsString())+" = "+Format(item))
		} else {
			items = append(items, Format(item))
		}
	}
	switch {
	case !hasKeys(v):
		return "[" + strings.Join(items, ", ") + "]"
	case len(items) == 0:
		return "{}"
	default:
		return "{ " + strings.Join(items, ", ") + " }"
	}
}

func formatNumber(number *big.Float) string {
	// Text needs a hundred times as long for a whole number. Zero may have a sign.
	if whole, accuracy := number.Int64(); accuracy == big.Exact && whole != 0 {
		return strconv.FormatInt(whole, 10)
	}
	return number.Text('f', -1)
}

func quote(s string) string { return string(hclwrite.TokensForValue(cty.StringVal(s)).Bytes()) }

// formatKey quotes a key that is no name, or that would read as a keyword.
func formatKey(key string) string {
	if hclsyntax.ValidIdentifier(key) && !slices.Contains([]string{"for", "null", "true", "false"}, key) {
		return key
	}
	return quote(key)
}

// TypeName names the outermost layer of a type, such as "map" or "number".
func TypeName(t cty.Type) string {
	switch {
	case t.IsListType():
		return "list"
	case t.IsSetType():
		return "set"
	case t.IsMapType():
		return "map"
	case t.IsTupleType():
		return "tuple"
	case t.IsObjectType():
		return "object"
	case t == cty.DynamicPseudoType:
		return "any"
	default:
		return t.FriendlyName()
	}
}

// MemberPath is the path to a key of the map or object at path.
func MemberPath(path, key string) string {
	if hclsyntax.ValidIdentifier(key) {
		return path + "." + key
	}
	return path + "[" + quote(key) + "]"
}

// ElementPath is the path to a position of the sequence at path.
func ElementPath(path string, index int) string { return path + "[" + strconv.Itoa(index) + "]" }

func hasKeys(v cty.Value) bool { return v.Type().IsMapType() || v.Type().IsObjectType() }
