// Package judge gets a spec its answer from a real engine.
//
// A [Session] is one run of one exercise's specs. It reads the learner's files
// once, and checks them against the allow-list, which gives a [Module]. Each spec
// then makes a [Case]: a scratch copy of the module, with one input.
//
// A case is answered in one of two ways, which `make verify` proves equal:
//
//   - The cases of specs that run side by side are gathered, and answered by one
//     start of the engine's test command (batch.go).
//   - Any other case, and any that a batch leaves open, gets an apply of its own (case.go).
//
// An incident's specs need plans instead, which are made one at a time (incident.go).
//
// An error is the learner's only if it is a [*LoadError]. That is given only for
// what repeats, on an engine that still manages the trial module (fault.go).
// Every other error is a problem of the set-up.
package judge
