package harness

import (
	"crypto/sha256"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
)

// Random returns numbers that depend only on KATA_SEED and the test's name.
func Random(t *testing.T) *rand.Rand {
	session, err := openSession()
	if err != nil {
		begin(t, verdict.Module) // reports it
	}
	name := fnv.New64a()
	name.Write([]byte(t.Name()))
	return rand.New(rand.NewPCG(uint64(session.Seed), name.Sum64()))
}

// RandomForAnswer returns numbers that also depend on the learner's module. An answer
// that lists the values which failures have shown gets new ones with each edit.
func RandomForAnswer(t *testing.T) *rand.Rand {
	answer := fmt.Append(nil, Random(t).Uint64())
	session, _ := openSession() // Random has checked it
	for _, name := range session.Learner.Files.Names() {
		if kata.IsConfig(name) || !session.Exercise.IsStep() {
			answer = append(answer, kata.AsUnix(session.Learner.Files[name])...)
		}
	}
	return rand.New(rand.NewChaCha8(sha256.Sum256(answer)))
}

// Draws returns [Random] and [RandomForAnswer]. A spec that tries them in
// turn shows a learner the same failure until they have fixed it.
func Draws(t *testing.T) []*rand.Rand { return []*rand.Rand{Random(t), RandomForAnswer(t)} }

// Word draws a string of consonants, which is never a real word.
func Word(random *rand.Rand, length int) string {
	word := make([]byte, length)
	for i := range word {
		word[i] = "bcdfghjklmnpqrstvwxz"[random.IntN(20)]
	}
	return string(word)
}

// LongString returns over 2,000 characters to put between the quotes of an HCL string:
// both cases, digits, spaces, punctuation and an accent. A spec that accepts it
// fails an answer with a rule of its own on a string's length or characters.
func LongString() string {
	return strings.Repeat(`Web_Shop 2.0: a/../B-c, é! (#1) @[*]+{=}<&>|;?$^%'~ `, 42)
}

// Many returns 110 elements, separated by commas, to put between brackets or braces.
// Each is the given HCL with its number, from 1, in place of #. A spec that accepts
// them fails an answer that limits a collection to 100 elements or fewer.
func Many(element string) string {
	elements := make([]string, 110) // many more would take the engine longer than all other cases
	for i := range elements {
		elements[i] = strings.ReplaceAll(element, "#", strconv.Itoa(i+1))
	}
	return strings.Join(elements, ", ")
}
