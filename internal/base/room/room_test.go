package room

import "testing"

func TestAListKeepsItsElementsAndSeldomMoves(t *testing.T) {
	var list []int
	moves := 0
	for i := range 1 << 16 {
		before := cap(list)
		if Reserve(&list, 1); cap(list) != before {
			moves++
		}
		list = list[:i+1]
		list[i] = i
	}
	for i, got := range list {
		if got != i {
			t.Fatalf("element %d is %d", i, got)
		}
	}
	if moves > 17 {
		t.Errorf("it moved %d times", moves)
	}
}

func TestResizingReusesAList(t *testing.T) {
	list := []int{1, 2, 3}
	Resize(&list, 1)
	if Resize(&list, 3); list[2] != 3 {
		t.Errorf("it is %v", list)
	}
	if Resize(&list, 4); len(list) != 4 || cap(list) != 6 {
		t.Errorf("it has %d elements, and room for %d", len(list), cap(list))
	}
}
