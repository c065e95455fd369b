// Package room grows the lists that a step works in. It doubles them. Append adds only a
// quarter to a long list, and in a step where a heap lands its copies would take longer than the physics.
package room

// Resize gives a list a length. If it must grow, what it held is lost.
func Resize[T comparable](list *[]T, length int) {
	if length > cap(*list) {
		*list = make([]T, 0, max(length, 2*cap(*list)))
	}
	*list = (*list)[:length]
}

// Reserve makes sure that a list can take more elements.
func Reserve[T comparable](list *[]T, more int) {
	if len(*list)+more > cap(*list) {
		grow(list, more)
	}
}

func grow[T comparable](list *[]T, more int) {
	*list = append(make([]T, 0, max(len(*list)+more, 2*cap(*list))), *list...)
}
