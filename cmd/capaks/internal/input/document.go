package input

import "fmt"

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

// DocumentOf returns a document that comes from no file, and so has no lines.
func DocumentOf(fields map[string]any) *Document {
	return &Document{Fields: fields, Line: func(string) int { return 0 }}
}

// Problemf returns a problem with one of the document's fields.
func (d *Document) Problemf(path, format string, args ...any) Problem {
	return Problem{File: d.File, Line: d.Line(path), Object: d.Object, Field: path, Message: withoutCredentials(path, fmt.Sprintf(format, args...))}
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
