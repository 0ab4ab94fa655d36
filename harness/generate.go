package harness

import (
	"hash/fnv"
	"math/rand/v2"
	"strconv"
	"strings"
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

// LongString gives over 2,000 characters to put between the quotes of an HCL string:
// both cases, digits, spaces, punctuation and an accent. A spec that accepts it
// fails an answer with a rule of its own on a string's length or characters.
func LongString() string {
	return strings.Repeat(`Web_Shop 2.0: a/../B-c, é! (#1) @[*]+{=}<&>|;?$^%'~ `, 42)
}

// Many gives 110 elements, separated by commas, to put between brackets or
// braces. Each is the given HCL with its number, from 1, in place of #. A spec
// that accepts them fails an answer that limits the size of a collection to any
// round number up to 100. Many more would cost the engine more than all other cases.
func Many(element string) string {
	elements := make([]string, 110)
	for i := range elements {
		elements[i] = strings.ReplaceAll(element, "#", strconv.Itoa(i+1))
	}
	return strings.Join(elements, ", ")
}
