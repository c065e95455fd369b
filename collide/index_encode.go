package collide

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"strings"
)

const indexFormat = 1

// An encodedIndex is all that an index's answers depend on. The shape of the tree is not
// among that, so decoding builds a new one. Every slot is named exactly once in Boxes, Next
// or Retired, which keeps an index's memory in proportion to its encoding.
type encodedIndex[T any] struct {
	Format  int               `json:"format"`
	Boxes   []encodedEntry[T] `json:"boxes,omitempty"`
	Next    []ID              `json:"next,omitempty"`    // what Insert gives next, before it adds a slot
	Retired []ID              `json:"retired,omitempty"` // the last ID of each slot that has used up its versions
	Pairs   [][2]ID           `json:"pairs,omitempty"`   // at the last AppendPairChanges
}

type encodedEntry[T any] struct {
	ID    ID     `json:"id"`
	Box   string `json:"box"` // as text, since JSON has no NaN or infinity, and gob drops the sign of −0
	Value T      `json:"value"`
}

// MarshalJSON encodes the index whole: its boxes, values and IDs, the IDs that it will give
// next, and the pairs that [Index.AppendPairChanges] remembers. Values are encoded by
// package encoding/json, under its rules. It is a query, not an edit.
func (x indexState[T]) MarshalJSON() ([]byte, error) { return json.Marshal(x.encode()) }

// UnmarshalJSON replaces the index with what MarshalJSON wrote. On an error the index is
// unchanged. So it is for null, and for {}, which holds no index.
func (x *indexState[T]) UnmarshalJSON(data []byte) error {
	var e encodedIndex[T]
	if err := json.Unmarshal(data, &e); err != nil {
		return fmt.Errorf("collide: decoding an index: %w", err)
	}
	if inner := bytes.Trim(data, "{} \t\r\n"); len(inner) == 0 || string(inner) == "null" {
		return nil
	}
	return x.decode(&e)
}

// GobEncode is MarshalJSON for package encoding/gob, which also encodes the values.
func (x indexState[T]) GobEncode() ([]byte, error) {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(x.encode()); err != nil {
		return nil, fmt.Errorf("collide: encoding an index: %w", err)
	}
	return data.Bytes(), nil
}

// GobDecode replaces the index with what GobEncode wrote. On an error the index is unchanged.
func (x *indexState[T]) GobDecode(data []byte) error {
	var e encodedIndex[T]
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&e); err != nil {
		return fmt.Errorf("collide: decoding an index: %w", err)
	}
	return x.decode(&e)
}

func (x *indexState[T]) encode() *encodedIndex[T] {
	e := &encodedIndex[T]{Format: indexFormat, Boxes: make([]encodedEntry[T], 0, x.count), Pairs: x.reported}
	for slot, b := range x.tree.boxes {
		switch id := x.tree.id(int32(slot)); {
		case x.tree.has(id):
			e.Boxes = append(e.Boxes, encodedEntry[T]{id, string(formatVecs([]*Vec{&b.Min, &b.Max})), x.values[slot]})
		case id.version() == retired:
			e.Retired = append(e.Retired, id|lastVersion)
		}
	}
	for i := len(x.free) - 1; i >= 0; i-- {
		e.Next = append(e.Next, x.tree.id(x.free[i])+1)
	}
	return e
}

func (x *indexState[T]) decode(e *encodedIndex[T]) error {
	var decoded indexState[T]
	if err := decoded.fill(e); err != nil {
		return fmt.Errorf("collide: decoding an index: %w", err)
	}
	*x = decoded
	return nil
}

// fill makes an empty index into the one that e describes.
func (x *indexState[T]) fill(e *encodedIndex[T]) error {
	if e.Format != indexFormat {
		return fmt.Errorf("its format is %d, and this release reads only %d", e.Format, indexFormat)
	}
	newest, err := e.newestVersions()
	if err != nil {
		return err
	}
	for range newest {
		x.tree.addSlot() // with version 0, as a retired slot has
	}
	x.values, x.count = make([]T, len(newest)), len(e.Boxes)
	for _, entry := range e.Boxes {
		var b Box
		if err := parseVecs([]*Vec{&b.Min, &b.Max}, strings.Fields(entry.Box)); err != nil {
			return fmt.Errorf("the box of ID %d: %w", entry.ID, err)
		}
		x.tree.versions[entry.ID.slot()], x.values[entry.ID.slot()] = entry.ID.version(), entry.Value
		x.tree.update(entry.ID, b)
	}
	for i := len(e.Next) - 1; i >= 0; i-- {
		id := e.Next[i]
		x.tree.versions[id.slot()], x.free = id.version()-1, append(x.free, id.slot())
	}
	x.reported = e.Pairs
	return checkPairs(e.Pairs, newest)
}

// newestVersions checks e's IDs, and returns the last version that each slot has given out.
func (e *encodedIndex[T]) newestVersions() ([]uint32, error) {
	ids := make([]ID, 0, len(e.Boxes)+len(e.Next)+len(e.Retired))
	for _, entry := range e.Boxes {
		ids = append(ids, entry.ID)
	}
	ids = append(append(ids, e.Next...), e.Retired...)
	newest := make([]uint32, len(ids))
	for i, id := range ids {
		isNext, isRetired := i >= len(e.Boxes) && i < len(ids)-len(e.Retired), i >= len(ids)-len(e.Retired)
		switch {
		case id&1 == 0 || isNext && id.version() == 1 || isRetired && id.version() != lastVersion:
			return nil, fmt.Errorf("no index would list ID %d there", id)
		case uint64(id>>32) >= uint64(len(ids)):
			return nil, fmt.Errorf("ID %d is out of range, or entries before it are missing", id)
		case newest[id.slot()] != 0:
			return nil, fmt.Errorf("ID %d has the same place as another", id)
		}
		newest[id.slot()] = id.version() - 2*uint32(bit(isNext))
	}
	return newest, nil
}

// checkPairs checks that pairs are sorted, and of IDs that have been given out.
func checkPairs(pairs [][2]ID, newest []uint32) error {
	for i, pair := range pairs {
		for _, id := range pair {
			if id&1 == 0 || uint64(id>>32) >= uint64(len(newest)) || id.version() > newest[id.slot()] {
				return fmt.Errorf("pair %d has ID %d, which was never given out", i, id)
			}
		}
		if pair[0].slot() >= pair[1].slot() || i > 0 && comparePairs(pairs[i-1], pair) >= 0 {
			return fmt.Errorf("pair %d is out of order or repeated", i)
		}
	}
	return nil
}
