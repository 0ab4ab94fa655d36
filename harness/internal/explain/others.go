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
func (r *run) checkOthers(in *instance) {
	for _, block := range in.module.others {
		w := &walk{report: r.report, call: strings.TrimSuffix(in.addressPrefix, "."), receiver: block.Header}
		var doubt trace.Marks
		if !isAlwaysEvaluated(block) {
			doubt = trace.Uncertain
		}
		output := in.module.outputs[block]
		for _, a := range argumentsIn(block) {
			if limit := r.evaluator.Exhausted(); limit != nil {
				w.unchecked(a.NameRange, limit)
				return
			}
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
				address := strings.Replace(block.Kind+"."+block.Name, "locals.", "local.", 1)
				w.leftOver(w.locate(strings.Trim(address, ".")).path, r.evaluator)
			}
		}
	}
}

// isAlwaysEvaluated reports whether a block is a resource with exactly one instance.
func isAlwaysEvaluated(b *config.Block) bool {
	isSet := func(name string) bool { return b.Arguments[name] != nil }
	return b.Kind == config.Resource && len(b.Inner) == 0 &&
		!slices.ContainsFunc([]string{"count", "for_each", "dynamic", "lifecycle"}, isSet)
}
