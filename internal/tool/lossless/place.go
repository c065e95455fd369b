package lossless

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const rootName = "State"

// A place is a part of the state, as the last step on the way to it. The root is nil.
type place struct {
	parent *place
	kind   stepKind
	field  *field
	index  int
	key    string
}

type stepKind int

const (
	toField stepKind = iota
	toIndex
	toKey
	toPointee
)

// A path is a place as it is stored: keys of fields and maps, indices, and "*" to follow a pointer.
type path []string

func (at *place) steps() (steps []*place) {
	for ; at != nil; at = at.parent {
		steps = append(steps, at)
	}
	slices.Reverse(steps)
	return steps
}

func (at *place) path() path {
	p := path{}
	for _, step := range at.steps() {
		switch step.kind {
		case toField:
			p = append(p, step.field.key)
		case toIndex:
			p = append(p, strconv.Itoa(step.index))
		case toKey:
			p = append(p, step.key)
		case toPointee:
			p = append(p, "*")
		}
	}
	return p
}

// String spells the place as Go does, and cuts a very long one short.
func (at *place) String() string {
	var s strings.Builder
	s.WriteString(rootName)
	for _, step := range at.steps() {
		switch {
		case s.Len() > 200:
			return s.String() + "..."
		case step.kind == toField && step.field.name != "":
			s.WriteString("." + step.field.name)
		case step.kind == toIndex:
			fmt.Fprintf(&s, "[%d]", step.index)
		case step.kind == toKey:
			fmt.Fprintf(&s, "[%q]", step.key)
		}
	}
	return s.String()
}

func (p path) String() string { return fmt.Sprintf("%.200q", strings.Join(p, ".")) }
