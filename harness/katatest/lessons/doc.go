// Package lessons tests the lessons, hints and cheat sheet: all that they show is
// run on the real engine. A block or a table that is none of these fails the test.
//
// A code block says what it is after its language:
//
//	hcl module           an example module
//	hcl input [SUBJECT]  a var file for it; the next block is
//	text printed         what apply prints, spacing aside, with ... for a gap
//	hcl test passes      a test file for the last module; or: hcl test fails
//	sh                   commands for this step
//
// What is printed begins after the plan, unless it begins with a gap.
// Where OpenTofu 1.11 and later print something else, a block labelled
// "text printed opentofu" follows the "text printed" one. After a test file,
// "text printed" holds lines that the test command prints, in any order.
//
// A table has a comment on the line above it. Only its code spans count:
//
//	<!-- arrives -->                 type | input | the value, or blocked
//	<!-- arrives from the shell -->  the same by -var and TF_VAR_; no span for none
//	<!-- evaluates -->               expression | the value, or error
//	<!-- applies [SUBJECT] -->       assignments | result
//	<!-- omitted SUBJECT [PATH] -->  name | words | its default; no span if required
//	<!-- errors -->                  the engine's errors, which errors_test.go provokes | words
//	<!-- since -->                   a feature, which features_test.go tries | Terraform | OpenTofu | words
//	<!-- words -->                   no results, so no span but a bare name
//
// SUBJECT is starter or solution, whose example.tfvars a row changes. Without
// one, the last example module is meant. A result is assignments to outputs, or
// error and the directory that fails, or blocked and what blocks: type (the
// default), nullable, validation or a variable's address.
//
// A comment such as <!-- drill 3 set-keeps-order --> under a heading makes that
// section the drill's "Read again" for those subjects. Package drill tests them.
//
// What needs a solution is checked in solutions/tests/lessons_test.go.
package lessons
