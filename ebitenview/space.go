package ebitenview

import (
	"cmp"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/tool/heatmap"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

// keptDraws is how long a sprite outlives its body, which a rollback may bring back.
const keptDraws = 120

// A SpaceView draws a [crater.Space]: its map, its bodies over that, and then its
// particles. Make one with [NewSpaceView].
type SpaceView struct {
	space    *crater.Space
	terrain  *View
	sprites  map[*terrain.Piece]*bodySprite // bodies that look alike share a piece
	showing  map[crater.ID]*terrain.Piece   // what each body was last drawn with
	replaced []*terrain.Piece
	draws    int
	specks   specks
}

type bodySprite struct {
	*Sprite
	lastDraw int
}

// NewSpaceView returns a view of s, which must not be nil. As with [New], it may
// be called before the game runs.
func NewSpaceView(s *crater.Space, o *Options) *SpaceView {
	return &SpaceView{space: s, terrain: New(s.Map(), o), sprites: map[*terrain.Piece]*bodySprite{}, showing: map[crater.ID]*terrain.Piece{}}
}

// Draw draws the space as it is now over dst. It uploads a body's picture when
// that first comes into sight, and frees it once it has been long out of it.
func (v *SpaceView) Draw(dst *ebiten.Image, c Camera) {
	v.terrain.Draw(dst, c)
	v.draws++
	visible := collide.BoxFromRect(c.Visible(dst.Bounds()))
	for id, b := range v.space.Bodies() {
		if !b.Bounds().Overlaps(visible) {
			continue
		}
		if old := v.showing[id]; old != b.Piece {
			v.showing[id], v.replaced = b.Piece, append(v.replaced, old)
		}
		sprite := v.sprites[b.Piece]
		if sprite == nil {
			sprite = &bodySprite{Sprite: NewSprite(v.terrain, b.Piece)}
			v.sprites[b.Piece] = sprite
		}
		sprite.lastDraw = v.draws
		sprite.Draw(dst, c, Pose{Offset: b.ToMap(b.Piece.Centroid).Sub(b.Piece.Centroid), Rotation: b.Rotation})
	}
	// A burning body has a new piece at every step, and those must not pile up.
	for _, piece := range v.replaced {
		v.drop(piece, v.draws-1)
	}
	clear(v.replaced)
	v.replaced = v.replaced[:0]
	v.specks.draw(dst, c, v.space)
	if v.draws%keptDraws == 0 {
		v.dropSprites(v.draws - keptDraws)
	}
}

// dropSprites frees those that have not been drawn since a draw.
func (v *SpaceView) dropSprites(since int) {
	for piece := range v.sprites {
		v.drop(piece, since)
	}
	clear(v.showing)
}

func (v *SpaceView) drop(piece *terrain.Piece, since int) {
	if sprite := v.sprites[piece]; sprite != nil && sprite.lastDraw <= since {
		v.terrain.sheet.stats.UploadedBytes += sprite.sheet.stats.UploadedBytes
		sprite.Deallocate()
		delete(v.sprites, piece)
	}
}

// Stats returns the costs so far of the map and the bodies together.
func (v *SpaceView) Stats() Stats {
	stats := v.terrain.Stats()
	for _, sprite := range v.sprites {
		stats.UploadedBytes += sprite.sheet.stats.UploadedBytes
		stats.TextureBytes += sprite.sheet.stats.TextureBytes
	}
	return stats
}

// Deallocate is as [View.Deallocate].
func (v *SpaceView) Deallocate() {
	v.terrain.Deallocate()
	v.dropSprites(v.draws)
	v.specks.deallocate()
}

// AddSpace adds the outline of each body that reaches into r, which is usually
// [Camera.Visible]: green if it is awake, grey if it sleeps and blue if it is
// kinematic. It also adds a red arrow for each contact of the latest step, and each
// joint in yellow: a ring at each anchor, a line between the two, and the axis of a slider or a wheel.
// Under those it adds what [Overlay.AddStress] does.
func (o *Overlay) AddSpace(s *crater.Space, r image.Rectangle) {
	o.AddStress(s, r)
	area := collide.BoxFromRect(r)
	for _, b := range s.Bodies() {
		if b.Bounds().Overlaps(area) {
			o.addBody(&b, s.Map())
		}
	}
	for _, contact := range s.LastStep().Contacts {
		if area.Contains(contact.Point) {
			o.AddNormal(contact.Point, contact.Normal, color.NRGBA{0xff, 0x30, 0x30, 0xff})
		}
	}
	for _, j := range s.Joints() {
		o.addJoint(&j, area)
	}
}

// AddStress adds a heat map of [crater.Space.Stress] over the map's pixels in r: faint blue for
// little, then green, yellow at half of the limit, and red at the limit. Pixels with none are left clear.
func (o *Overlay) AddStress(s *crater.Space, r image.Rectangle) {
	for patch, c := range heatmap.Patches(s, r) {
		o.add(filled, c, collide.VecFromPoint(patch.Min), collide.VecFromPoint(patch.Max))
	}
}

func (o *Overlay) addJoint(j *crater.Joint, area collide.Box) {
	const radius, freeTravel = 2, 12 // the latter is how much is shown of an axis with no limits
	var from, to collide.Vec
	if j.Axis != (collide.Vec{}) {
		// It is the path that B's anchor may take.
		limits := cmp.Or(j.Limits, crater.Limits{Min: j.Travel - freeTravel, Max: j.Travel + freeTravel})
		from, to = j.Axis.Scale(limits.Min-j.Travel), j.Axis.Scale(limits.Max-j.Travel)
	}
	from, to = j.AtB.Add(from), j.AtB.Add(to)
	around := func(p collide.Vec) collide.Box { return collide.Circle{Center: p, Radius: radius}.Bounds() }
	if !around(j.AtA).Union(around(j.AtB)).Union(around(from)).Union(around(to)).Overlaps(area) {
		return
	}
	var yellow color.Color = color.NRGBA{0xff, 0xd0, 0x20, 0xff}
	o.AddCircle(collide.Circle{Center: j.AtA, Radius: radius}, yellow)
	o.AddCircle(collide.Circle{Center: j.AtB, Radius: radius}, yellow)
	o.AddLine(j.AtA, j.AtB, yellow)
	if from != to {
		o.AddLine(from, to, yellow)
	}
}

func (o *Overlay) addBody(b *crater.Body, m *terrain.Map) {
	const tolerance = 1 // pixels: enough to drop most steps of a slope
	c := color.NRGBA{0x30, 0xe0, 0x50, 0xff}
	if b.Kinematic {
		c = color.NRGBA{0x40, 0x90, 0xff, 0xff}
	} else if b.Asleep {
		c = color.NRGBA{0xb0, 0xb0, 0xb0, 0xff}
	}
	for _, polygon := range outline.Trace(b.Piece.Mask, m.Connectivity(), tolerance) {
		for _, ring := range append(polygon.Holes, polygon.Outer) {
			for i, p := range ring {
				ring[i] = b.ToMap(p)
			}
			o.add(loop, c, ring...)
		}
	}
}
