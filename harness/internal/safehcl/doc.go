// Package safehcl parses HCL that someone else wrote, and prints and compares values.
//
// The parser and evaluator of hcl/v2 can exhaust the stack or run without end.
// This package therefore checks a file's size first, then its tokens, and
// evaluates nothing but literals.
package safehcl
