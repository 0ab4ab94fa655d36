// Package install fetches the pinned OpenTofu. Nothing else in the project downloads a program.
package install

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/opentofu/tofudl"
	"github.com/opentofu/tofudl/branding"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// OpenTofu downloads the engine, checks its signature, and returns its path. It
// tells progress how many bytes have come.
func OpenTofu(ctx context.Context, progress func(bytes int)) (string, error) {
	target, err := engine.InstalledPath()
	if err == nil {
		err = fetch(ctx, target, progress)
	}
	if err != nil {
		return "", message.InstallFailed.Err(engine.PinnedVersion, err.Error())
	}
	return target, nil
}

// fetch takes tofudl's steps one by one: its own Download holds the unpacked
// program in memory, and reports a cut-off transfer as a wrong checksum.
func fetch(ctx context.Context, target string, progress func(bytes int)) error {
	downloader, err := newDownloader(progress)
	if err != nil {
		return err
	}
	prefix := branding.ArtifactPrefix + engine.PinnedVersion
	archiveName := prefix + "_" + platform(runtime.GOOS, runtime.GOARCH) + ".tar.gz"
	names := []string{prefix + "_SHA256SUMS", prefix + "_SHA256SUMS.gpgsig", archiveName}
	release := tofudl.VersionWithArtifacts{ID: tofudl.Version(engine.PinnedVersion), Files: names}
	contents := make([][]byte, len(names))
	for i, name := range names {
		contents[i], err = downloader.DownloadArtifact(ctx, release, name)
		if err != nil {
			return message.DownloadFailed.Err(name, err.Error())
		}
	}
	sums, signature, archive := contents[0], contents[1], contents[2]
	if err := downloader.VerifyArtifact(archiveName, archive, sums, signature); err != nil {
		return message.NotGenuine.Err(err.Error())
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	return unpack(archive, target)
}

// platform names the build to fetch. There is none for Windows on ARM, which can run the one for amd64.
func platform(system, architecture string) string {
	if system == "windows" && architecture == "arm64" {
		architecture = "amd64"
	}
	return system + "_" + architecture
}

func newDownloader(progress func(bytes int)) (tofudl.Downloader, error) {
	template, key := branding.DefaultMirrorURLTemplate, ""
	if mirror := os.Getenv("KATA_MIRROR"); mirror != "" {
		template = strings.TrimRight(mirror, "/") + "/v{{ .Version }}/{{ .Artifact }}"
		if keyFile := os.Getenv("KATA_MIRROR_KEY"); keyFile != "" {
			content, err := os.ReadFile(keyFile)
			if err != nil {
				return nil, err
			}
			key = string(content)
		}
	}
	return tofudl.New(
		tofudl.ConfigDownloadMirrorURLTemplate(template),
		tofudl.ConfigGPGKey(cmp.Or(key, branding.DefaultGPGKey)),
		tofudl.ConfigHTTPClient(&http.Client{Transport: watchedTransport{progress}}),
	)
}

// unpack leaves either the whole program at target, or nothing.
func unpack(archive []byte, target string) error {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return err
	}
	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if err != nil {
			return fmt.Errorf("%s: %w", branding.PlatformBinaryName, err)
		}
		if header.Name == branding.PlatformBinaryName {
			return kata.ReplaceFile(target, entries, 0o755)
		}
	}
}
