package explain

import (
	"slices"
	"strings"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/explain/trace"
)

// argumentsIn returns the arguments of a block and of the blocks inside it.
func argumentsIn(b *config.Block) []*config.Argument {
	arguments := b.Arguments.InOrder()
	for _, inner := range b.Inner {
		arguments = append(arguments, argumentsIn(inner)...)
	}
	return arguments
}

// checkOthers checks the typed outputs of an instance, and the conversions outside its module calls.
func (r *run) checkOthers(in instance) {
	for _, block := range in.module.others {
		w := &walk{report: r.report, call: strings.TrimSuffix(in.addressPrefix, "."), receiver: block.Header}
		if limit := r.evaluator.Exhausted(); limit != nil {
			w.unchecked(limit)
			return
		}
		var doubt trace.Marks
		if !isAlwaysEvaluated(block) {
			doubt = trace.Uncertain
		}
		output := in.module.outputs[block]
		for _, a := range argumentsIn(block) {
			switch isOutput := output != nil && a.Name == "value"; {
			case isOutput && output.hasType:
				w.repeat(output.typeFindings)
				r.receiveArgument(w, output, a, in.scope, nil)
			case isOutput:
				value, path := in.scope.Search(a, 0), w.locate(output.name).path
				w.convert(path, trace.Conversion{Value: value, To: output.target})
				w.leftOver(path, r.evaluator)
			default:
				in.scope.Search(a, doubt)
				w.leftOver(w.locate(strings.Trim(block.Kind+"."+block.Name, ".")).path, r.evaluator)
			}
		}
	}
}

// isAlwaysEvaluated reports whether the engine is sure to evaluate every argument of a block.
func isAlwaysEvaluated(b *config.Block) bool {
	mayRepeat := func(name string) bool { return b.Arguments[name] != nil }
	return b.Kind == config.Resource && len(b.Inner) == 0 &&
		!slices.ContainsFunc([]string{"count", "for_each", "dynamic", "lifecycle"}, mayRepeat)
}
