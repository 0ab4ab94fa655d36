package harness

import (
	"hash/fnv"
	"math/rand/v2"
	"testing"

	"tfkata/harness/internal/judge/verdict"
)

// Random gives numbers that depend only on KATA_SEED and the test's name. Draw
// inputs from it where a list of known bad values must not pass.
func Random(t *testing.T) *rand.Rand {
	session, err := openSession()
	if err != nil {
		begin(t, verdict.Module) // reports it
	}
	name := fnv.New64a()
	name.Write([]byte(t.Name()))
	return rand.New(rand.NewPCG(uint64(session.Seed), name.Sum64()))
}
