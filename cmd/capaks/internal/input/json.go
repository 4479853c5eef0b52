package input

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"go.yaml.in/yaml/v3"
)

// jsonNodes reads a stream of JSON values, if that is what text is. A YAML parser would refuse several values in a
// row, and some of JSON's escapes.
func jsonNodes(text []byte) ([]*yaml.Node, bool) {
	r := jsonReader{Decoder: json.NewDecoder(bytes.NewReader(text)), text: text, line: 1}
	r.UseNumber()
	var roots []*yaml.Node
	for r.More() {
		root, err := r.node(0)
		if err != nil {
			return nil, false
		}
		roots = append(roots, root)
	}
	_, err := r.Token()
	return roots, errors.Is(err, io.EOF)
}

type jsonReader struct {
	*json.Decoder
	text []byte
	// line is the line at offset.
	line   int
	offset int64
}

func (r *jsonReader) node(depth int) (*yaml.Node, error) {
	token, err := r.Token()
	if err != nil {
		return nil, err
	}
	if depth > depthLimit {
		return nil, errors.New("nested too deep")
	}
	r.line += bytes.Count(r.text[r.offset:r.InputOffset()], []byte("\n"))
	r.offset = r.InputOffset()

	node := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line}
	switch token := token.(type) {
	case nil:
		node.Value = "null"
	case string:
		node.Value, node.Style = token, yaml.DoubleQuotedStyle
	case json.Delim:
		node.Kind = yaml.SequenceNode
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		for r.More() {
			item, err := r.node(depth + 1)
			if err != nil {
				return nil, err
			}
			node.Content = append(node.Content, item)
		}
		_, err = r.Token()
	default:
		node.Value = fmt.Sprint(token)
	}
	return node, err
}
