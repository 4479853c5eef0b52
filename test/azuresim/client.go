package azuresim

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// Client inspects and changes a simulator as a person in the portal does. Its calls obey Azure's
// rules, but need no token, meet no faults and are not in the request log. Azure's refusals are
// returned as *Error.
type Client struct {
	url  string
	http *http.Client
}

// NewClient returns a client for the simulator at url, the value of AZURESIM_URL.
func NewClient(url string) *Client {
	// A transport of its own ignores any proxy in the environment.
	return &Client{url: strings.TrimSuffix(url, "/"), http: &http.Client{Transport: &http.Transport{IdleConnTimeout: time.Minute}}}
}

const clientPollInterval = 50 * time.Millisecond

// Get returns a resource.
func (c *Client) Get(ctx context.Context, id string) (Object, error) {
	var resource Object
	_, err := c.do(ctx, http.MethodGet, c.url+id, nil, &resource)
	return resource, err
}

// Exists reports whether a resource exists, in whatever state.
func (c *Client) Exists(ctx context.Context, id string) (bool, error) {
	_, err := c.Get(ctx, id)
	if IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

// List returns all of a collection, such as ClusterID(g, n)+"/agentPools" or GroupID(g)+"/resources".
func (c *Client) List(ctx context.Context, path string) ([]Object, error) {
	var items []Object
	for next := c.url + path; next != ""; {
		var page Object
		if _, err := c.do(ctx, http.MethodGet, next, nil, &page); err != nil {
			return nil, err
		}
		items, next = append(items, page.Objects("value")...), page.Text("nextLink")
	}
	return items, nil
}

// Put creates or replaces a resource, waits until that is done, and returns the result.
func (c *Client) Put(ctx context.Context, id string, body Object) (Object, error) {
	header, err := c.do(ctx, http.MethodPut, c.url+id, body, nil)
	if err == nil {
		err = c.await(ctx, header)
	}
	if err != nil {
		return nil, err
	}
	return c.Get(ctx, id)
}

// Mutate reads a resource, lets change edit it, and puts it back. While Azure is busy with the
// resource it starts again, so change may be called more than once.
func (c *Client) Mutate(ctx context.Context, id string, change func(Object)) (Object, error) {
	var result Object
	err := whenIdle(ctx, func() error {
		resource, err := c.Get(ctx, id)
		if err != nil {
			return err
		}
		change(resource)
		result, err = c.Put(ctx, id, resource)
		return err
	})
	return result, err
}

// Delete deletes a resource and waits until it has gone.
func (c *Client) Delete(ctx context.Context, id string) error {
	header, err := c.do(ctx, http.MethodDelete, c.url+id, nil, nil)
	if err != nil {
		return err
	}
	return c.await(ctx, header)
}

// Post calls an action, such as ClusterID(g, n)+"/rotateClusterCertificates", and waits for it.
func (c *Client) Post(ctx context.Context, path string) (Object, error) {
	var result Object
	header, err := c.do(ctx, http.MethodPost, c.url+path, nil, &result)
	if err != nil {
		return nil, err
	}
	return result, c.await(ctx, header)
}

// AdminKubeconfig returns a cluster's admin kubeconfig. It names the simulator as its proxy.
func (c *Client) AdminKubeconfig(ctx context.Context, clusterID string) ([]byte, error) {
	var result struct{ Kubeconfigs [1]struct{ Value []byte } }
	_, err := c.do(ctx, http.MethodPost, c.url+clusterID+"/listClusterAdminCredential", nil, &result)
	return result.Kubeconfigs[0].Value, err
}

// Requests returns the calls that programs made to a scope or anything under it, oldest first.
// The empty scope gives all calls. Methods, if given, narrow the result.
func (c *Client) Requests(ctx context.Context, scope string, methods ...string) ([]Request, error) {
	return c.requests(ctx, url.Values{"prefix": {scope}, "method": methods})
}

// RequestsAfter returns those of Requests that came after a moment. It stays cheap however long the log grows.
func (c *Client) RequestsAfter(ctx context.Context, scope string, moment time.Time) ([]Request, error) {
	return c.requests(ctx, url.Values{"prefix": {scope}, "after": {moment.Format(time.RFC3339Nano)}})
}

// Writes returns those of Requests that asked for a change, whether or not it was accepted.
func (c *Client) Writes(ctx context.Context, scope string) ([]Request, error) {
	return c.requests(ctx, url.Values{"prefix": {scope}, "writes": {"true"}})
}

func (c *Client) requests(ctx context.Context, filter url.Values) ([]Request, error) {
	var requests []Request
	_, err := c.do(ctx, http.MethodGet, c.url+"/requests?"+filter.Encode(), nil, &requests)
	return requests, err
}

// SignIns returns the token requests made for a client ID, or for all if it is empty.
func (c *Client) SignIns(ctx context.Context, clientID string) ([]SignIn, error) {
	var signIns []SignIn
	_, err := c.do(ctx, http.MethodGet, c.url+"/signins?clientId="+url.QueryEscape(clientID), nil, &signIns)
	return signIns, err
}

// await follows the long-running operation that a reply announces, if it announces one.
func (c *Client) await(ctx context.Context, header http.Header) error {
	statusURL := header.Get("Azure-AsyncOperation")
	if location := header.Get("Location"); statusURL == "" && strings.HasPrefix(location, c.url) {
		statusURL = strings.Replace(location, "/operationresults/", "/operations/", 1)
	}
	for statusURL != "" {
		var operation struct {
			Status string
			Error  *Error
		}
		if _, err := c.do(ctx, http.MethodGet, statusURL, nil, &operation); err != nil {
			return err
		}
		switch {
		case operation.Error != nil:
			return operation.Error
		case operation.Status == stateSucceeded:
			return nil
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
	return nil
}

// whenIdle repeats an attempt for as long as it is refused because another operation is running.
func whenIdle(ctx context.Context, attempt func() error) error {
	for {
		err := attempt()
		var refusal *Error
		if !errors.As(err, &refusal) || refusal.Status == http.StatusBadRequest ||
			!oneOf(refusal.Code, "OperationNotAllowed", "AnotherOperationInProgress", "RetryableError") {
			return err
		}
		if expired := pause(ctx); expired != nil {
			return errors.Join(expired, err)
		}
	}
}

func pause(ctx context.Context) error {
	select {
	case <-time.After(clientPollInterval):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *Client) do(ctx context.Context, method, target string, body, result any) (http.Header, error) {
	var content []byte
	if body != nil {
		var err error
		if content, err = json.Marshal(body); err != nil {
			return nil, fmt.Errorf("encoding the body for %s: %w", target, err)
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, target, bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	content, err = io.ReadAll(response.Body)
	switch err = errors.Join(err, response.Body.Close()); {
	case err != nil:
		return nil, err
	case response.StatusCode >= http.StatusBadRequest:
		return nil, decodeError(response.StatusCode, content)
	case result != nil && len(content) > 0:
		err = json.Unmarshal(content, result)
	}
	return response.Header, err
}

// decodeError reads an error with or without ARM's wrapper.
func decodeError(status int, content []byte) error {
	var body struct {
		Error
		Wrapped *Error `json:"error"`
	}
	if err := json.Unmarshal(content, &body); err != nil {
		return fmt.Errorf("status %d with body %q: %w", status, content, err)
	}
	refusal := &body.Error
	if body.Wrapped != nil {
		refusal = body.Wrapped
	}
	refusal.Status = status
	return refusal
}
