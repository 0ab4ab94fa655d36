package trace

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Host does for an [Evaluator] what needs the files or the report.
type Host interface {
	// ReadDataFile reads a path that is relative to the root module, for the module
	// at moduleDir. It also returns the name that a report uses for the file.
	ReadDataFile(path, moduleDir string) (name string, content []byte, err error)
	// ReadType reads the second argument of convert.
	ReadType(expr hclsyntax.Expression, source []byte) Target
	// Differ notes a feature that only some engines accept.
	Differ(where hcl.Range, feature string)
}

// NullGuard is the feature of an && or || that passes over an error or a null.
const NullGuard = "&&"

// Secrets holds the places of the arguments, variables and files whose values are
// [Hidden] although they are not sensitive themselves. A run that was given up may still use it.
type Secrets struct {
	places sync.Map
	// Grown is set by each new place.
	Grown atomic.Bool
}

// Add adds a place, and reports whether it is new.
func (s *Secrets) Add(where hcl.Range) bool {
	_, isOld := s.places.LoadOrStore(where, true)
	s.Grown.CompareAndSwap(false, !isOld)
	return !isOld
}

// Marks returns [Hidden] for a place that was added.
func (s *Secrets) Marks(where hcl.Range) Marks {
	if _, isSecret := s.places.Load(where); isSecret {
		return Hidden
	}
	return 0
}

// Evaluator counts the work on one root module and all that it calls.
type Evaluator struct {
	ctx              context.Context
	host             Host
	secrets          *Secrets
	steps, stepLimit int
	recursion        int
	refusal          error
	// outermost has the errors that no try can catch.
	outermost    attempt
	conversions  []Conversion
	keyLosses    []KeyLoss
	decodedFiles map[decodedFile]*Value
}

// NewEvaluator returns an evaluator that stops following values when ctx ends.
func NewEvaluator(ctx context.Context, host Host, secrets *Secrets) *Evaluator {
	return &Evaluator{ctx: ctx, host: host, secrets: secrets, decodedFiles: map[decodedFile]*Value{}}
}

// Leftovers are what happened on the way to a value, and may be no part of it.
type Leftovers struct {
	// Failures are the errors that no try catches.
	Failures    []*Failure
	Conversions []Conversion
	KeyLosses   []KeyLoss
}

// TakeLeftovers returns those since the last call. It leaves out the uncertain failures.
func (e *Evaluator) TakeLeftovers() Leftovers {
	taken := Leftovers{e.outermost.failures, e.conversions, e.keyLosses}
	e.outermost.failures, e.conversions, e.keyLosses = nil, nil, nil
	taken.Failures = slices.DeleteFunc(taken.Failures, func(f *Failure) bool { return f.Marks.Has(Uncertain) })
	return taken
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

// Uncertain returns this scope with every variable marked [Uncertain]. It suits a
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

// once evaluates an address the first time that it is asked for. It returns nil
// if the evaluation comes back to the same address.
func (s *Scope) once(address string, evaluate func() *Value) *Value {
	if _, started := s.evaluated[address]; !started {
		s.evaluated[address] = nil
		s.evaluated[address] = evaluate()
	}
	return s.evaluated[address]
}

// Evaluate evaluates an argument of a module call. Its error is a [*safehcl.Problem], for
// a literal that is malformed or past a limit. [Evaluator.TakeLeftovers] has the engine's errors.
func (s *Scope) Evaluate(argument *config.Argument, instance *Instance) (*Value, error) {
	f := s.frameFor(argument)
	f.instance = instance
	return f.start(argument.Expr)
}

// Search evaluates any other argument, or a local, for its conversions. Its errors are left to the engine.
func (s *Scope) Search(argument *config.Argument, marks Marks) *Value {
	defer func() { s.evaluator.outermost.failures = nil }()
	f := s.frameFor(argument).given(marks)
	f.anyName, f.stepLimit = true, f.steps+maxStepsPerExpression
	if s.locals[argument.Name] == argument {
		return f.named("local", argument.Name)
	}
	return f.whole(argument.Expr, "")
}

func (s *Scope) frameFor(argument *config.Argument) frame {
	e := s.evaluator
	f := frame{Evaluator: e, scope: s, source: argument.Source, attempt: &e.outermost}
	return f.given(e.secrets.Marks(argument.NameRange))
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
	// recorded collects the conversions in one argument or local.
	recorded *[]Conversion
	// anyName is set where a name that is not declared may yet be valid, such as a type.
	anyName bool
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
	v := f.whole(expr, "")
	return v, f.refusal
}

// whole evaluates all of an argument, or of the local with this address.
func (f frame) whole(expr hcl.Expression, local string) *Value {
	f.recorded = new([]Conversion)
	v := f.eval(expr)
	for _, conversion := range *f.recorded {
		conversion.Local, conversion.IsInner = local, conversion.Where != expr.Range()
		f.conversions = append(f.conversions, conversion)
	}
	return v.Marked(f.marks & Hidden)
}

func (f frame) differ(feature string) {
	if !f.marks.Has(Unused) {
		f.host.Differ(f.where, feature)
	}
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
