package terrain

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/crater2d/crater/internal/ground/store"
)

// Counts is a number of pixels for each material, which [Change.RemovedOf] reads.
// The zero value is none, and equal counts compare equal.
type Counts struct{ countsHandle }

type countsHandle = store.CountsHandle

func (c *Counts) internal() *store.Counts { return store.CountsOf(&c.countsHandle) }

// MarshalText encodes c as pairs of a material and its count, such as "1:250 3:12".
func (c Counts) MarshalText() ([]byte, error) {
	var pairs []string
	for material, n := range c.internal().All() {
		pairs = append(pairs, fmt.Sprintf("%d:%d", material, n))
	}
	return []byte(strings.Join(pairs, " ")), nil
}

// UnmarshalText replaces c with what [Counts.MarshalText] wrote. On an error c is unchanged.
func (c *Counts) UnmarshalText(text []byte) error {
	var counts store.Counts
	var previous, total uint64
	for pair := range strings.FieldsSeq(string(text)) {
		before, after, _ := strings.Cut(pair, ":")
		material, materialErr := strconv.ParseUint(before, 10, 8)
		n, countErr := strconv.ParseUint(after, 10, strconv.IntSize-1)
		if materialErr != nil || countErr != nil || material <= previous {
			return fmt.Errorf(`terrain: %.30q is not a material and a count, such as "1:250", in ascending order`, pair)
		}
		previous, total = material, total+n
		if total > 1<<32 {
			return fmt.Errorf("terrain: the counts up to %.30q are over 2^32, more than any map holds", pair)
		}
		counts.Add(store.Material(material), int(n))
	}
	*c.internal() = counts
	return nil
}

// GobEncode is [Counts.MarshalText] for package encoding/gob.
func (c Counts) GobEncode() ([]byte, error) { return c.MarshalText() }

// GobDecode is [Counts.UnmarshalText] for package encoding/gob.
func (c *Counts) GobDecode(data []byte) error { return c.UnmarshalText(data) }
