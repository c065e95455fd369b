package rigid

// A chip is one of at least fewestInRubble bodies that touch. It is
// no larger than chipRadius, or one of the others is chipRatio times as heavy.
const fewestInRubble, chipRadius, chipRatio = 6, 10, 32

// FindChips is for a world in which things break. It comes just before [World.Sleep].
func (w *World) FindChips() {
	if len(w.sims) <= fewestInRubble {
		return
	}
	w.findHeaviest()
	for i := range w.sims {
		w.sims[w.root(int32(i))].linked++
	}
	for i := range w.sims {
		if s, root := &w.sims[i], &w.sims[w.root(int32(i))]; root.linked >= fewestInRubble && !s.body.IsMover() {
			s.chip = s.radius <= chipRadius || chipRatio*s.body.Shape.Mass < w.sims[root.heaviest].body.Shape.Mass
		}
	}
}
