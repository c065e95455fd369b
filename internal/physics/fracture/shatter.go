package fracture

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	// The first crack may take all of a blow's energy. More follow while they take no more than this share.
	crackShare = 0.4

	// A crack stops at a material that is over this many times as tough as the one that was struck.
	toughest = 3

	mostCells = 40

	// The radii of a chip.
	smallestChip, largestChip = 4, 64

	// largestWhole is the most pixels in the bounds of a body that cracks right across.
	largestWhole = 256 * 256

	deepestBore = 64
)

// Pixels say what a solid is made of.
type Pixels interface {
	// Material returns Air where there is nothing.
	Material(x, y int) store.Material

	// ReadMaterials sets those of a rectangle, row by row.
	ReadMaterials(dst []store.Material, r image.Rectangle)
}

// A Solid is a body, or the map.
type Solid struct {
	Pixels
	Bounds    image.Rectangle
	Toughness *[256]float64 // by material; 0 never cracks
	Diagonal  bool          // pixels that meet at a corner are joined

	// Area is that of a body, and Toughest the greatest toughness in it, which is infinite if
	// some of it never cracks. The map has neither.
	Area     int
	Toughest float64
}

// A Blow is energy that enters a solid at a point.
type Blow struct {
	At, Way   collide.Vec // the way has length 1, and leads inwards
	Energy    float64
	Toughness float64 // at that point

	// Distance is how far back a blast was, which the cracks point at.
	Distance float64

	// Coarseness, if it is over the usual, is the fewest pixels that a crack leaves on either side.
	Coarseness int

	// Shortest is the least length of crack that is worth a chip.
	Shortest float64

	Shot Shot

	// Snapped, which may be nil, is a crack that the blow has already made, at SnappedAt and for SnapEnergy.
	Snapped    *grid.Grid
	SnappedAt  collide.Vec
	SnapEnergy float64
}

// A Shot is what struck, if it may bore right through. The zero value is none.
type Shot struct {
	From, Way collide.Vec // its centre, and its heading, of length 1
	Radius    float64

	// Crushes makes dust of the plug that it drives out however deep that is, and not shards.
	Crushes bool
}

// The labels of a window's pixels. Those from firstCell up are cells.
const (
	air uint8 = iota
	intact
	dust
	plugDust
	firstCell
)

// A Shatterer is the scratch for making patterns. The zero value is ready.
type Shatterer struct {
	solid  *Solid
	blow   *Blow
	dice   Dice
	spent  float64
	bottom collide.Vec // of the chip

	// The window has a border of a pixel, so that every pixel of a cell has its neighbours.
	window    image.Rectangle
	materials []store.Material
	labels    []uint8

	spans []span // cell by cell, and those of cells that have been cracked
	cells []cell
	queue []pixel
	seen  []bool
	knife knife
}

// A pixel is a place in the window.
type pixel struct{ x, y int32 }

func (s *Shatterer) index(p pixel) int { return int(p.y)*s.window.Dx() + int(p.x) }

func (s *Shatterer) middle(p pixel) collide.Vec {
	return geom.Middle(s.window.Min.Add(image.Pt(int(p.x), int(p.y))))
}

// ChipRadius returns how far a blow reaches into thick ground, given the length of crack that it can pay for.
func ChipRadius(length float64) float64 {
	return min(max(float64(1.2*math.Sqrt(length)), smallestChip), largestChip)
}

// Dice give the chance in a pattern.
type Dice interface {
	// Roll returns a number from 0 up to 1.
	Roll() float64
}

func (s *Shatterer) between(low, high float64) float64 {
	return low + float64((high-low)*s.dice.Roll())
}

// Bores reports whether a blow's shot would go right through.
func (s *Shatterer) Bores(solid *Solid, blow *Blow) bool {
	s.solid, s.blow, s.spent = solid, blow, blow.SnapEnergy
	_, bores := s.planBore()
	return bores
}

// Shatter returns what a blow breaks off, which may be nothing.
func (s *Shatterer) Shatter(solid *Solid, blow *Blow, dice Dice) Pattern {
	s.solid, s.blow, s.dice, s.spent = solid, blow, dice, blow.SnapEnergy
	s.spans, s.cells, s.window, s.bottom = s.spans[:0], s.cells[:0], image.Rectangle{}, blow.At

	bore, bores := s.planBore()
	length, depth := blow.Energy/blow.Toughness, s.depth()
	size := solid.Bounds.Size()
	whole := solid.Area > 0 && solid.Toughest <= toughest*blow.Toughness && int64(size.X)*int64(size.Y) <= largestWhole
	if whole && (bores || s.spent > 0 || length >= min(depth, float64(solid.Area)/float64(max(size.X, size.Y)))) {
		s.read(solid.Bounds)
		if bores {
			s.drive(&bore)
		}
		s.crackAcross(bores, depth)
		if s.spent > 0 {
			return s.pattern(bores)
		}
		s.spans, s.cells = s.spans[:0], s.cells[:0]
	}
	if !bores && length < min(blow.Shortest, 2*depth) {
		return s.pattern(false)
	}
	// A thin wall breaks further, as the rim of the chip is then mostly in the air.
	const thinReach = 2.5
	radius := ChipRadius(length)
	far := min(float64(thinReach*radius), largestChip)
	if !bores && depth > radius {
		far = radius
	}
	s.read(geom.Grow(collide.Box{Min: blow.At, Max: blow.At}, float64(2*far)).Rect().Union(bore.bounds).Intersect(solid.Bounds))
	if bores {
		s.drive(&bore)
	}
	if far == radius || !s.chip(far, depth < radius, float64(crackShare*blow.Energy)-s.spent) {
		s.chip(radius, depth < radius, s.allowance())
	}
	s.crackCells()
	return s.pattern(bores)
}

// allowance returns the energy that the next crack may take.
func (s *Shatterer) allowance() float64 {
	if s.spent == 0 {
		return s.blow.Energy
	}
	return float64(crackShare*s.blow.Energy) - s.spent
}

func (s *Shatterer) cracks(m store.Material) bool {
	toughness := s.solid.Toughness[m]
	return toughness > 0 && toughness <= toughest*s.blow.Toughness
}

func (s *Shatterer) materialAt(at collide.Vec) store.Material {
	p := at.Pixel()
	return s.solid.Material(p.X, p.Y)
}

// depth returns how thick the solid is, straight ahead of the blow.
func (s *Shatterer) depth() float64 {
	const skin, deepest = 2, 256 // the fitted surface strays from the pixels
	pixels := 0
	for i := 0; i < deepest; i++ {
		if s.materialAt(s.blow.At.Add(s.blow.Way.Scale(float64(i)+0.5))) != store.Air {
			pixels++
		} else if i >= skin {
			break
		}
	}
	return float64(max(pixels, 1))
}

// read fills the window with a part of the solid.
func (s *Shatterer) read(r image.Rectangle) {
	s.window = r.Inset(-1)
	area := s.window.Dx() * s.window.Dy()
	s.materials, s.labels = slices.Grow(s.materials[:0], area)[:area], slices.Grow(s.labels[:0], area)[:area]
	s.solid.ReadMaterials(s.materials, s.window)
	for i, m := range s.materials {
		s.labels[i] = min(uint8(m), intact)
	}
	if s.blow.Snapped != nil {
		for p := range s.blow.Snapped.Points() {
			if p.In(r) {
				s.labels[(p.Y-s.window.Min.Y)*s.window.Dx()+p.X-s.window.Min.X] = dust
			}
		}
	}
}

// A bore is the way of a shot through a solid, between two distances from the shot's centre.
type bore struct {
	from, to float64
	bounds   image.Rectangle
	energy   float64
	pixels   int // in the shot's own width
}

// A plug is wider than its shot by clearance, and widens by flare for each pixel of depth, so that it cannot jam.
const clearance, flare = 1.5, 0.3

// planBore finds whether the shot can go right through. That takes a crack along each side.
func (s *Shatterer) planBore() (b bore, ok bool) {
	shot := &s.blow.Shot
	if shot.Way == (collide.Vec{}) {
		return bore{}, false
	}
	deepest := float64(deepestBore)
	if !shot.Crushes {
		deepest = min(float64(2*shot.Radius)+smallestChip, deepest)
	}
	// It keeps clear of a floor that it only slides on.
	side, rails := geom.Perpendicular(shot.Way), int(max(shot.Radius-1, 0))
	struck := s.blow.At.Sub(shot.From).Dot(shot.Way)
	b.from = struck - shot.Radius - clearance
	for b.to = b.from; b.to < struck+deepest && b.energy <= s.allowance(); b.to++ {
		var sum float64
		for rail := -rails; rail <= rails; rail++ {
			m := s.materialAt(shot.From.Add(shot.Way.Scale(b.to)).Add(side.Scale(float64(rail))))
			if m != store.Air && !s.cracks(m) {
				return bore{}, false
			}
			if sum += s.solid.Toughness[m]; m != store.Air {
				b.pixels++
			}
		}
		if b.energy += 2 * sum / float64(2*rails+1); sum == 0 && b.energy > 0 && b.to > struck {
			b.to += clearance + 1
			first, last := shot.From.Add(shot.Way.Scale(b.from)), shot.Way.Scale(b.to-b.from)
			b.bounds = geom.Grow(geom.Stretch(collide.Box{Min: first, Max: first}, last), b.halfWidth(shot, b.to)).Rect()
			return b, true
		}
	}
	return bore{}, false
}

func (b *bore) halfWidth(shot *Shot, along float64) float64 {
	return shot.Radius + clearance + float64(flare*min(max(along-b.from-shot.Radius, 0), float64(2*shot.Radius)+smallestChip))
}

// drive frees the plug of a bore.
func (s *Shatterer) drive(b *bore) {
	const smallPlug = 100 // whose shards would jam between the shot and the sides
	shot, label := &s.blow.Shot, s.nextLabel()
	r := b.bounds.Intersect(s.window.Inset(1)).Sub(s.window.Min)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p := pixel{int32(x), int32(y)}
			i, away := s.index(p), s.middle(p).Sub(shot.From)
			along := away.Dot(shot.Way)
			switch {
			case s.labels[i] != intact || !s.cracks(s.materials[i]):
			case along < b.from || along > b.to || math.Abs(away.Cross(shot.Way)) > b.halfWidth(shot, along):
			case shot.Crushes || b.pixels <= smallPlug:
				s.labels[i] = plugDust
			default:
				s.labels[i] = label
			}
		}
	}
	s.addCell()
	s.spent += b.energy
}

// crackAcross makes a cell of all that is left of a body, and cracks it.
func (s *Shatterer) crackAcross(bored bool, depth float64) {
	label := s.nextLabel()
	for i, own := range s.labels {
		if own == intact {
			s.labels[i] = label
		}
	}
	switch {
	case !s.addCell():
	case bored:
		s.partSides()
	case s.spent == 0 && depth < float64(s.slenderest(depth)*s.cells[0].extent(geom.Perpendicular(s.blow.Way))):
		const lean = 0.3
		s.crack(len(s.cells)-1, s.blow.At, s.blow.Way.Add(geom.Perpendicular(s.blow.Way).Scale(s.between(-lean, lean))).Unit(), true)
	}
	s.crackCells()
}

// partSides makes two cells of the latest, which a bore has cut in two.
func (s *Shatterer) partSides() { s.crack(len(s.cells)-1, s.blow.Shot.From, s.blow.Shot.Way, false) }

// chip frees what is joined to the place of the blow within a rough polygon, if its rim takes no more
// than some energy. It is a bowl that opens towards the blow, or in a thin wall away from it.
func (s *Shatterer) chip(radius float64, thin bool, allowance float64) bool {
	const sides, shallow = 7, 0.3
	start, found := s.struckPixel()
	if !found {
		return false
	}
	opening := s.blow.Way.Scale(-radius)
	if thin {
		opening = opening.Neg()
	}
	center := s.blow.At.Add(opening.Scale(shallow))
	var normals [sides]collide.Vec
	var limits [sides]float64
	for i, turn := 0, s.between(0, 1); i < sides; i++ {
		normals[i] = collide.NewRotation(float64((float64(i) + turn + s.between(-0.2, 0.2)) * (2 * math.Pi / sides))).Axes()[0]
		limits[i] = normals[i].Dot(center) + float64(radius*s.between(0.8, 1.2))
	}
	inner := image.Rect(1, 1, s.window.Dx()-1, s.window.Dy()-1)
	within := func(p pixel) bool {
		at := s.middle(p)
		for i, normal := range normals {
			if normal.Dot(at) > limits[i] {
				return false
			}
		}
		return image.Pt(int(p.x), int(p.y)).In(inner)
	}
	energy, area := s.flood(start, within)
	if energy > allowance || area < speckArea {
		return false
	}
	for _, p := range s.queue {
		if i := s.index(p); s.labels[i] == intact {
			s.labels[i] = s.nextLabel()
		}
	}
	s.addCell()
	if bored := s.spent > s.blow.SnapEnergy; bored {
		s.partSides()
	}
	s.spent, s.bottom = s.spent+energy, s.blow.At.Sub(opening)
	return true
}

// struckPixel returns the nearest one to the blow that cracks.
func (s *Shatterer) struckPixel() (nearest pixel, found bool) {
	const reach = 2
	least, r := math.Inf(1), geom.PixelRect(s.blow.At.Pixel()).Inset(-reach).Intersect(s.window.Inset(1)).Sub(s.window.Min)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p := pixel{int32(x), int32(y)}
			if distance := geom.DistanceSquared(s.middle(p), s.blow.At); distance < least && s.cracks(s.materials[s.index(p)]) {
				nearest, found, least = p, true, distance
			}
		}
	}
	return nearest, found
}

// flood queues the pixels that crack and are joined to one, within a limit. It returns the energy of
// the rim of those that are intact, and their number.
func (s *Shatterer) flood(start pixel, within func(pixel) bool) (energy float64, area int) {
	const lengthOfSide = math.Pi / 4 // a staircase is longer than its slope by the inverse, on average
	s.seen = slices.Grow(s.seen[:0], len(s.labels))[:len(s.labels)]
	clear(s.seen)
	s.queue, s.seen[s.index(start)] = append(s.queue[:0], start), true
	for next := 0; next < len(s.queue); next++ {
		p := s.queue[next]
		own := s.index(p)
		if s.labels[own] == intact {
			area++
		}
		for _, q := range [...]pixel{{p.x - 1, p.y}, {p.x + 1, p.y}, {p.x, p.y - 1}, {p.x, p.y + 1}} {
			switch i := s.index(q); {
			case s.seen[i] || s.labels[i] == air:
			case s.cracks(s.materials[i]) && within(q):
				s.queue, s.seen[i] = append(s.queue, q), true
			case s.labels[own] == intact && s.labels[i] == intact:
				energy += float64(lengthOfSide * s.solid.Toughness[s.materials[own]])
			}
		}
	}
	return energy, area
}
