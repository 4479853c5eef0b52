// Package arm reads Azure Resource Manager, for what ASO cannot tell: whether a resource exists right now, whose
// it is, and what it holds. It cannot write.
package arm

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	azarm "github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"
)

// Timeout bounds a request, which occupies a controller's worker.
const Timeout = 20 * time.Second

// Reader reads Azure resources.
type Reader interface {
	// Get returns nil if there is no such resource.
	Get(ctx context.Context, id, apiVersion string) (*Resource, error)
	// List returns all pages of a collection, or nothing if its parent is missing.
	List(ctx context.Context, path, apiVersion string) ([]Resource, error)
}

// Resource is Azure's answer about a resource of any type.
type Resource struct {
	ID   string            `json:"id"`
	Type string            `json:"type"`
	Tags map[string]string `json:"tags"`
	// Properties is keyed by ARM's property names.
	Properties map[string]json.RawMessage `json:"properties"`
	// JSON is the whole answer to a Get.
	JSON []byte `json:"-"`
}

// Tag returns a tag's value. Azure ignores the case of keys, and keeps an agent pool's tags in its properties.
func (r *Resource) Tag(key string) string {
	for name, value := range r.AllTags() {
		if strings.EqualFold(name, key) {
			return value
		}
	}
	return ""
}

// AllTags returns the resource's tags, wherever its type keeps them.
func (r *Resource) AllTags() map[string]string {
	var nested map[string]string
	if json.Unmarshal(r.Properties["tags"], &nested) == nil && nested != nil {
		return nested
	}
	return r.Tags
}

// Client is a Reader for one cloud and credential.
type Client struct {
	client *azarm.Client
}

// NewClient returns a Client. It does not retry: its callers are controllers, which do.
func NewClient(credential azcore.TokenCredential, azure cloud.Configuration) (*Client, error) {
	client, err := azarm.NewClient("capaks", "v1.0.0", credential, &azarm.ClientOptions{
		ClientOptions:         policy.ClientOptions{Cloud: azure, Retry: policy.RetryOptions{MaxRetries: -1}},
		DisableRPRegistration: true,
	})
	if err != nil {
		return nil, err
	}
	return &Client{client: client}, nil
}

// Get implements Reader.
func (c *Client) Get(ctx context.Context, id, apiVersion string) (*Resource, error) {
	body, err := c.read(ctx, c.url(id, apiVersion))
	if body == nil {
		return nil, err
	}
	found := &Resource{JSON: body}
	if err := json.Unmarshal(body, found); err != nil {
		return nil, fmt.Errorf("reading %s: %w", id, err)
	}
	return found, nil
}

// List implements Reader.
func (c *Client) List(ctx context.Context, path, apiVersion string) ([]Resource, error) {
	var all []Resource
	for next := c.url(path, apiVersion); next != ""; {
		body, err := c.read(ctx, next)
		if body == nil {
			return all, err
		}
		var page struct {
			Value    []Resource `json:"value"`
			NextLink string     `json:"nextLink"`
		}
		if err := json.Unmarshal(body, &page); err != nil {
			return nil, fmt.Errorf("listing %s: %w", path, err)
		}
		all, next = append(all, page.Value...), page.NextLink
	}
	return all, nil
}

func (c *Client) url(path, apiVersion string) string {
	address := url.URL{Path: path, RawQuery: url.Values{"api-version": {apiVersion}}.Encode()}
	return strings.TrimSuffix(c.client.Endpoint(), "/") + address.String()
}

// read returns no body and no error for a missing resource.
func (c *Client) read(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	request, err := runtime.NewRequest(ctx, http.MethodGet, address)
	if err != nil {
		return nil, err
	}
	response, err := c.client.Pipeline().Do(request)
	if err != nil {
		return nil, countUnanswered(err)
	}
	body, err := runtime.Payload(response)
	if err != nil {
		return nil, countUnanswered(err)
	}
	if response.StatusCode == http.StatusOK {
		succeeded.Inc()
		return body, nil
	}
	refusal := refused(response.StatusCode, body)
	if response.StatusCode == http.StatusNotFound && refusal.Code != "SubscriptionNotFound" {
		notFound.Inc()
		return nil, nil
	}
	refusals(response.StatusCode).Inc()
	return nil, refusal
}
