package relay

import (
	"bytes"
	"context"
	"io"
	"time"
)

const (
	// backlog is how many pieces of a stream may be on their way. Beyond it the server has to wait.
	backlog = 1024
	// lagRecheck is how soon a shorter lag applies to what is on its way.
	lagRecheck = 100 * time.Millisecond
)

// delay passes on each piece of a stream once its lag is over, and in order.
func delay(ctx context.Context, stream io.ReadCloser, lag func() time.Duration) io.ReadCloser {
	d := &delayed{Closer: stream, ctx: ctx, lag: lag, pieces: make(chan piece, backlog)}
	go func() {
		buffer := make([]byte, 32<<10)
		for err := error(nil); err == nil; {
			var n int
			n, err = stream.Read(buffer)
			select {
			case d.pieces <- piece{content: bytes.Clone(buffer[:n]), err: err, sent: time.Now()}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return d
}

type piece struct {
	content []byte
	err     error
	sent    time.Time
}

type delayed struct {
	io.Closer
	ctx     context.Context
	lag     func() time.Duration
	pieces  chan piece
	current piece
}

func (d *delayed) Read(into []byte) (int, error) {
	for len(d.current.content) == 0 {
		if d.current.err != nil {
			return 0, d.current.err
		}
		select {
		case d.current = <-d.pieces:
		case <-d.ctx.Done():
			return 0, d.ctx.Err()
		}
		if d.lag() == Broken {
			return 0, errLost
		}
		for time.Since(d.current.sent) < d.lag() {
			select {
			case <-time.After(min(d.lag()-time.Since(d.current.sent), lagRecheck)):
			case <-d.ctx.Done():
				return 0, d.ctx.Err()
			}
		}
	}
	n := copy(into, d.current.content)
	d.current.content = d.current.content[n:]
	return n, nil
}
