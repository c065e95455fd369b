package level

import (
	"fmt"
	"image"
	"strings"

	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/terrain"
)

// A Warning tells of a file that loaded, but perhaps not as its author meant.
// Its wording may change between releases.
type Warning struct {
	File    string // the file's name
	Problem string // what is odd, and what was done about it

	// Remedy names the argument of Load that helps: "mask", "Options.Colors",
	// "Options.Transparent", "Options.Terrain.Alpha", "Options.Scale" or
	// "Options.Names". It is empty if none does.
	Remedy string
}

// String returns the whole warning as one line.
func (w Warning) String() string {
	return w.File + ": " + w.Problem + map[string]string{
		remedyMask:   "; to make red rock, pass the file as the mask",
		remedyColors: "; make the sky terrain.Air in Options.Colors",
		remedyKey:    "; list the sky's colour in Options.Transparent, or to keep it drawn make it terrain.Air in Options.Colors",
		remedyAlpha:  "; lower Options.Terrain.Alpha",
		remedyScale:  "; to enlarge the mask, set Options.Scale",
		remedyNames:  "; define each in Options.Terrain.Materials, or list it in Options.Names",
	}[w.Remedy]
}

const (
	remedyMask   = "mask"
	remedyColors = "Options.Colors"
	remedyKey    = "Options.Transparent"
	remedyAlpha  = "Options.Terrain.Alpha"
	remedyScale  = "Options.Scale"
	remedyNames  = "Options.Names"
)

func (l *loader) warnf(about *layer, remedy, format string, args ...any) {
	l.warnings = append(l.warnings, Warning{about.name, fmt.Sprintf(format, args...), remedy})
}

// checkSolidity warns of a level that source has left all air or all solid.
func (l *loader) checkSolidity(m *terrain.Map, source *layer) {
	if source.isAuthored() { // It has no sky to find, and may well be full.
		if m.Count(terrain.Filter{}) == 0 {
			l.warnf(source, "", "nothing is solid: objects are not drawn, and images and the tiles over an IntGrid are scenery")
		}
		return
	}
	size := m.Bounds().Size()
	switch int64(m.Count(terrain.Filter{})) {
	case 0:
		var most uint8
		for c := range source.colors {
			most = max(most, c.A)
		}
		if alpha := pixels.Threshold(l.Terrain.Alpha); 0 < most && most < alpha {
			l.warnf(source, remedyAlpha, "nothing is solid: the highest alpha is %d, and solid starts at %d", most, alpha)
		} else {
			l.warnf(source, "", "nothing is solid")
		}
	case int64(size.X) * int64(size.Y):
		remedy := remedyKey
		if l.mask != nil {
			remedy = remedyColors
		}
		l.warnf(source, remedy, "nothing is transparent, so every pixel is solid (the commonest along the top is %v)", source.commonestOnTop())
	}
}

// commonestOnTop guesses the sky's colour. A tie goes to the one that got there first.
func (l *layer) commonestOnTop() Color {
	counts := map[Color]int{}
	var best Color
	for x := range l.Bounds().Dx() {
		var c Color
		if l.indexed != nil {
			c = Index(l.indexed.Pix[x])
		} else {
			c = rgbOf(pixels.At(l.direct.Pix, x))
		}
		if counts[c]++; counts[c] > counts[best] {
			best = c
		}
	}
	return best
}

func (l *loader) checkSizes() {
	if l.picture == nil || l.mask == nil || l.picture.Bounds() == l.mask.Bounds() {
		return
	}
	mask, picture := l.mask.Bounds(), l.picture.Bounds()
	scale := max(l.Scale, 1)
	cells := mask.Size().Div(scale)
	if cellsOver(picture.Size(), scale) == cells {
		return // The picture ends within the last cells.
	}
	outcome, remedy := "and the picture decides where the mask does not reach", ""
	if picture.In(mask) {
		outcome = "and the rest of the mask is ignored"
	}
	// The smallest scale at which the mask covers the picture.
	fitting := max(cellsOver(picture.Size(), cells.X).X, cellsOver(picture.Size(), cells.Y).Y)
	if fitting > 1 && cellsOver(picture.Size(), fitting) == cells && picture.Dx() >= 2*cells.X {
		outcome, remedy = fmt.Sprintf("%s (it would fit at a scale of %d)", outcome, fitting), remedyScale
	}
	l.warnf(l.mask, remedy, "the mask is %d × %d but the picture is %d × %d: they are aligned at the top left, %s",
		mask.Dx(), mask.Dy(), picture.Dx(), picture.Dy(), outcome)
}

// cellsOver returns how many square cells with this side it takes to cover size.
func cellsOver(size image.Point, side int) image.Point {
	return size.Add(image.Pt(side-1, side-1)).Div(side)
}

// checkLossy warns of a file whose exact colours matter, but were not kept.
func (l *loader) checkLossy() {
	keyed := len(l.Transparent) > 0 || (len(l.Colors) > 0 || l.MatchColors && !l.picture.isAuthored()) && l.mask == nil
	for _, file := range []*layer{l.picture, l.mask} {
		if file != nil && file.Lossy && (keyed || file == l.mask) {
			l.warnf(file, "", "lossy %s compression changes colours, which must match exactly: use PNG", file.Format)
		}
	}
}

// warnUnused tells of those among all the given colours that pick no pixel. A
// game's list is for all its levels, so an absent index is odd only if all are,
// and an absent material of the game's own only if a colour comes close.
func (l *loader) warnUnused(source *layer, unused, given []Color) {
	var indices []string
	for _, c := range unused {
		if c.indexed {
			indices = append(indices, c.String())
		} else {
			l.warnNearMiss(source, c)
		}
	}
	if len(indices) > 0 && len(unused) == len(given) {
		l.warnf(source, "", "no pixel is %s", strings.Join(indices, " or "))
	}
}

func (l *loader) warnNearMiss(source *layer, want Color) {
	alpha := pixels.Threshold(l.Terrain.Alpha)
	var nearest Color
	least := -1
	for c := range source.colors {
		r, g, b := int(c.R)-int(want.r), int(c.G)-int(want.g), int(c.B)-int(want.b)
		if d := r*r + g*g + b*b; c.A >= alpha && (least < 0 || d < least) {
			nearest, least = rgbOf(c), d
		}
	}
	switch {
	case l.Colors[want] > terrain.Rock && (least < 0 || least > 128*128):
	case least < 0:
		l.warnf(source, "", "no solid pixel is %v", want)
	case least > 0: // At 0 the colour is there, and an index took precedence.
		l.warnf(source, "", "no solid pixel is %v (the nearest colour is %v)", want, nearest)
	}
}

// looksLikeMask reports whether l has red, and white or black, and no other colour.
func (l *layer) looksLikeMask() bool {
	var rock, ground bool
	for c := range l.colors {
		switch {
		case c == red:
			rock = true
		case c == white || c == black:
			ground = true
		case c.A != 0:
			return false
		}
	}
	return rock && ground
}
