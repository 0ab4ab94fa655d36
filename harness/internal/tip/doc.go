// Package tip recognises common mistakes in what a learner wrote, and words
// advice on them.
//
// A tip names the mistake and the right form. It is worked out from the
// learner's source alone, after a failure, so it is the same on every engine,
// cannot change a verdict, and cannot give away the task's type or a
// prediction's answer. Every function gives "" where it is not sure.
package tip
