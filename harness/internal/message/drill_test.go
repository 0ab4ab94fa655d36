package message_test

// The import adds the drill's refutations to the catalogue, so this package's tests check them too.
import _ "tfkata/harness/internal/learn/drill"
