package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Document is one object from a file.
type Document struct {
	File string
	// Object is what problems call the document.
	Object string
	// Fields holds only what JSON can: maps, lists, strings, bools, int64s and float64s.
	Fields map[string]any
	// Line returns the line of a field, such as spec.taints[0].key, or of the nearest field above it.
	Line func(path string) int
}

// Problemf returns a problem with one of the document's fields.
func (d *Document) Problemf(path, format string, args ...any) Problem {
	return Problem{File: d.File, Line: d.Line(path), Object: d.Object, Field: path, Message: fmt.Sprintf(format, args...)}
}

// Text returns the string at a path of keys, or "".
func (d *Document) Text(keys ...string) string {
	var value any = d.Fields
	for _, key := range keys {
		fields, _ := value.(map[string]any)
		value = fields[key]
	}
	text, _ := value.(string)
	return text
}

// Item returns an item of the list at a key as a document of its own, which is empty unless the item is a mapping.
func (d *Document) Item(key string, i int) *Document {
	items, _ := d.Fields[key].([]any)
	fields, _ := items[i].(map[string]any)
	return &Document{File: d.File, Fields: fields, Line: func(path string) int { return d.Line(fmt.Sprintf("%s[%d].%s", key, i, path)) }}
}

// Parse returns the objects in files of YAML or JSON. Lists are taken apart.
func Parse(files ...File) ([]*Document, Problems) {
	p := parser{aliasBudget: aliasLimit}
	for _, file := range files {
		p.file = file
		p.parseFile()
	}
	return p.documents, p.problems
}

type parser struct {
	file        File
	aliasBudget int
	documents   []*Document
	problems    Problems
}

func (p *parser) parseFile() {
	if roots, ok := jsonNodes(p.file.Text); ok {
		for _, root := range roots {
			p.parseRoot(root)
		}
		return
	}
	decoder := yaml.NewDecoder(bytes.NewReader(p.file.Text))
	for p.aliasBudget >= 0 {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			p.syntaxError(err)
			return
		}
		for _, root := range document.Content {
			p.parseRoot(root)
		}
	}
}

func (p *parser) parseRoot(root *yaml.Node) {
	if value, ok := p.value(root, 0, false); ok {
		p.collect(value, root)
	}
}

// collect adds the objects in value, which root stands for.
func (p *parser) collect(value any, root *yaml.Node) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			if root.Kind == yaml.SequenceNode && i < len(root.Content) {
				p.collect(item, resolved(root.Content[i]))
			}
		}
	case map[string]any:
		kind, _ := value["kind"].(string)
		if _, items := child(root, "items"); items != nil && strings.HasSuffix(kind, "List") {
			p.collect(value["items"], items)
			return
		}
		p.documents = append(p.documents, &Document{File: p.file.Name, Fields: value, Line: func(path string) int { return lineOf(root, path) }})
	}
}

var lineInError = regexp.MustCompile(`^line (\d+): `)

// commonCauses come of copying from chats, web pages and editors. The parser's own message does not name them.
var commonCauses = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile("(?m)^```"), "remove the ``` lines of Markdown"},
	{regexp.MustCompile(`(?m)^ *\t[^"]*$`), "indent with spaces, not tabs"},
	{regexp.MustCompile("\u00a0"), "replace its no-break spaces with plain ones"},
	{regexp.MustCompile(`(?m)^\s*//`), "remove the // comments"},
}

func (p *parser) syntaxError(err error) {
	problem := Problem{File: p.file.Name, Message: strings.TrimPrefix(err.Error(), "yaml: ")}
	if match := lineInError.FindStringSubmatch(problem.Message); match != nil {
		problem.Line, _ = strconv.Atoi(match[1])
		problem.Message = problem.Message[len(match[0]):]
	}
	problem.Message = "not valid YAML or JSON: " + problem.Message
	for _, cause := range commonCauses {
		if cause.pattern.Match(p.file.Text) {
			problem.Message += "; " + cause.advice
		}
	}
	// Between brackets, a variable's braces are a syntax error.
	if variable := variablePattern.FindSubmatch(p.file.Text); variable != nil {
		problem.Message += "; " + unfilled(string(variable[1]))
	}
	p.problems = append(p.problems, problem)
}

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
