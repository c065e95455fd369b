package sim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"math"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/entropy"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/matter/liquid"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// A delta carries what is shown of a space: its pixels, its things with their poses rounded, and its events.
// Rounding twice changes nothing, so a client that has loaded an exact save and one that has followed deltas
// show the same, and both can read the next. docs/save-format.md gives the layout.
//
// One rule keeps the reader in step with the writer: how a field is coded depends only on what is shown. Colours
// and the paths of particles may differ on a client, so they serve as guesses, and never choose what is read next.
//
// transfer.code lists the fields once, for both writing and reading. A reader builds a new snapshot
// beside its own, checks its digest, and only then restores the space to it. The digest is a hash
// of what is shown. Each shared chunk of a table keeps its own part of that, so sleepers are not
// visited.
//
//   - Pixels are coded one at a time from their neighbours, as in JBIG, and only near a border or a
//     change.
//   - A new body is coded against what it came from: the pixels that the map has lost, or its
//     parent's. It takes its colours from those, which is also how a client keeps its art when the
//     server has none. A body that settles is laid by the client.
//   - Poses are coded against where the old and new velocities lead. Walkers, balls, joints, ropes
//     and sensors are the words of their saves, against a guess.
//   - A particle is sent as it was thrown. Both ends fly it, and the writer sends it again if it
//     has strayed.
//   - Events are kept from a space's first snapshot on, in a chapter for each snapshot
//     (history.go). They are not state.

const (
	deltaMagic   = 0x8b
	deltaVersion = 1
	deltaHead    = 6 // those two, and the digest of the base
)

// A transfer writes or reads one delta.
type transfer struct {
	*entropy.Coder

	// In reading, to starts as a copy of from, and is changed as the fields arrive.
	from, to      *Snapshot
	before, after *terrain.Map
	space         *Space // in reading
	limits        deltaLimits

	steps   int
	colors  bool // the writer may send colours
	painted bool // it has a picture, and sends those of the map
	events  *events

	tiles   []changedTile
	balls   []int32 // the slots that have changed
	sources []source
	landed  []landing
	art     artCache
	laid    overlay

	numbers numberModels
	shades  colorModel
	shapes  shapeModels
}

// code is the whole of a delta's content.
func (t *transfer) code() {
	const usualSteps = 3
	t.steps = usualSteps + int(t.Int(new(entropy.Number), int64(t.steps-usualSteps), 0))
	if t.steps < 0 || t.steps > math.MaxInt32 {
		t.Fail("its number of steps is out of range")
		return
	}
	t.painted = t.Raw(bitOf(t.painted), 1) == 1

	t.codeEvents()             // delta_events.go
	t.codePixels()             // delta_map.go
	walkers := t.codeWalkers() // delta_things.go
	t.codeBodies()             // delta_bodies.go, with delta_shapes.go
	t.placeMovers(walkers)
	t.codeJoints()
	t.codeBalls()
	t.codeRopes(walkers)
	t.codeSensors()
	t.codeParticles() // delta_particles.go
	t.codePaint()     // delta_paint.go
}

func bitOf(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// resultBits is how much of the digest of its result a delta has. The next delta's base checks the rest.
const resultBits = 16

// Delta returns the delta between two snapshots.
func Delta(from, to *Snapshot, colors bool) ([]byte, error) {
	t := transfer{from: from, to: to, before: from.terrain.Map(), after: to.terrain.Map(), colors: colors}
	if err := edit.Of(t.before).Store().CheckCompatible(edit.Of(t.after).Store().Rules); err != nil {
		return nil, err
	}
	if from.rules.hash != to.rules.hash {
		return nil, errors.New("crater: the snapshots are of spaces with different options")
	}
	t.Coder = entropy.NewWriter(binary.LittleEndian.AppendUint32([]byte{deltaMagic, deltaVersion}, from.digest()))
	t.steps, t.events, t.painted = to.past.stepsSince(&from.past), to.past.eventsSince(&from.past), colors && t.after.HasPicture()
	t.code()
	t.Raw(uint64(to.digest()), resultBits)
	data := t.Finish()
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), t.Err
}

// ApplyDelta builds the snapshot that a delta leads to, and only then restores the space to that.
func (s *Space) ApplyDelta(data []byte, o terrain.LoadOptions) error {
	limits := newDeltaLimits(o)
	base, content, err := openDelta(data, limits.MaxBytes)
	if err != nil {
		return err
	}
	from := s.Snapshot()
	if have := from.digest(); have != base {
		return fmt.Errorf("crater: the delta does not start from this space: %w", &terrain.BaseError{Want: uint64(base), Have: uint64(have)})
	}
	t := s.readDelta(from, content, limits)
	if result := t.Raw(0, resultBits); t.Err == nil && uint64(t.to.digest())&(1<<resultBits-1) != result {
		t.Fail("the result is not the one that it gives")
	}
	if t.Finish(); errors.Is(t.Err, terrain.ErrTooLarge) {
		return t.Err
	} else if t.Err != nil {
		return fmt.Errorf("%w: the delta: %s", terrain.ErrDamaged, t.Err.Error())
	}
	return t.apply()
}

// readDelta leaves a sound snapshot in the transfer's to, unless that has a fault.
func (s *Space) readDelta(from *Snapshot, content []byte, limits deltaLimits) *transfer {
	t := &transfer{
		Coder: entropy.NewReader(content), from: from, to: from.replica(), before: from.terrain.Map(), after: from.terrain.Map(),
		space: s, limits: limits, events: new(events),
	}
	if t.code(); t.Err != nil {
		return t
	}
	t.to.terrain = t.after.Snapshot()
	t.to.past.steps += uint64(t.steps)
	if t.to.seal(t.events.contacts); limits.givenPixels > 0 && t.to.bodies.BodyTable().Sum(sumOfBody).Size > limits.givenPixels {
		t.Stop(sprite.ErrTooManyPixels)
	}
	return t
}

func (t *transfer) apply() error {
	s := t.space
	if err := s.Restore(t.to); err != nil {
		return err
	}
	s.history.pending.add(t.events) // for a client that passes deltas on
	s.report = t.events.report()
	return nil
}

func openDelta(data []byte, maxBytes int64) (base uint32, content []byte, err error) {
	end := len(data) - crc32.Size
	switch {
	case bytes.HasPrefix(data, []byte(codec.SaveMagic)):
		err = fmt.Errorf("%w: this is a save, not a delta", terrain.ErrFormat)
	case bytes.HasPrefix(data, []byte(codec.DeltaMagic)):
		err = fmt.Errorf("%w: this is the delta of a map, not of a space; apply it with terrain.Map.ApplyDelta", terrain.ErrFormat)
	case len(data) > 0 && data[0] != deltaMagic:
		err = fmt.Errorf("%w: it does not start as the delta of a space does", terrain.ErrFormat)
	case int64(len(data)) > maxBytes:
		err = fmt.Errorf("%w: the delta has over %d bytes (LoadOptions.MaxBytes)", terrain.ErrTooLarge, maxBytes)
	case end <= deltaHead:
		err = fmt.Errorf("%w: the delta ends after %d bytes", terrain.ErrDamaged, len(data))
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		err = fmt.Errorf("%w: the delta's checksum does not match", terrain.ErrDamaged)
	case data[1] > deltaVersion:
		err = fmt.Errorf("%w: the delta has version %d, and this release reads %d", terrain.ErrNewer, data[1], deltaVersion)
	case data[1] < deltaVersion:
		err = fmt.Errorf("%w: the delta has version %d, and this release reads only %d", terrain.ErrFormat, data[1], deltaVersion)
	default:
		return binary.LittleEndian.Uint32(data[2:]), data[deltaHead:end], nil
	}
	return 0, nil, err
}

// replica returns a copy to change and then seal. It has nothing left for a step to follow up.
func (from *Snapshot) replica() *Snapshot {
	to := *from
	to.agenda, to.lulls = agenda{}, lullTables{}
	to.losses, to.liquid, to.collapse = nil, liquid.State{}, nil // a space that is restored to it keeps its own collapse
	to.state = state{clock: from.clock, particles: from.particles, edited: []image.Rectangle{(*edit.Snapshot)(from.terrain).Pixels().Bounds()}}
	to.bodies, to.walkers = from.bodies.Replica(), from.walkers.Clone()
	to.balls.table, to.sensors.table = from.balls.table.Clone(), from.sensors.table.Clone()
	to.ropes.onWalkers, to.ropes.onBalls = from.ropes.onWalkers.Clone(), from.ropes.onBalls.Clone()
	return &to
}

func (from *Snapshot) seal(contacts []rigid.Contact) {
	from.bodies.Seal(contacts)
	from.walkers.Freeze()
	from.balls.table.Freeze()
	from.sensors.table.Freeze()
	from.ropes.onWalkers.Freeze()
	from.ropes.onBalls.Freeze()
}

// digest is a hash of what is shown. Its cost follows the chunks that no earlier call has seen.
func (from *Snapshot) digest() uint32 {
	c := coder.Coder{Hash: from.rules.hash}
	c.Word(from.terrain.Hash())
	for _, sum := range [...]table.Sum{
		from.bodies.BodyTable().Sum(sumOfBody), sumOf(from.bodies.JointTable(), (*rigid.Joint).CodeShown),
		sumOf(&from.walkers, (*Walker).codeShown), sumOf(&from.balls.table, codeShownBall), sumOf(&from.sensors.table, codeShownSensor),
		sumOf(&from.ropes.onWalkers, (*ropeSlot).code), sumOf(&from.ropes.onBalls, (*ropeSlot).code),
	} {
		c.Word(sum.Hash)
	}
	// The oldest particle's age stands for them all: it tells a client that has missed some of their flight.
	if c.Word(uint64(len(from.particles))); len(from.particles) > 0 {
		c.Word(uint64(from.particles[0].Age))
	}
	return uint32(c.Hash ^ c.Hash>>32)
}
