package install_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/ProtonMail/gopenpgp/v2/crypto"
	"github.com/opentofu/tofudl/branding"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/learn/install"
	"tfkata/harness/katatest"
)

var sumsName = "tofu_" + engine.PinnedVersion + "_SHA256SUMS"

var archiveName = fmt.Sprintf("tofu_%s_%s_%s.tar.gz", engine.PinnedVersion, runtime.GOOS, runtime.GOARCH)

// release packs and signs a program, and makes KATA_MIRROR_KEY trust the signer.
func release(t *testing.T, program []byte) katatest.Files {
	var archive bytes.Buffer
	zipped, err := gzip.NewWriterLevel(&archive, gzip.NoCompression)
	require.NoError(t, err)
	entries := tar.NewWriter(zipped)
	require.NoError(t, entries.WriteHeader(&tar.Header{Name: "LICENSE"}))
	require.NoError(t, entries.WriteHeader(&tar.Header{Name: branding.PlatformBinaryName, Size: int64(len(program))}))
	_, err = entries.Write(program)
	require.NoError(t, err)
	require.NoError(t, entries.Close())
	require.NoError(t, zipped.Close())
	sums := fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(archive.Bytes()), archiveName)

	key, err := crypto.GenerateKey("mirror", "mirror@example.invalid", "x25519", 0)
	require.NoError(t, err)
	ring, err := crypto.NewKeyRing(key)
	require.NoError(t, err)
	signature, err := ring.SignDetached(crypto.NewPlainMessage(sums))
	require.NoError(t, err)
	public, err := key.GetArmoredPublicKey()
	require.NoError(t, err)
	t.Setenv("KATA_MIRROR_KEY", filepath.Join(t.TempDir(), "key.asc"))
	require.NoError(t, os.WriteFile(os.Getenv("KATA_MIRROR_KEY"), []byte(public), 0o666))
	return katatest.Files{archiveName: archive.Bytes(), sumsName: sums, sumsName + ".gpgsig": signature.GetBinary()}
}

// serve is a mirror on loopback, beside an empty cache. It withholds the archive's last bytes.
func serve(t *testing.T, files katatest.Files, withheld int) *httptest.Server {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		dir, name := path.Split(r.URL.Path)
		content := files[name]
		if dir != "/v"+engine.PinnedVersion+"/" || content == nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Length", strconv.Itoa(len(content)))
		if name == archiveName {
			content = content[:len(content)-withheld]
		}
		_, _ = w.Write(content)
	}))
	t.Cleanup(mirror.Close)
	t.Setenv("KATA_MIRROR", mirror.URL+"/")
	t.Setenv("KATA_CACHE", t.TempDir())
	return mirror
}

func TestAGoodDownloadIsFoundByTheSpecs(t *testing.T) {
	specs := katatest.Runner(t)
	program, err := os.ReadFile(katatest.DefaultEngine(t).Path)
	require.NoError(t, err)
	serve(t, release(t, program), 0)

	received := 0
	installed, err := install.OpenTofu(t.Context(), func(bytes int) { received = bytes })
	require.NoError(t, err)
	assert.Greater(t, received, len(program))
	left, err := os.ReadDir(filepath.Dir(installed))
	require.NoError(t, err)
	assert.Len(t, left, 1)

	const step = katatest.Exercise("01-primitives")
	env := []string{"KATA_ENGINE=", "PATH=" + t.TempDir()}
	if bytes.HasPrefix(program, []byte("#!")) {
		env = []string{"KATA_ENGINE=" + installed} // a version manager's script needs PATH
	}
	tree := katatest.Tree(t, step, katatest.Starter(t, step))
	result, err := specs.Run(t.Context(), step, katatest.Options{Tree: tree, Env: env, Only: "NameIsRequired"})
	require.NoError(t, err)
	assert.True(t, result.Passed(), katatest.Messages(result))
}

func TestABadDownloadInstallsNothing(t *testing.T) {
	for says, spoil := range map[string]func(*testing.T, katatest.Files){
		"invalid checksum": func(t *testing.T, files katatest.Files) {
			files[archiveName][100]++
			serve(t, files, 0)
		},
		"Signature verification failed": func(t *testing.T, files katatest.Files) {
			t.Setenv("KATA_MIRROR_KEY", "") // only OpenTofu's own key is trusted
			serve(t, files, 0)
		},
		"unexpected EOF":          func(t *testing.T, files katatest.Files) { serve(t, files, 100) },
		"404":                     func(t *testing.T, _ katatest.Files) { serve(t, nil, 0) },
		"could not be downloaded": func(t *testing.T, files katatest.Files) { serve(t, files, 0).Close() },
	} {
		t.Run(says, func(t *testing.T) {
			spoil(t, release(t, []byte("a program")))
			_, err := install.OpenTofu(t.Context(), func(int) {})
			assert.ErrorContains(t, err, says)
			assert.ErrorContains(t, err, "Other ways to get an engine")
			left, err := os.ReadDir(os.Getenv("KATA_CACHE"))
			require.NoError(t, err)
			assert.Empty(t, left)
		})
	}
}
