package move

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// This file tells the top of one-way terrain from its sides.
//
// A slope of pixels is a staircase, so a thing that comes down on it may meet a riser,
// which faces sideways just as the end of a platform does. But a riser rises from a
// tread, and is either low or one of a run. It is part of the top, and stops things.
// Any other face is passed through.
//
//	        ####            #
//	  ->  ####        ->    #        ->  ######
//	    ####                #
//	  ####            ##########
//	  a slope           a post         a platform's end

const (
	lowRiser     = 4  // a face up to this high, on one-way terrain, is a riser even alone
	tallestRiser = 64 // a taller face is a wall, even as one of a run
	widestGap    = 8  // under a riser, where a slope is drawn thinner than it is steep
)

// platforms is the one-way terrain of a map.
type platforms struct {
	terrain *terrain.Map
	oneWay  *terrain.Filter
	ground  *terrain.Filter // all that can be a tread, one-way or not
	step    int             // the highest step that the thing climbs, which is a riser too
}

func (p platforms) has(x, y int) bool { return p.terrain.Sees(*p.oneWay, p.terrain.Material(x, y)) }

func (p platforms) bears(x, y int) bool { return p.terrain.Sees(*p.ground, p.terrain.Material(x, y)) }

func (p platforms) inColumn(x, top, bottom int) bool {
	return p.terrain.OverlapsBox(collide.BoxFromRect(image.Rect(x, top, x+1, bottom)), *p.oneWay)
}

// rise returns how far the pixel foot must go up to clear the slope that it would enter
// by one step sideways, or 0 if there is none.
func (p platforms) rise(foot image.Point, direction int) int {
	if !p.inColumn(foot.X+direction, foot.Y-widestGap, foot.Y+1) || p.has(foot.X, foot.Y) {
		return 0
	}
	tread, ok := p.treadBelow(foot.X, foot.Y, tallestRiser)
	if !ok {
		return 0
	}
	return max(foot.Y+1-(tread-p.riser(foot.X, tread, direction)), 0)
}

// treadBelow returns the row of the first ground under (x, y), if it is within depth.
func (p platforms) treadBelow(x, y, depth int) (tread int, ok bool) {
	for tread = y + 1; tread <= y+depth; tread++ {
		if p.bears(x, tread) {
			return tread, true
		}
	}
	return 0, false
}

// riser returns the height of the riser beside the tread in column x, or 0 if there is none.
func (p platforms) riser(x, tread, direction int) int {
	height, low := p.face(x, tread, direction), 1
	if p.has(x, tread) {
		low = lowRiser
	}
	if height <= max(low, p.step) || p.face(x+direction, tread-height, direction) > 0 {
		return height
	}
	if lower, ok := p.treadBelow(x-direction, tread-1, tallestRiser+1); ok && lower > tread && lower-p.face(x-direction, lower, direction) == tread {
		return height // the last of a run
	}
	return 0
}

// face returns how high one-way pixels stand beside the tread in column x. It is 0 if
// they overhang the tread, as the underside of a slope does.
func (p platforms) face(x, tread, direction int) int {
	next, top := x+direction, tread-1
	if !p.bears(next, tread) {
		for top > tread-widestGap && !p.has(next, top) {
			top--
		}
	}
	if !p.has(next, top) {
		return 0
	}
	for ; p.has(next, top-1); top-- {
		if tread-top >= tallestRiser {
			return 0
		}
	}
	if p.inColumn(x, top-1, tread) {
		return 0
	}
	return tread - top
}

// bearPartOf reports whether a row of pixels, some of which are in one platform, stands
// on another. The lower treads of a slope that it is in are not another.
func (p platforms) bearPartOf(row image.Rectangle) bool {
	y := row.Min.Y
	var sunk, borne bool // by the stretch of surface that x is on
	for x := row.Min.X; x < row.Max.X; x++ {
		if p.has(x, y) {
			if borne && !sunk && !p.slopesUp(x-1, y, 1) {
				return true
			}
			sunk = true
			continue
		}
		tread, ok := p.treadBelow(x, y, lowRiser)
		if !ok || p.has(x-1, y) && !p.slopesUp(x, y, -1) { // the stretch ends
			if borne && !sunk {
				return true
			}
			sunk, borne = false, false
		}
		borne = borne || ok && tread == y+1
	}
	return borne && !sunk
}

func (p platforms) slopesUp(x, y, direction int) bool { return p.rise(image.Pt(x, y), direction) > 0 }
