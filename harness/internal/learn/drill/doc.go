// Package drill asks generated questions about what a type does to an input,
// and names the false belief behind a wrong answer.
//
// Each belief is executable: it draws questions, and says what someone who holds
// it expects. A wrong answer is compared with what every belief expects. What
// really arrives is decided by package explain, so no engine is started.
package drill
