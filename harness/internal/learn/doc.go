// Package learn holds what a learner's commands do: finding out how far the
// learner has got, resetting an exercise, and comparing it with its solution.
// Progress is always derived from the specs, and never stored.
package learn
