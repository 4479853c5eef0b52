package rules

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"gotest.tools/v3/assert"
)

type toySpec struct {
	Size  string    `json:"size"  edit:"fixed"`
	Note  string    `json:"note"  edit:"none"`
	Spot  *toySpot  `json:"spot"  edit:"replace"`
	Items []toyItem `json:"items" edit:"inplace"`
}

type toySpot struct {
	On    bool `json:"on" edit:"inplace"`
	Price int  `json:"price"`
}

type toyItem struct {
	Name  string `json:"name"`
	Range string `json:"range" edit:"fixed"`
}

func (s *toySpec) DeepCopy() *toySpec {
	c := *s
	c.Items = slices.Clone(s.Items)
	if s.Spot != nil {
		c.Spot = new(*s.Spot)
	}
	return &c
}

func toyMeaning(s *toySpec) any {
	meaning := map[string]any{"size": cmp.Or(s.Size, "small"), "note": s.Note}
	if s.Spot != nil && s.Spot.On {
		meaning["price"] = s.Spot.Price
	}
	for _, item := range s.Items {
		meaning["item "+item.Name] = item.Range
	}
	return meaning
}

func TestEdits(t *testing.T) {
	a, b := toyItem{"a", "1"}, toyItem{"b", "2"}
	for name, c := range map[string]struct {
		before, after toySpec
		want          []string
	}{
		"a changed value":           {toySpec{}, toySpec{Size: "large"}, []string{"spec.size fixed"}},
		"a default spelled out":     {toySpec{}, toySpec{Size: "small"}, nil},
		"a field that is not sent":  {toySpec{}, toySpec{Note: "x"}, nil},
		"a field with no effect":    {toySpec{}, toySpec{Spot: &toySpot{Price: 1}}, nil},
		"a field and its switch":    {toySpec{}, toySpec{Spot: &toySpot{On: true, Price: 1}}, []string{"spec.spot.on inplace", "spec.spot.price replace"}},
		"items in another order":    {toySpec{Items: []toyItem{a, b}}, toySpec{Items: []toyItem{b, a}}, nil},
		"an item added in front":    {toySpec{Items: []toyItem{a}}, toySpec{Items: []toyItem{b, a}}, []string{"spec.items inplace"}},
		"an item moved and changed": {toySpec{Items: []toyItem{a, b}}, toySpec{Items: []toyItem{b, {"a", "3"}}}, []string{"spec.items[1].range fixed"}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, edit := range edits(&c.before, &c.after, toyMeaning) {
				got = append(got, fmt.Sprint(edit.Path, " ", edit.Class))
			}
			assert.DeepEqual(t, got, c.want)
		})
	}
}
