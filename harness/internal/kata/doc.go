// Package kata knows where things are: a checkout, its exercises, their lessons,
// and the seed.
//
// It also defines the learner's files, once for the specs, reset, diff, watch and
// grading. In a step they are *.tf and *.tf.json at any depth, example.tfvars and
// predictions.hcl. In an incident they are *.tf, *.tf.json, var files and YAML
// files, all at any depth.
package kata
