package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"time"

	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"

	"github.com/capaks/cluster-api-provider-aks/test/sandbox"
)

// auditLog follows the management cluster's audit log.
type auditLog struct {
	path   string
	offset int64
}

// requests are those that managers made, failed ones included.
type requests []auditv1.Event

// next returns what has been logged since the last call, less watches.
func (a *auditLog) next() (requests, error) {
	file, err := os.Open(a.path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	if _, err := file.Seek(a.offset, io.SeekStart); err != nil {
		return nil, err
	}
	var found requests
	for lines := bufio.NewReader(file); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return found, nil // A line without its end is still being written.
		} else if err != nil {
			return nil, err
		}
		a.offset += int64(len(line))
		if !bytes.Contains(line, []byte(sandbox.ManagerUser)) {
			continue
		}
		var event auditv1.Event
		if err := json.Unmarshal(line, &event); err != nil {
			return nil, err
		}
		if event.User.Username == sandbox.ManagerUser && event.Verb != "watch" {
			found = append(found, event)
		}
	}
}

// untilQuiet is next, once the managers have stopped writing, so that no write that trails a phase goes uncounted.
func (a *auditLog) untilQuiet(ctx context.Context) (requests, error) {
	const silence = 3 * time.Second
	var all requests
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(silence):
		}
		more, err := a.next()
		if all = append(all, more...); err != nil || !slices.ContainsFunc(more.writes(), isWork) {
			return all, err
		}
	}
}

func (rs requests) where(keep func(auditv1.Event) bool) requests {
	var kept requests
	for _, r := range rs {
		if keep(r) {
			kept = append(kept, r)
		}
	}
	return kept
}

// isWork is false of the renewal of a lease, which never stops.
func isWork(r auditv1.Event) bool { return r.ObjectRef == nil || r.ObjectRef.Resource != "leases" }

func isRead(r auditv1.Event) bool { return r.Verb == "get" || r.Verb == "list" }

func (rs requests) reads() requests { return rs.where(isRead) }

func (rs requests) writes() requests {
	return rs.where(func(r auditv1.Event) bool { return !isRead(r) })
}

// byKind returns how many of each verb and resource there are for each of so many clusters.
func (rs requests) byKind(clusters int) map[string]float64 {
	counts := map[string]float64{}
	for _, r := range rs {
		kind := r.Verb + " " + r.RequestURI
		if r.ObjectRef != nil {
			kind = r.Verb + " " + path.Join(r.ObjectRef.Resource, r.ObjectRef.Subresource)
		}
		if !isRead(r) && r.ResponseStatus != nil && r.ResponseStatus.Code >= 400 {
			kind += " (refused)"
		}
		counts[kind] += 1 / float64(clusters)
	}
	return counts
}
