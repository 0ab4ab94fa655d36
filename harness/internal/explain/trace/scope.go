package trace

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/explain/constraint"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// The limits. A step is one expression evaluated, or one value copied or converted.
const (
	maxStepsPerExpression = 200_000
	maxSteps              = 1_000_000
	maxRecursion          = 10_000
)

// Expression is an expression with the content of its file.
type Expression struct {
	Expr   hcl.Expression
	Source []byte
}

// Evaluator counts the work on one root module and all that it calls.
type Evaluator struct {
	ctx              context.Context
	read             FileReader
	steps, stepLimit int
	recursion        int
	refusal          error
	keyLosses        map[hcl.Range]KeyLoss
	decodedFiles     map[decodedFile]*Value
}

// NewEvaluator gives an evaluator that stops following values when ctx ends.
// read may be nil if only [Evaluator.Constant] is used.
func NewEvaluator(ctx context.Context, read FileReader) *Evaluator {
	return &Evaluator{ctx: ctx, read: read, keyLosses: map[hcl.Range]KeyLoss{}, decodedFiles: map[decodedFile]*Value{}}
}

// Spend counts work that is done outside this package.
func (e *Evaluator) Spend(steps int) { e.steps += steps }

// Exhausted gives an error once the steps for the whole root module are used up.
// From then on only literals are evaluated.
func (e *Evaluator) Exhausted() error {
	if e.steps > maxSteps || e.ctx.Err() != nil {
		return message.ExplainTooManySteps.Err(strconv.Itoa(maxSteps))
	}
	return nil
}

// afford spends steps on the current expression, and gives an error if that passes a limit.
func (e *Evaluator) afford(steps int) error {
	if e.steps+steps > e.stepLimit {
		return message.ExplainTooManySteps.Err(strconv.Itoa(maxStepsPerExpression))
	}
	e.steps += steps
	return e.Exhausted()
}

// TakeKeyLosses gives those of every object read since the last call, in the order of their places.
func (e *Evaluator) TakeKeyLosses() []KeyLoss {
	losses := slices.SortedFunc(maps.Values(e.keyLosses), func(a, b KeyLoss) int { return ComparePlaces(a.Where, b.Where) })
	clear(e.keyLosses)
	return losses
}

// ComparePlaces orders ranges by file, and then by their start.
func ComparePlaces(a, b hcl.Range) int {
	return cmp.Or(cmp.Compare(a.Filename, b.Filename), cmp.Compare(a.Start.Line, b.Start.Line), cmp.Compare(a.Start.Column, b.Start.Column))
}

// Constant evaluates an expression of a var file or a default, where the
// engine allows no reference and no function. Its error is a [*safehcl.Problem].
func (e *Evaluator) Constant(expr Expression) (*Value, error) {
	v, err := frame{Evaluator: e}.start(expr)
	if err != nil || !v.fails {
		return v, err
	}
	v = v.firstFailure()
	return nil, safehcl.ProblemAt(v.Where, v.Problem.Error())
}

// Scope is one instance of a module.
type Scope struct {
	evaluator *Evaluator
	dir       string
	locals    map[string]Expression
	variable  func(name string) *Value
	// evaluated holds values by address, such as "local.name". It is nil for one that is being evaluated.
	evaluated map[string]*Value
	uncertain *Scope
}

// NewScope makes the scope of the module at dir, relative to the root module.
// variable is called at most once for a name, and gives nil if it is not declared.
func (e *Evaluator) NewScope(dir string, locals map[string]Expression, variable func(name string) *Value) *Scope {
	return &Scope{evaluator: e, dir: dir, locals: locals, variable: variable, evaluated: map[string]*Value{}}
}

// Uncertain gives this scope with every variable marked [Uncertain]. It suits a
// call that may have no instance, of which the engine checks only what needs no variable.
func (s *Scope) Uncertain() *Scope {
	if s.uncertain == nil {
		s.uncertain = s.evaluator.NewScope(s.dir, s.locals, func(name string) *Value {
			if v := s.once("var."+name, func() *Value { return s.variable(name) }); v != nil {
				return v.Marked(Uncertain)
			}
			return nil
		})
	}
	return s.uncertain
}

// once evaluates an address the first time that it is asked for. It gives nil
// if the evaluation comes back to the same address.
func (s *Scope) once(address string, evaluate func() *Value) *Value {
	if v, started := s.evaluated[address]; started {
		return v
	}
	s.evaluated[address] = nil
	v := evaluate()
	s.evaluated[address] = v
	return v
}

// Evaluate evaluates an argument of a module call. Its error is a
// [*safehcl.Problem], for a literal that is malformed or past a limit.
func (s *Scope) Evaluate(expr Expression, instance *Instance) (*Value, error) {
	return frame{Evaluator: s.evaluator, scope: s, instance: instance}.start(expr)
}

// frame is all that an expression can see. Without a scope it must be constant.
type frame struct {
	*Evaluator
	scope    *Scope
	instance *Instance
	source   []byte
	symbols  *symbol
	// decoding is set while jsondecode reads a document.
	decoding bool
	// mayFail belongs to the argument of try that is being evaluated, if any. It is set
	// when an expression in it is unknown or fails, even one that the result does not keep.
	mayFail *bool
}

// aside gives the frame for an expression whose errors the engine never sees.
func (f frame) aside() frame {
	f.mayFail = nil
	return f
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

func (f frame) start(expr Expression) (*Value, error) {
	f.stepLimit, f.refusal, f.source = f.steps+maxStepsPerExpression, nil, expr.Source
	v := f.eval(expr.Expr)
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

// tooLarge gives an error for a value that is not safe to walk.
func (v *Value) tooLarge() error {
	switch {
	case v.size > constraint.MaxValues:
		return message.ExplainTooManyValues.Err(strconv.Itoa(constraint.MaxValues))
	case v.depth > safehcl.MaxNesting:
		return message.NestedTooDeep.Err(strconv.Itoa(safehcl.MaxNesting))
	}
	return nil
}
