package arm

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"
)

// usualPoll is the wait between two polls of an operation for which Azure names none.
const usualPoll = 10 * time.Second

// Operation is a request that Azure has accepted, and is still carrying out.
type Operation struct {
	// Next is when Azure has asked to be polled.
	Next   time.Time
	poller *runtime.Poller[struct{}]
}

// Begin sends a DELETE or a POST. It returns no Operation if Azure has already finished, or has no such resource.
func (c *Client) Begin(ctx context.Context, method, path, apiVersion string, query url.Values) (*Operation, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	address := c.url(path, apiVersion)
	if len(query) > 0 {
		address += "&" + query.Encode()
	}
	response, err := c.do(ctx, method, address)
	if response == nil || response.StatusCode != http.StatusAccepted {
		return nil, err
	}
	poller, err := runtime.NewPoller[struct{}](response, c.client.Pipeline(), nil)
	if err != nil {
		return nil, nil // Azure has named nothing to poll, so only the resource shows how it goes on.
	}
	return &Operation{Next: nextPoll(response), poller: poller}, nil
}

// Poll asks once how the operation stands. An error ends it too: the resource then shows whether it goes on.
func (o *Operation) Poll(ctx context.Context) (done bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	response, err := o.poller.Poll(ctx)
	if err == nil && !o.poller.Done() {
		succeeded.Inc()
		o.Next = nextPoll(response)
		return false, nil
	}
	if err == nil {
		_, err = o.poller.Result(ctx)
	}
	failure, answered := errors.AsType[*azcore.ResponseError](err)
	switch {
	case err == nil, answered && failure.StatusCode == http.StatusNotFound:
		succeeded.Inc()
		return true, nil
	case !answered:
		return true, countUnanswered(err)
	}
	body, _ := runtime.Payload(failure.RawResponse) // Without one, the status is reported.
	refusals(failure.StatusCode).Inc()
	return true, refused(failure.StatusCode, body)
}

func nextPoll(response *http.Response) time.Time {
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil && seconds > 0 {
		return time.Now().Add(time.Duration(seconds) * time.Second)
	}
	return time.Now().Add(usualPoll)
}
