package input

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

func lineOf(node *yaml.Node, path string) int {
	line := node.Line
	for {
		path = strings.TrimLeft(path, ".[]")
		var key *yaml.Node
		if node.Kind == yaml.SequenceNode {
			index, _, _ := strings.Cut(path, "]")
			i, err := strconv.Atoi(index)
			if err != nil || i < 0 || i >= len(node.Content) {
				return line
			}
			line, node, path = node.Content[i].Line, resolved(node.Content[i]), path[len(index):]
			continue
		}
		if key, node = child(node, path); key == nil || key.Value == "" {
			return line
		}
		line, path = key.Line, path[len(key.Value):]
	}
}

// child returns the entry with the longest key that starts a path, as keys may hold dots themselves.
func child(mapping *yaml.Node, path string) (key, value *yaml.Node) {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		candidate := mapping.Content[i]
		rest, ok := strings.CutPrefix(path, candidate.Value)
		if ok && (rest == "" || strings.ContainsAny(rest[:1], ".[]")) && (key == nil || len(candidate.Value) > len(key.Value)) {
			key, value = candidate, resolved(mapping.Content[i+1])
		}
	}
	return key, value
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
