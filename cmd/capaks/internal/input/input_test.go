package input

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"
)

func parseText(text string) ([]*Document, Problems) {
	return Parse(File{Name: "file", Text: []byte(text)})
}

func TestValuesAreWhatKubectlReads(t *testing.T) {
	for _, text := range []string{
		"a: yes\nb: 'yes'\nc: Off\nd: 1.30\ne: 1e3\nf: 0x10\ng: ~\nh: 2026-01-02\ni: 010\nj: !!str 3\n7: seven\n",
		"base: &base {a: 1, b: 2}\nmerged: {b: 3, <<: *base}\nlist: [*base]\n",
		"text: |\n  one\n  two\r\nother: x\r\n",
	} {
		g := NewWithT(t)
		documents, problems := parseText(text)
		g.Expect(problems).To(BeEmpty())
		// kubectl lets a merge that comes later win, which YAML does not.
		want, err := yaml.YAMLToJSON([]byte(strings.Replace(text, "b: 3, <<: *base", "<<: *base, b: 3", 1)))
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(yaml.Marshal(documents[0].Fields)).To(MatchYAML(want))
	}
}

func TestJSONStreamsAndEscapes(t *testing.T) {
	g := NewWithT(t)
	documents, problems := parseText("{\"a\": \"\\/\\ud83d\\ude00\"}\n[{\n\t\"a\": \"no\"}]")
	g.Expect(problems).To(BeEmpty())
	g.Expect(documents).To(HaveLen(2))
	g.Expect(documents[0].Text("a")).To(Equal("/😀"))
	g.Expect(documents[1].Text("a")).To(Equal("no"))
	g.Expect(documents[1].Line("a")).To(Equal(3))
}

func TestLines(t *testing.T) {
	documents, _ := parseText("---\n---\nspec:\n  labels:\n    a: 1\n    a.b/c: 2\n  list:\n  - x: 1\n  - x: 2\n    z: 3\n")
	for path, line := range map[string]int{
		"": 3, "spec.labels[a.b/c]": 6, "spec.labels.a.b/c": 6, "spec.labels.a": 5, "spec.list[1].z": 10, "spec.list[1].missing": 9, "spec.list[2]": 7,
	} {
		NewWithT(t).Expect(documents[0].Line(path)).To(Equal(line), path)
	}
}

func TestByteOrderMarks(t *testing.T) {
	const text = "name: café\n"
	little, big := []byte{0xff, 0xfe}, []byte{0xfe, 0xff}
	for _, unit := range utf16.Encode([]rune(text)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	for _, raw := range [][]byte{[]byte("\ufeff" + text), little, big} {
		NewWithT(t).Expect(Read([]string{StandardInput}, bytes.NewReader(raw))).To(ConsistOf(HaveField("Text", []byte(text))))
	}
}

type endless struct{}

func (endless) Read(into []byte) (int, error) { return len(into), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	_, err := Read([]string{StandardInput}, endless{})
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("limit of 64 MiB")))
}

func TestAliasBombsAreRefused(t *testing.T) {
	nested := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		nested += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	long := "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 100) + "]\n"
	for _, text := range []string{nested, long, "a: &a [*a]\n"} {
		documents, problems := parseText(text)
		NewWithT(t).Expect(documents).To(BeEmpty())
		NewWithT(t).Expect(problems).To(ConsistOf(HaveField("Message", ContainSubstring("alias"))))
	}
}

func TestDecodeKeepsWhatFits(t *testing.T) {
	g := NewWithT(t)
	var into struct {
		Count int32    `json:"count"`
		Name  string   `json:"name"`
		Zones []string `json:"zones"`
	}
	documents, _ := parseText("count: 3000000000\nname: kept\nzones: [1]\nnmae: x\n")
	var lines []string
	for _, problem := range documents[0].Decode(&into).Sorted() {
		lines = append(lines, problem.String())
	}
	g.Expect(lines).To(Equal([]string{
		"file:1: error: count: 3000000000 is out of range",
		"file:3: error: zones[0]: must be a string, not a whole number: put the value in quotes",
		`file:4: error: nmae: unknown field: did you mean "name"?`,
	}))
	g.Expect(into.Name).To(Equal("kept"))
}

// FuzzParse holds that every document is JSON, and that every problem fits on one line.
func FuzzParse(f *testing.F) {
	f.Add("a: &a {b: [1, 2.5, yes, ~]}\nc: {<<: [*a]}\n---\nkind: List\nitems: [{d: '${E}'}]\n", "a.b[1]")
	f.Add(`{"a": [{"b": null}]} [{"c": 1e999}]`, "a[0].b")
	f.Fuzz(func(t *testing.T, text, path string) {
		documents, problems := parseText(text)
		for _, document := range documents {
			if err := Recode(document.Fields, new(any)); err != nil {
				t.Fatal(err)
			}
			if line := document.Line(path); line < 1 {
				t.Fatalf("line %d", line)
			}
			problems = append(problems, document.Unfilled()...)
		}
		for _, problem := range problems {
			if strings.ContainsAny(problem.String(), "\n\r\x1b") {
				t.Fatalf("%q", problem)
			}
		}
	})
}
