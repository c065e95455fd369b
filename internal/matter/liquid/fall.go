package liquid

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
)

const (
	// A run with air under it becomes particles if it is up to longestDrip pixels long. A
	// longer one falls in the map, at the cost of its two ends.
	longestDrip = 4

	maxFall = particle.MaxSpeed
)

// plungeAt returns the state of the falling run that has its bottom at a place, or nil.
func (l *System) plungeAt(x, bottom int32) *plunge {
	in := l.falling[x>>store.TileShift]
	for in.from < in.to {
		middle := (in.from + in.to) >> 1
		switch p := &l.plunges[middle]; {
		case p.x == x && p.bottom == bottom:
			return p
		case p.x < x || p.x == x && p.bottom < bottom:
			in.from = middle + 1
		default:
			in.to = middle
		}
	}
	return nil
}

// dropFalls moves the runs that have air under them, once the liquid on the floors has been painted.
func (l *System) dropFalls() {
	l.spare.plunges = l.spare.plunges[:0]
	for _, g := range l.included {
		under := max(g.top(), g.clearFrom())
		for i := range g.falls {
			above := g.ceiling
			if i+1 < len(g.falls) {
				above = g.falls[i+1].bottom
			}
			under = l.drop(g, &g.falls[i], under, above)
		}
	}
}

// drop moves a run within the room between two elevations, and returns its new top.
func (l *System) drop(g *gap, r *run, under, above int32) (top int32) {
	fall, length := plunge{x: g.x, part: 0.5}, r.top-r.bottom+r.extra
	if before := l.plungeAt(g.x, r.bottom); before != nil {
		fall = *before
	} else if l.gravity > 0 && l.cover.HolderOf(int(g.x), l.yOf(r.bottom)) >= 0 {
		fall.speed = 1 // as the body carries it off, it loses its state
	}
	if l.gravity > 0 && r.top-r.bottom <= longestDrip && l.canFly(g) {
		l.paint(g.x, r.bottom, r.top, store.Air)
		for i := range length {
			l.launch(float64(g.x)+0.5, float64(r.bottom+i%(r.top-r.bottom))+0.5, collide.Vec{Y: fall.speed}, r.material)
		}
		l.moved += int(length)
		return under
	}
	fall.speed = min(fall.speed+max(l.gravity, 0), maxFall)
	rows := math.Floor(fall.part + fall.speed)
	fall.part, fall.bottom = fall.part+fall.speed-rows, max(r.bottom-int32(rows), under)
	if top = fall.bottom + min(length, r.top-r.bottom); fall.bottom == under {
		top = min(fall.bottom+length, above)
	}
	for range fall.bottom + length - top { // it would grow into a needle, so what has joined it runs ahead
		l.launch(float64(g.x)+0.5, float64(max(fall.bottom-1, under, 0))+0.5, collide.Vec{Y: min(fall.speed+0.5, maxFall)}, r.material)
	}
	for range min(top, 0) - min(fall.bottom, 0) {
		l.lose(r.material)
	}
	fall.bottom = max(fall.bottom, 0)
	l.paint(g.x, max(top, r.bottom), r.top, store.Air)
	l.paint(g.x, fall.bottom, min(r.bottom, top), r.material)
	l.paint(g.x, r.top, top, r.material)
	if l.gravity > 0 && top > fall.bottom {
		l.spare.plunges = append(l.spare.plunges, fall)
	}
	return top
}
