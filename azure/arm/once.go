package arm

import (
	"context"
	"strings"
)

// Once returns a Reader that asks about each resource once. It is for a single pass, on one goroutine.
func Once(reader Reader) Reader {
	return once{Reader: reader, answers: map[string]*Resource{}}
}

type once struct {
	Reader
	answers map[string]*Resource
}

func (o once) Get(ctx context.Context, id, apiVersion string) (*Resource, error) {
	key := strings.ToLower(id) + "?" + apiVersion
	if answer, ok := o.answers[key]; ok {
		return answer, nil
	}
	answer, err := o.Reader.Get(ctx, id, apiVersion)
	if err == nil {
		o.answers[key] = answer
	}
	return answer, err
}
