package install

import (
	"context"
	"io"
	"net/http"
	"time"

	"tfkata/harness/internal/message"
)

// A download has no time limit, but it is given up when no data comes for this long.
const maxSilence = 30 * time.Second

type watchedTransport struct{ progress func(bytes int) }

func (w watchedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	silence := time.AfterFunc(maxSilence, func() { cancel(message.MirrorSilent.Err()) })
	response, err := http.DefaultTransport.RoundTrip(request.WithContext(ctx))
	if err == nil {
		response.Body = &watchedBody{ReadCloser: response.Body, silence: silence, progress: w.progress}
	}
	return response, err
}

type watchedBody struct {
	io.ReadCloser
	silence  *time.Timer
	progress func(bytes int)
	received int
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.silence.Reset(maxSilence)
	b.received += n
	b.progress(b.received)
	return n, err
}
