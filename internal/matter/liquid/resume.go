package liquid

import "image"

// AppendAwake appends the areas that the next step must look at, besides those that have state.
func (l *System) AppendAwake(dst []image.Rectangle) []image.Rectangle {
	return append(dst, l.changed...)
}

// Resume spares a new System the search of the whole map. It takes what [System.AppendAwake] gave for a map like its own.
func (l *System) Resume(awake []image.Rectangle) {
	l.changed = l.changed[:0]
	for _, r := range awake {
		l.Look(r)
	}
}
