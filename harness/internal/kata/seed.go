package kata

import (
	"os"
	"strconv"

	"tfkata/harness/internal/message"
)

// DefaultSeed is the seed where KATA_SEED is not set.
const DefaultSeed = 1

// Seed gives KATA_SEED, or the default.
func Seed() (int64, error) {
	chosen := os.Getenv("KATA_SEED")
	if chosen == "" {
		return DefaultSeed, nil
	}
	number, err := strconv.ParseInt(chosen, 10, 64)
	if err != nil {
		return 0, message.BadSeed.Err(strconv.Quote(chosen))
	}
	return number, nil
}
