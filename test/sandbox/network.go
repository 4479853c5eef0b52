package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
)

// reservePorts gives each target a loopback port that stays free for it, even while its program is
// stopped. The ports lie below those that the kernel hands out, and holding the UDP port of the same
// number keeps other sandboxes off them.
func (s *supervisor) reservePorts(targets ...*int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	for range 1000 {
		if len(targets) == 0 {
			return nil
		}
		port := 20000 + rand.IntN(10000)
		var claim net.PacketConn
		if claim, err = net.ListenPacket("udp", loopback(port)); err != nil {
			continue
		}
		s.ports = append(s.ports, claim)
		// Dialling, not listening: a process forked at that moment would briefly hold the listener open.
		if err = listening(context.Background(), port); err == nil {
			err = errors.New("all are in use")
			continue
		}
		*targets[0], targets = port, targets[1:]
	}
	return fmt.Errorf("finding a free port: %w", err)
}

func loopback(port int) string {
	return fmt.Sprintf("127.0.0.1:%d", port)
}

func listening(ctx context.Context, port int) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", loopback(port))
	if err != nil {
		return err
	}
	return conn.Close()
}

func answersOK(ctx context.Context, client *http.Client, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // It is only read.
	if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answers %s: %s", url, response.Status, body)
	}
	return nil
}
