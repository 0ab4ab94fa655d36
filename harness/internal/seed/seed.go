// Package seed holds the number from which specs draw their names and values.
package seed

import (
	"os"
	"strconv"

	"tfkata/harness/internal/message"
)

// Default is the seed where KATA_SEED is not set.
const Default = 1

// Chosen gives KATA_SEED, or the default.
func Chosen() (int64, error) {
	chosen := os.Getenv("KATA_SEED")
	if chosen == "" {
		return Default, nil
	}
	number, err := strconv.ParseInt(chosen, 10, 64)
	if err != nil {
		return 0, message.BadSeed.Err(strconv.Quote(chosen))
	}
	return number, nil
}
