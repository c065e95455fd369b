package crater

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/terrain"
)

// A Filter chooses what a query sees. The zero value sees the map, every body and every walker.
type Filter struct {
	Materials  terrain.Filter // in the map and in bodies
	Ignore     uint32         // passes through the bodies and the walkers in any of these layers
	Skip       ID             // passes through this body, such as the one that looks or shoots
	SkipWalker WalkerID       `json:",omitzero"` // and through this walker
}

func (f *Filter) internal() sim.Filter {
	return sim.Filter{Materials: f.Materials, Ignore: f.Ignore, Skip: f.Skip, SkipWalker: f.SkipWalker}
}

// A Hit is where a ray or a moving shape first meets a space. All of it is in the
// map's coordinates: for a body, Pixel holds the middle of the pixel that was hit.
type Hit struct {
	terrain.Hit
	Body   ID       // 0 for the map or a walker
	Walker WalkerID `json:",omitzero"` // 0 unless a walker was hit; Material is then Air
}

// Raycast returns where a point that moves by delta first enters a solid pixel of
// the map or of a body, by the rules of [terrain.Map.Raycast], or a walker's box. Of things
// that are hit at the same time, the map comes first, then the bodies and then the walkers, each by ID.
//
// The first query to reach a body allocates a map of its pixels. Later ones allocate nothing.
func (s *Space) Raycast(from, delta collide.Vec, f Filter) (Hit, bool) {
	hit, found := engineOf(s).Raycast(from, delta, f.internal())
	return Hit{hit.Hit, hit.Body, hit.Walker}, found
}

// Sweep is [Space.Raycast] for a shape. Moved by the hit's fraction, it overlaps nothing.
func (s *Space) Sweep(shape collide.Shape, delta collide.Vec, f Filter) (Hit, bool) {
	hit, found := engineOf(s).Sweep(shape, delta, f.internal())
	return Hit{hit.Hit, hit.Body, hit.Walker}, found
}

// AppendOverlapping appends what a shape overlaps: 0 for the map, and then the
// bodies in order of ID. It allocates as [Space.Raycast] does.
func (s *Space) AppendOverlapping(dst []ID, shape collide.Shape, f Filter) []ID {
	return engineOf(s).AppendOverlapping(dst, shape, f.internal())
}

// AppendOverlappingWalkers appends the walkers that a shape overlaps, in order of ID. It allocates nothing.
func (s *Space) AppendOverlappingWalkers(dst []WalkerID, shape collide.Shape, f Filter) []WalkerID {
	return engineOf(s).AppendOverlappingWalkers(dst, shape, f.internal())
}
