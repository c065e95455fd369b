package sim

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/entropy"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// numberModels are those of the kinds of field that recur. The functions that use them may round a field in place.
type numberModels struct {
	any, isMap, flag, zero, sign            entropy.Bit
	length, slot, generation, tag, material entropy.Number
	pixels, coordinate, side, power, offset entropy.Number
}

// codeList codes a list's length and its entries, and in reading builds it.
func codeList[T any](t *transfer, list *[]T, code func(*T)) {
	const bytesEach = 256
	if !t.Rare(&t.numbers.any, len(*list) > 0) {
		return
	}
	count := 1 + t.Count(&t.numbers.length, len(*list)-1, 0, math.MaxInt32-1)
	for i := 0; i < count && t.spendBytes(bytesEach); i++ {
		if t.Reading() {
			*list = append(*list, *new(T))
		}
		code(&(*list)[i])
	}
}

func codeID[T ~uint64](t *transfer, id *T) {
	if t.Flag(&t.numbers.isMap, *id == 0) {
		return
	}
	slot := t.Count(&t.numbers.slot, int(*id>>32), 3, rigid.MaxBodies-1)
	*id = T(slot)<<32 | T(uint32(t.Uint(&t.numbers.generation, uint64(uint32(*id)), 2)))
}

func codeMaterial[T ~uint8](t *transfer, m *T) { *m = T(t.Count(&t.numbers.material, int(*m), 1, 255)) }

func (t *transfer) codeTag(tag *uint64) { *tag = t.Uint(&t.numbers.tag, *tag, 0) }

func (t *transfer) codeFlag(flag *bool) { *flag = t.Rare(&t.numbers.flag, *flag) }

func (t *transfer) codeCount(pixels *int) {
	*pixels = int(min(t.Uint(&t.numbers.pixels, uint64(*pixels), 5), math.MaxInt))
}

// codeCoordinate is shortest for one within a map's side, which has so many units to a pixel.
func (t *transfer) codeCoordinate(v int64, side, units int) int64 {
	if inside := side * units; side < geom.MaxCoordinate && !t.Rare(&t.numbers.flag, v < 0 || v >= int64(inside)) {
		return int64(t.Below(int(v), inside))
	}
	limit := int64(coder.Farthest) * int64(units)
	return min(max(t.Int(&t.numbers.coordinate, v, 10), -limit), limit)
}

func (t *transfer) codePixel(p *image.Point) {
	size := t.before.Bounds().Max
	p.X = int(t.codeCoordinate(int64(p.X), size.X, 1))
	p.Y = int(t.codeCoordinate(int64(p.Y), size.Y, 1))
}

// codePlace keeps a point to an eighth of a pixel on each axis.
func (t *transfer) codePlace(p *collide.Vec) {
	const units = 4
	size := t.before.Bounds().Max
	p.X = float64(t.codeCoordinate(unitsOf(p.X, units), size.X, units)) / units
	p.Y = float64(t.codeCoordinate(unitsOf(p.Y, units), size.Y, units)) / units
}

func unitsOf(v, units float64) int64 { return int64(math.Round(v * units)) }

// codeDirection keeps a unit vector to within 3°, and the axes exactly.
func (t *transfer) codeDirection(v *collide.Vec) {
	const bits, quarter = 6, 1 << 4
	if t.Rare(&t.numbers.zero, *v == collide.Vec{}) {
		return
	}
	angle := t.Raw(uint64(unitsOf(floats.Atan2(v.Y, v.X), 2*quarter/math.Pi)), bits)
	*v = axisOf(int64(angle), 4*quarter)
}

// codeAmount keeps a number to within 2%.
func (t *transfer) codeAmount(v *float64) {
	const bits, least, most = 5, -64, 190
	fraction, power := math.Frexp(math.Abs(*v))
	if t.Rare(&t.numbers.zero, *v == 0) {
		return
	}
	negative := t.Rare(&t.numbers.sign, *v < 0)
	power = int(min(max(t.Int(&t.numbers.power, int64(power), 2), least), most))
	digits := t.Raw(uint64(float64(fraction*(2<<bits))), bits)
	if *v = math.Ldexp(float64(2<<bits|digits<<1|1), power-bits-2); negative {
		*v = -*v
	}
}

func (t *transfer) codeTally(counts *tally) {
	codeList(t, (*[]counted)(counts), func(c *counted) {
		codeMaterial(t, &c.material)
		if t.codeCount(&c.pixels); c.material == store.Air {
			t.Fail("it counts pixels of air")
		}
	})
}

func (t *transfer) codeChange(c *change) {
	if !t.Rare(&t.numbers.any, c.any()) {
		return
	}
	size := c.bounds.Size()
	t.codePixel(&c.bounds.Min)
	size.X, size.Y = t.Count(&t.numbers.side, size.X, 5, 1<<30), t.Count(&t.numbers.side, size.Y, 5, 1<<30)
	c.bounds.Max = c.bounds.Min.Add(size)
	t.codeTally(&c.removed)
	if t.Rare(&t.numbers.flag, c.added > 0) {
		t.codeCount(&c.added)
	}
	t.codeFlag(&c.hitRock)
}

func (t *transfer) codeThing(thing *Thing) {
	switch kind(t.Below(int(bitOf(thing.Walker != 0)+2*bitOf(thing.Ball != 0)), 3)) {
	case bodyKind:
		codeID(t, &thing.Body)
	case walkerKind:
		codeID(t, &thing.Walker)
	case ballKind:
		codeID(t, &thing.Ball)
	}
}

// codeEvents codes all but the stamps, which go with the bodies.
func (t *transfer) codeEvents() {
	e := t.events
	if !t.Flag(new(entropy.Bit), e.weight() > 0) {
		return
	}
	t.codeTally(&e.removed)
	t.codeTally(&e.added)
	codeList(t, &e.conversions, func(c *Conversion) {
		codeMaterial(t, &c.Of)
		codeMaterial(t, &c.Into)
		t.codeCount(&c.Pixels)
	})
	t.codeChange(&e.terrain)
	codeBody := func(id *ID) { codeID(t, id) }
	codeList(t, &e.cuts, t.codeCut)
	for _, list := range [...]*[]ID{&e.made, &e.gone, &e.settled, &e.crushed} {
		codeList(t, list, codeBody)
	}
	codeList(t, &e.broken, t.codeBreak)
	codeList(t, &e.cracks, t.codeCrack)
	codeList(t, &e.contacts, t.codeContact)
	codeList(t, &e.walkerHits, t.codeWalkerHit)
	codeList(t, &e.BallHits, t.codeBallHit)
	var balls recordModel
	codeList(t, &e.Spent, func(spent *SpentBall) { t.codeSpent(&balls, spent) })
	codeList(t, &e.Released, t.codeThing)
	codeList(t, &e.Entered, t.codeCrossing)
	codeList(t, &e.Left, t.codeCrossing)
}

func (t *transfer) codeCut(c *cutEvent) {
	codeID(t, &c.body)
	if t.Flag(new(entropy.Bit), len(c.parts) == 1 && c.parts[0] == c.body) {
		c.parts = append(c.parts[:0], c.body)
	} else {
		codeList(t, &c.parts, func(id *ID) { codeID(t, id) })
	}
	t.codeChange(&c.change)
}

func (t *transfer) codeBreak(b *Break) {
	codeID(t, &b.Joint)
	b.Cause = Cause(t.Below(int(b.Cause), int(BodyGone)+1))
	codeID(t, &b.A)
	codeID(t, &b.B)
	t.codePlace(&b.At)
	t.codeTag(&b.Tag)
}

func (t *transfer) codeCrack(c *Crack) {
	codeID(t, &c.Body)
	t.codePlace(&c.At)
	codeMaterial(t, &c.Material)
	t.codeAmount(&c.Energy)
}

func (t *transfer) codeContact(c *rigid.Contact) {
	codeID(t, &c.A)
	codeID(t, &c.B)
	t.codePlace(&c.Point)
	t.codeDirection(&c.Normal)
	t.codeAmount(&c.Impulse)
	t.codeAmount(&c.Speed)
	codeMaterial(t, &c.MaterialA)
	codeMaterial(t, &c.MaterialB)
	if c.Began = true; c.A == 0 || c.Impulse <= 0 {
		t.Fail("a contact has no body, or no impulse")
	}
}

func (t *transfer) codeWalkerHit(h *WalkerHit) {
	codeID(t, &h.Walker)
	codeID(t, &h.Body)
	codeID(t, &h.Other)
	t.codePlace(&h.Point)
	t.codeDirection(&h.Normal)
	t.codeAmount(&h.Impulse)
	t.codeAmount(&h.Speed)
	codeMaterial(t, &h.Material)
}

func (t *transfer) codeBallHit(h *BallHit) {
	const fractionBits = 5
	codeID(t, &h.Ball)
	t.codeTag(&h.Tag)
	codeID(t, &h.Walker)
	codeID(t, &h.Body)
	t.codePlace(&h.Point)
	near := h.Point.Pixel()
	h.Pixel.X = near.X + int(t.Int(&t.numbers.offset, int64(h.Pixel.X-near.X), 0))
	h.Pixel.Y = near.Y + int(t.Int(&t.numbers.offset, int64(h.Pixel.Y-near.Y), 0))
	t.codeDirection(&h.Normal)
	h.Fraction = float64(t.Below(int(unitsOf(h.Fraction, 1<<fractionBits)), 1<<fractionBits+1)) / (1 << fractionBits)
	t.codeFlag(&h.StartedInside)
	codeMaterial(t, &h.Material)
	t.codeAmount(&h.Velocity.X)
	t.codeAmount(&h.Velocity.Y)
	t.codeAmount(&h.Speed)
	h.Obstacle = -1
}

// codeSpent codes the ball against what its slot held, and its motion roughly.
func (t *transfer) codeSpent(m *recordModel, spent *SpentBall) {
	codeID(t, &spent.ID)
	t.codeFlag(&spent.Left)
	position, velocity := spent.Ball.Position, spent.Ball.Velocity
	t.codePlace(&position)
	t.codeAmount(&velocity.X)
	t.codeAmount(&velocity.Y)
	old := t.from.balls.table.Get(slotOf(spent.ID)).value
	spent.Ball.Position, spent.Ball.Velocity = old.Position, old.Velocity
	codeRecord(t, m, func(b *Ball, _ int32, c *coder.Coder) { b.code(c) }, 0, &old, &old, &spent.Ball)
	spent.Ball.Position, spent.Ball.Velocity = position, velocity
}

func (t *transfer) codeCrossing(c *Crossing) {
	codeID(t, &c.Sensor)
	t.codeTag(&c.Tag)
	t.codeThing(&c.Thing)
}
