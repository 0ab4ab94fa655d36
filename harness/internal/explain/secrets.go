package explain

import (
	"errors"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/safehcl"
)

// Marks hide a secret from its sensitive variable onwards. This file hides it on its way there.
// It follows references and evaluates nothing, so no limit and no unknown function can stop it.

var callsSensitive = regexp.MustCompile(`\bsensitive\s*\(`)

// findSecrets conceals what a module, and those that it calls, pass to a sensitive variable,
// to a sensitive output, to sensitive(), or to a module that does not load.
func (r *run) findSecrets(in *instance, seen map[*module]bool) {
	if in.module == nil || seen[in.module] {
		return
	}
	seen[in.module] = true
	for _, block := range slices.Concat(in.module.calls, in.module.others) {
		var callee instance
		var err error
		if block.Kind == config.Call {
			callee, err = r.resolve(in, block)
			r.findSecrets(&callee, seen)
		}
		_, isBroken := errors.AsType[*safehcl.Problem](err)
		for _, a := range argumentsIn(block) {
			isSecret := r.isSecret(callee.module.meantBy(a.Name)) || r.isSecret(in.module.outputs[block])
			if isSecret || isBroken || callsSensitive.Match(a.Expr.Range().SliceBytes(a.Source)) {
				r.conceal(in, block, a)
			}
		}
	}
}

func (r *run) isSecret(v *variable) bool {
	return v != nil && (v.marks | r.secrets.Marks(v.where)).Has(trace.Hidden)
}

// conceal hides an argument of a block, and the whole of everything that it refers to.
func (r *run) conceal(in *instance, block *config.Block, a *config.Argument) {
	if a == nil || !r.secrets.Add(a.NameRange) {
		return
	}
	declared := &in.module.declared
	for _, reference := range a.Expr.Variables() {
		root, name, rest := namesIn(reference)
		kind := config.Resource
		if (root == "data" || root == "ephemeral") && len(rest) > 0 {
			kind, root, name, rest = root, name, rest[0], rest[1:]
		}
		if root == "each" {
			r.conceal(in, block, block.Arguments["for_each"])
		} else if v := in.module.variables[name]; root == "var" && v != nil {
			r.secrets.Add(v.where)
		} else if local := declared.Find(config.Local, name); root == "local" && local != nil {
			r.conceal(in, local, local.Arguments["value"])
		} else if call := declared.Find(config.Call, name); root == "module" && call != nil {
			r.concealOutputs(in, call, rest)
		} else if resource := declared.Find(kind, root+"."+name); resource != nil {
			for _, argument := range argumentsIn(resource) {
				isNested := resource.Arguments[argument.Name] != argument || argument.Name == "dynamic"
				if isNested || len(rest) == 0 || slices.Contains(rest, argument.Name) || root == "terraform_data" {
					r.conceal(in, resource, argument)
				}
			}
		}
	}
}

// concealOutputs conceals the outputs of a call that have one of the names, or else all of them.
// The next pass then finds the arguments that feed them.
func (r *run) concealOutputs(in *instance, call *config.Block, names []string) {
	callee, _ := r.resolve(in, call)
	if callee.module == nil {
		return
	}
	outputs := callee.module.declared.All(config.Output)
	isNamed := func(output *config.Block) bool { return slices.Contains(names, output.Name) }
	for _, output := range outputs {
		if isNamed(output) || !slices.ContainsFunc(outputs, isNamed) {
			r.conceal(&callee, output, output.Arguments["value"])
		}
	}
}

// namesIn returns module, db and [password] for module.db[0].password.
func namesIn(reference hcl.Traversal) (root, name string, rest []string) {
	for _, step := range reference {
		if attribute, is := step.(hcl.TraverseAttr); is {
			rest = append(rest, attribute.Name)
		} else if index, is := step.(hcl.TraverseIndex); is && index.Key.Type() == cty.String {
			rest = append(rest, index.Key.AsString())
		}
	}
	if len(rest) == 0 {
		return reference.RootName(), "", nil
	}
	return reference.RootName(), rest[0], rest[1:]
}

// concealShared hides an input for all root modules in each of them, if one keeps it secret or does not load.
func (r *run) concealShared(root *module, isBroken bool, assignments []*assignment) {
	for _, a := range assignments {
		input, v := placeOfFlag(a.name), root.meantBy(a.name)
		if a.shared && (isBroken || r.isSecret(v)) {
			r.secrets.Add(input)
		}
		if a.shared && v != nil && r.secrets.Marks(input) != 0 {
			r.secrets.Add(v.where)
		}
	}
}
