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
		address := strings.Replace(block.Kind+"."+block.Name, "locals.", "local.", 1)
		output, path := in.module.outputs[block], w.locate(strings.TrimSuffix(address, ".")).path
		for _, a := range argumentsIn(block) {
			if limit := r.evaluator.Exhausted(); limit != nil {
				w.unchecked(a.NameRange, limit)
				return
			}
			isOutput := output != nil && a.Name == "value"
			if isOutput && output.hasType {
				w.repeat(output.typeFindings)
				r.receiveArgument(w, output, a, in.scope, nil)
				continue
			}
			doubt := trace.Uncertain
			if isOutput || isAlwaysEvaluated(block) {
				doubt = 0
			}
			value := in.scope.Search(a, doubt)
			if isOutput || a.Name == "for_each" && value.Cty.Type().IsSetType() {
				w.convert(path, trace.Conversion{Value: value, To: trace.TargetOf(trace.Any)})
			}
			w.leftOver(path, r.evaluator)
		}
	}
}

// isAlwaysEvaluated reports whether a block is a resource with exactly one instance.
func isAlwaysEvaluated(b *config.Block) bool {
	isSet := func(name string) bool { return b.Arguments[name] != nil }
	return b.Kind == config.Resource && len(b.Inner) == 0 &&
		!slices.ContainsFunc([]string{"count", "for_each", "dynamic"}, isSet)
}
