package stress

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// CodePlaces codes a list of a map's tiles, which is in reading order.
func CodePlaces(c *coder.Coder, places *[]image.Point, r *store.Rules) {
	for i := range c.Each(len(*places), store.TileCount(r.Width)*store.TileCount(r.Height)) {
		place := coder.Entry(places, i)
		coder.Int(c, &place.X, 0, store.TileCount(r.Width)-1)
		coder.Int(c, &place.Y, 0, store.TileCount(r.Height)-1)
		if i > 0 && store.CompareReading((*places)[i-1], *place) >= 0 {
			c.Fail("tiles are not in reading order")
		}
	}
}

// WritePixels writes how some earlier pixels differ from a map's.
func WritePixels(c *coder.Coder, then, now *store.State) {
	places := slices.DeleteFunc(store.InReadingOrder(now.Unshared(then)), func(place image.Point) bool {
		return store.Difference(then.TileAt(place), now.TileAt(place)) == store.ClearPlane
	})
	CodePlaces(c, &places, now.Rules)
	for _, place := range places {
		t := then.TileAt(place)
		differs := store.Difference(t, now.TileAt(place))
		codePlane(c, &differs)
		var strata []stratum
		for _, m := range slices.Compact(slices.Sorted(t.Materials())) {
			s := stratum{material: m}
			if m == store.Air {
				continue
			}
			if grid.And(s.Plane[:], differs[:], t.MaterialRows(m, 0, store.TileSize, new(store.Plane))[:]); s.Plane != store.ClearPlane {
				strata = append(strata, s)
			}
		}
		for i := range c.Each(len(strata), maxMaterials) {
			coder.Bits(c, &strata[i].material)
			codePlane(c, &strata[i].Plane)
		}
	}
}

const maxMaterials = 255

// ReadPixels returns those that WritePixels was given, for the same map.
func ReadPixels(c *coder.Coder, now *store.Store) *store.State {
	var places []image.Point
	CodePlaces(c, &places, now.Rules)
	snapshot := now.Snapshot()
	then := snapshot.Store()
	for _, place := range places {
		var erased store.Plane
		if codePlane(c, &erased); c.Err != nil {
			break
		}
		if grid.And(erased[:], erased[:], then.TileAt(place).Solid(new(store.Plane))[:]); erased != store.ClearPlane {
			then.Erase(place, 0, erased[:], nil)
		}
		for range c.Each(0, maxMaterials) {
			var s stratum
			coder.Bits(c, &s.material)
			codePlane(c, &s.Plane)
			if area := s.Extent(place); s.material == store.Air || !now.Defines(s.material) || area.Empty() || !area.In(now.Bounds()) {
				c.Fail("an analysis has pixels that the map cannot have had")
				break
			}
			then.Write(place, 0, s.Plane[:], s.material, nil)
		}
	}
	then.Commit()
	return then.Freeze()
}

func codePlane(c *coder.Coder, p *store.Plane) {
	for y := range p {
		coder.Bits(c, &p[y])
	}
}
