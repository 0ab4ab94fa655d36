package message

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// parseModule reads every Go file of the module, whatever its build tags.
func parseModule(t *testing.T, positions *token.FileSet) (files []*ast.File) {
	require.NoError(t,
		filepath.WalkDir(filepath.FromSlash("../../.."), func(path string, entry fs.DirEntry, err error) error {
			switch name := filepath.Base(path); {
			case err != nil:
				return err
			case entry.IsDir() && (name == "vendor" || name != ".." && name[0] == '.'):
				return fs.SkipDir
			case strings.HasSuffix(name, ".go") && name[0] != '.':
				file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
				files = append(files, file)
				return err
			}
			return nil
		}),
	)
	return files
}

var blank = regexp.MustCompile(`\{(\d)\}`)

// countBlanks gives the highest blank of each message that the files declare.
func countBlanks(files []*ast.File) map[string]int {
	blanks := map[string]int{}
	for _, file := range files {
		if file.Name.Name != "message" {
			continue
		}
		for node := range ast.Preorder(file) {
			declaration, ok := node.(*ast.ValueSpec)
			if !ok || len(declaration.Values) != 1 {
				continue
			}
			name := declaration.Names[0].Name
			for inner := range ast.Preorder(declaration.Values[0]) {
				if literal, ok := inner.(*ast.BasicLit); ok {
					highest := blanks[name]
					for _, found := range blank.FindAllStringSubmatch(literal.Value, -1) {
						number, _ := strconv.Atoi(found[1])
						highest = max(highest, number)
					}
					blanks[name] = highest
				}
			}
		}
	}
	return blanks
}

// use is a message with the number of values that a call gives it.
type use struct {
	at      token.Pos
	message string
	values  int
}

// usesIn finds the calls of With, Err and String in a declaration. It follows a message
// through a local variable or table, but not into another function.
func usesIn(declaration ast.Decl) (uses []use) {
	held := map[string][]string{}
	var messagesIn func(ast.Expr) []string
	messagesIn = func(expr ast.Expr) (names []string) {
		switch expr := expr.(type) {
		case *ast.SelectorExpr:
			if from, ok := expr.X.(*ast.Ident); ok && from.Name == "message" {
				return []string{expr.Sel.Name}
			}
		case *ast.Ident:
			return held[expr.Name]
		case *ast.IndexExpr:
			return messagesIn(expr.X)
		case *ast.KeyValueExpr:
			return messagesIn(expr.Value)
		case *ast.CompositeLit:
			for _, element := range expr.Elts {
				names = append(names, messagesIn(element)...)
			}
		}
		return names
	}
	for node := range ast.Preorder(declaration) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			for i, value := range node.Rhs {
				if variable, ok := node.Lhs[i].(*ast.Ident); ok && node.Tok == token.DEFINE {
					held[variable.Name] = messagesIn(value)
				} else if ok {
					held[variable.Name] = append(held[variable.Name], messagesIn(value)...)
				}
			}
		case *ast.CallExpr:
			method, ok := node.Fun.(*ast.SelectorExpr)
			if ok && !node.Ellipsis.IsValid() &&
				(method.Sel.Name == "With" || method.Sel.Name == "Err" || method.Sel.Name == "String") {
				for _, name := range messagesIn(method.X) {
					uses = append(uses, use{node.Pos(), name, len(node.Args)})
				}
			}
		}
	}
	return uses
}

func TestEveryUseFillsItsBlanks(t *testing.T) {
	positions := token.NewFileSet()
	files := parseModule(t, positions)
	blanks := countBlanks(files)
	checked := 0
	for _, file := range files {
		for _, declaration := range file.Decls {
			for _, use := range usesIn(declaration) {
				checked++
				if require.Contains(t, blanks, use.message); blanks[use.message] != use.values {
					t.Errorf(
						"%s: %s has %d blanks, but is given %d values",
						positions.Position(use.at),
						use.message,
						blanks[use.message],
						use.values,
					)
				}
			}
		}
	}
	assert.Greater(t, checked, len(catalogue)/2, "the uses were not found")
}
