package workload

import (
	"io"
	"net/http"
	"net/url"
	"testing"

	"gotest.tools/v3/assert"
)

type answer func() (*http.Response, error)

func (a answer) RoundTrip(*http.Request) (*http.Response, error) { return a() }

func TestResetsThatClientGoHidesAreAnOutage(t *testing.T) {
	nodes := &store{changed: func() {}, byName: map[string]*Node{}}
	l := &outageDetector{store: nodes}
	outageAfter := func(status int, err error) error {
		l.next = answer(func() (*http.Response, error) { return &http.Response{StatusCode: status}, err })
		_, _ = l.RoundTrip(&http.Request{URL: &url.URL{RawQuery: url.Values{"labelSelector": {poolNodes}}.Encode()}})
		_, outage := nodes.list()
		return outage
	}
	assert.NilError(t, outageAfter(0, io.EOF))
	assert.ErrorIs(t, outageAfter(0, io.EOF), io.EOF)
	assert.ErrorIs(t, outageAfter(http.StatusBadGateway, nil), io.EOF)
	assert.NilError(t, outageAfter(http.StatusOK, nil))
	assert.NilError(t, outageAfter(0, io.EOF))
}
