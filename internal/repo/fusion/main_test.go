package main

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestEveryUnsafeFunctionIsFoundAndNoOther(t *testing.T) {
	found, _, err := check([]string{"./testdata/sample"})
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Fields(`
		Embedding.UnsafeReceiver Embedding.UnsafeStore Holder[float64].UnsafeAdd Large.UnsafeField Large.UnsafeValue
		Opaque.UnsafeHidden UnsafeArray UnsafeDifference UnsafeGeneric UnsafeHalf UnsafePointer UnsafeProduct
		UnsafeSum UnsafeVariadic Vec.UnsafeReceiver Vec.UnsafeStore`)
	for i := range want {
		want[i] = "sample." + want[i]
	}
	if got := slices.Sorted(maps.Keys(found)); !slices.Equal(got, want) {
		t.Errorf("found %v\nwant  %v", got, want)
	}
	for _, arch := range architectures {
		if !slices.Contains(found["sample.UnsafeSum"], "in0 on "+arch) {
			t.Errorf("a plain sum is not seen on %s: %v", arch, found["sample.UnsafeSum"])
		}
	}
}
