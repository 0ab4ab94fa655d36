package trace

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Evaluator counts the work on one root module and all that it calls.
type Evaluator struct {
	ctx              context.Context
	read             FileReader
	steps, stepLimit int
	recursion        int
	refusal          error
	// outermost has the errors that no try can catch.
	outermost    attempt
	keyLosses    map[hcl.Range]KeyLoss
	decodedFiles map[decodedFile]*Value
}

// NewEvaluator gives an evaluator that stops following values when ctx ends.
func NewEvaluator(ctx context.Context, read FileReader) *Evaluator {
	return &Evaluator{ctx: ctx, read: read, keyLosses: map[hcl.Range]KeyLoss{}, decodedFiles: map[decodedFile]*Value{}}
}

// TakeKeyLosses gives those of every object read since the last call, in the order of their places.
func (e *Evaluator) TakeKeyLosses() []KeyLoss {
	defer clear(e.keyLosses)
	byPlace := func(a, b KeyLoss) int { // see [frame.place] for the End
		x, y := a.Where.End, b.Where.End
		return cmp.Or(config.Compare(a.Where, b.Where), x.Line-y.Line, x.Column-y.Column)
	}
	return slices.SortedFunc(maps.Values(e.keyLosses), byPlace)
}

// Constant evaluates an expression of a var file or a default, where the
// engine allows no reference and no function. Its error is a [*safehcl.Problem].
func (e *Evaluator) Constant(expr hcl.Expression, source []byte) (*Value, error) {
	f := frame{Evaluator: e, source: source}.apart()
	v, err := f.start(expr)
	if failures := f.attempt.failures; err == nil && len(failures) > 0 {
		return nil, safehcl.ProblemAt(failures[0].Where, failures[0].Error())
	}
	return v, err
}

// Scope is one instance of a module.
type Scope struct {
	evaluator *Evaluator
	dir       string
	locals    config.Arguments
	variable  func(name string) *Value
	// evaluated holds values by address, such as "local.name". It is nil for one that is being evaluated.
	evaluated map[string]*Value
	uncertain *Scope
}

// NewScope makes the scope of the module at dir, relative to the root module.
// variable is called at most once for a name, and gives nil if it is not declared.
func (e *Evaluator) NewScope(dir string, locals config.Arguments, variable func(name string) *Value) *Scope {
	return &Scope{evaluator: e, dir: dir, locals: locals, variable: variable, evaluated: map[string]*Value{}}
}

// Uncertain gives this scope with every variable marked [Uncertain]. It suits a
// call that may have no instance, of which the engine checks only what needs no variable.
func (s *Scope) Uncertain() *Scope {
	if s.uncertain == nil {
		s.uncertain = s.evaluator.NewScope(s.dir, s.locals, func(name string) *Value {
			if v := s.variableNamed(name); v != nil {
				return v.Marked(Uncertain)
			}
			return nil
		})
	}
	return s.uncertain
}

func (s *Scope) variableNamed(name string) *Value {
	return s.once("var."+name, func() *Value { return s.variable(name) })
}

// once evaluates an address the first time that it is asked for. It gives nil
// if the evaluation comes back to the same address.
func (s *Scope) once(address string, evaluate func() *Value) *Value {
	if _, started := s.evaluated[address]; !started {
		s.evaluated[address] = nil
		s.evaluated[address] = evaluate()
	}
	return s.evaluated[address]
}

// Evaluate evaluates an argument of a module call. Its error is a [*safehcl.Problem], for
// a literal that is malformed or past a limit. [Evaluator.TakeFailures] has the engine's errors.
func (s *Scope) Evaluate(argument *config.Argument, instance *Instance) (*Value, error) {
	f := s.outermostFrame(argument.Source)
	f.instance = instance
	return f.start(argument.Expr)
}

func (s *Scope) outermostFrame(source []byte) frame {
	return frame{Evaluator: s.evaluator, scope: s, source: source, attempt: &s.evaluator.outermost}
}

// frame is all that an expression can see. Without a scope it must be constant.
type frame struct {
	*Evaluator
	scope    *Scope
	instance *Instance
	source   []byte
	symbols  *symbol
	// where is the place of the expression, and marks are those of the values that led to it.
	where   hcl.Range
	marks   Marks
	attempt *attempt
	// decoding is set while jsondecode reads a document.
	decoding bool
}

// symbol is a name that a for expression binds, in a list that ends with the outermost.
type symbol struct {
	name  string
	value *Value
	outer *symbol
}

func (f frame) bind(name string, value *Value) frame {
	f.symbols = &symbol{name: name, value: value, outer: f.symbols}
	return f
}

func (f frame) start(expr hcl.Expression) (*Value, error) {
	f.stepLimit, f.refusal = f.steps+maxStepsPerExpression, nil
	v := f.eval(expr)
	return v, f.refusal
}

// refuse makes the whole evaluation end in an error, unless the fault is in a decoded document.
func (f frame) refuse(where hcl.Range, err error) *Value {
	if f.decoding {
		return Unchecked(where, message.ExplainNotDecoded.Err())
	}
	if _, placed := errors.AsType[*safehcl.Problem](err); !placed {
		err = safehcl.ProblemAt(where, err.Error())
	}
	f.refusal = cmp.Or(f.refusal, err)
	return Unknown(where)
}
