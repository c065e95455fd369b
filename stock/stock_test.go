package stock_test

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// A trial is a box of rock, 80 wide and 100 high inside, whose top is open.
type trial struct {
	*crater.Space
	converted map[[2]terrain.Material]int
}

func newTrial() trial {
	m := scenes.StockMap(84, 102, func(p image.Point) terrain.Material {
		if p.In(image.Rect(2, 0, 82, 100)) {
			return terrain.Air
		}
		return terrain.Rock
	})
	return trial{crater.NewSpace(m, stock.Options()), map[[2]terrain.Material]int{}}
}

func (c trial) put(m terrain.Material, x0, y0, x1, y1 int) {
	scenes.Must(c.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(x0, y0, x1, y1)), Material: m, Replace: true}))
}

func (c trial) crate(m terrain.Material, x, y float64) {
	piece := scenes.Block(16, 16)
	piece.Materials = []terrain.Material{m}
	scenes.Must(c.Add(crater.Body{Piece: piece, Position: collide.Vec{X: x, Y: y}}))
}

func (c trial) run(steps int) {
	for range steps {
		c.Step()
		for _, conversion := range c.LastStep().Conversions {
			c.converted[[2]terrain.Material{conversion.Of, conversion.Into}] += conversion.Pixels
		}
	}
}

// torch holds a flame at a place for half a second.
func (c trial) torch(x, y int) {
	for range 30 {
		scenes.Must(c.Map().Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(x, y), 3), Material: stock.Fire}))
		c.run(1)
	}
}

func (c trial) count(materials ...terrain.Material) int {
	f := terrain.Only(materials...)
	n := c.Map().Count(f)
	for _, b := range c.Bodies() {
		for p := range b.Piece.Mask.Points() {
			if f.Sees(b.Piece.Material(p.X, p.Y)) {
				n++
			}
		}
	}
	for p := range c.Particles() {
		if f.Sees(p.Material) {
			n++
		}
	}
	return n
}

func (c trial) burning() int {
	const hotWood, hotOil = stock.BurningWood - 1, stock.BurningOil - 1
	return c.count(stock.Fire, hotWood, stock.BurningWood, hotOil, stock.BurningOil, stock.BurningGunpowder)
}

func TestFuelBurnsAwayAndAllComesToRest(t *testing.T) {
	for name, c := range map[string]struct {
		fuel  terrain.Material
		build func(trial)
		steps int
	}{
		"a post":     {stock.Wood, func(c trial) { c.put(stock.Wood, 30, 60, 38, 100); c.torch(28, 97) }, 1000},
		"a floor":    {stock.Wood, func(c trial) { c.put(stock.Wood, 2, 96, 82, 100); c.torch(5, 96) }, 2000},
		"two crates": {stock.Wood, func(c trial) { c.crate(stock.Wood, 40, 92); c.crate(stock.Wood, 42, 76); c.torch(30, 97) }, 1200},
		"a slick":    {stock.Oil, func(c trial) { c.put(stock.Water, 2, 90, 82, 100); c.put(stock.Oil, 2, 85, 82, 90); c.torch(8, 85) }, 800},
		"a fuse":     {stock.Gunpowder, func(c trial) { c.put(stock.Gunpowder, 2, 98, 82, 100); c.torch(5, 98) }, 150},
		"in lava":    {stock.Wood, func(c trial) { c.put(stock.Lava, 2, 85, 82, 100); c.crate(stock.Wood, 40, 70) }, 1200},
	} {
		s := newTrial()
		c.build(s)
		before := s.count(c.fuel)
		if s.run(c.steps); s.count(c.fuel) > before/20 || s.burning() > 0 || s.converted[[2]terrain.Material{stock.Fire, stock.Smoke}] == 0 {
			t.Errorf("%s: %d of %d pixels are left, and %d burn", name, s.count(c.fuel), before, s.burning())
		}
		s.run(1200)
		if s.run(1); s.Flowing() > 0 || len(s.LastStep().Conversions) > 0 || s.count(stock.Smoke, stock.Steam) > 0 {
			t.Errorf("%s: %d pixels still flow, and there is %v", name, s.Flowing(), s.LastStep().Conversions)
		}
	}
}

func TestWaterPutsFireOutAndBoils(t *testing.T) {
	s := newTrial()
	s.put(stock.Wood, 25, 80, 55, 100)
	s.torch(23, 97)
	s.run(200)
	if s.burning() < 50 {
		t.Fatalf("only %d pixels burn", s.burning())
	}
	s.put(stock.Water, 2, 5, 82, 35)
	s.run(300)
	wood := s.count(stock.Wood)
	if s.run(300); s.burning() > 0 || wood < 300 || s.count(stock.Wood) != wood || s.count(stock.Charcoal) == 0 || s.converted[[2]terrain.Material{stock.Water, stock.Steam}] == 0 {
		t.Errorf("%d pixels burn, %d are wood and %d charcoal, after %v", s.burning(), s.count(stock.Wood), s.count(stock.Charcoal), s.converted)
	}
}

func TestLavaAndWaterMakeStoneAndMeltIce(t *testing.T) {
	s := newTrial()
	s.put(stock.Lava, 2, 90, 82, 100)
	s.put(stock.Water, 2, 70, 82, 80)
	s.run(1500)
	if stone := s.count(stock.Stone); stone < 400 || s.converted[[2]terrain.Material{stock.Water, stock.Steam}] < stone || stone+s.count(stock.Lava, stock.Slag) != 800 {
		t.Errorf("there are %d pixels of stone and %d of lava, after %v", stone, s.count(stock.Lava), s.converted)
	}
	if hanging := scenes.Must(s.Map().Unanchored(terrain.Anchors{})); len(hanging) > 0 {
		t.Errorf("%d pieces of stone hang in the air", len(hanging))
	}
	s = newTrial()
	s.put(stock.Lava, 2, 90, 82, 100)
	s.crate(stock.Ice, 40, 80)
	if s.run(300); s.converted[[2]terrain.Material{stock.Ice, stock.Water}] < 10 {
		t.Errorf("ice on lava gave %v", s.converted)
	}
}

func TestAcidEatsStoneButNotGlass(t *testing.T) {
	for material, eaten := range map[terrain.Material]bool{stock.Stone: true, stock.Glass: false} {
		s := newTrial()
		s.put(material, 2, 96, 82, 100)
		s.put(stock.Acid, 2, 84, 82, 96)
		s.crate(material, 40, 70)
		if s.run(900); eaten && s.count(material) > 100 || !eaten && len(s.converted) > 0 {
			t.Errorf("%d of 576 pixels of material %d are left", s.count(material), material)
		}
	}
}

func TestFireBringsDownWhatABeamBore(t *testing.T) {
	s := newTrial()
	s.put(stock.Wood, 2, 50, 82, 56)
	s.crate(stock.Stone, 40, 42)
	s.run(200)
	highest := func() (y float64) {
		y = 100
		for _, b := range s.Bodies() {
			if b.Piece.Materials[0] == stock.Stone {
				y = min(y, b.Position.Y)
			}
		}
		return y
	}
	before := highest()
	s.torch(20, 58)
	if s.run(1200); before > 43 || highest() < 85 {
		t.Errorf("the stone was at %v, and is at %v", before, highest())
	}
}

func TestItCanBeExtended(t *testing.T) {
	const straw terrain.Material = 3
	level, o := stock.Terrain(), stock.Options()
	level.Materials[straw] = terrain.Substance{Name: "straw"}
	o.Reactions = append(o.Reactions, crater.Reaction{Of: straw, Beside: stock.Fire, Into: stock.BurningGunpowder, BesideInto: stock.Fire, Chance: 0.5})
	s := trial{scenes.Must(crater.New(scenes.Must(terrain.New(50, 50, level)), o)), map[[2]terrain.Material]int{}}
	s.put(straw, 20, 20, 22, 50)
	if s.torch(18, 46); s.count(straw) > 40 {
		t.Errorf("%d of 60 pixels are left", s.count(straw))
	}
	if _, leaked := stock.Terrain().Materials[straw]; leaked || len(stock.Options().Reactions) != len(o.Reactions)-1 {
		t.Error("a change to one copy reached the next")
	}
}

func TestEachMaterialHasItsOwnNameAndColour(t *testing.T) {
	names, colors := map[string]bool{}, map[[3]uint8]bool{}
	for _, s := range stock.Terrain().Materials {
		names[s.Name], colors[[3]uint8{s.Color.R, s.Color.G, s.Color.B}] = true, true
	}
	if want := int(stock.Slag-stock.Dirt) + 1; len(names) != want || len(colors) != want {
		t.Errorf("%d materials have %d names and %d colours", want, len(names), len(colors))
	}
}

// A renderer that redraws only what the journal lists must see the soft edges of flames too.
func TestRedrawingTheChangesShowsTheFlames(t *testing.T) {
	s := newTrial()
	s.put(stock.Wood, 60, 50, 68, 100)
	s.torch(58, 70)
	m := s.Map()
	screen, whole, seen := image.NewRGBA(m.Bounds()), image.NewRGBA(m.Bounds()), terrain.Revision(0)
	for step := range 60 {
		s.run(1)
		for _, r := range m.AppendChanges(nil, seen) {
			m.Draw(screen.SubImage(r).(*image.RGBA))
		}
		if seen = m.Revision(); step%10 == 9 {
			if m.Draw(whole); !bytes.Equal(screen.Pix, whole.Pix) {
				t.Fatalf("the two pictures differ at step %d", step)
			}
		}
	}
	var file bytes.Buffer
	if err := s.Save(&file, nil); err != nil {
		t.Fatal(err)
	}
	if scenes.Must(crater.Load(&file, nil)).Map().Draw(screen); !bytes.Equal(screen.Pix, whole.Pix) {
		t.Error("it looks otherwise after a save")
	}
}

func TestFlamesAreBrightestWhereTheyAreThick(t *testing.T) {
	s := newTrial()
	s.put(stock.Fire, 50, 50, 80, 80)
	picture, fire := s.Map().Image(s.Map().Bounds()), s.Map().Substance(stock.Fire)
	for p := range reference.Points(image.Rect(40, 40, 82, 90)) {
		got, mirrored := picture.NRGBAAt(p.X, p.Y), picture.NRGBAAt(p.X, 129-p.Y)
		if got != mirrored || p.In(image.Rect(52, 53, 78, 77)) && got != fire.Core || !p.In(image.Rect(48, 47, 82, 83)) && got != (color.NRGBA{}) {
			t.Fatalf("%v is %v", p, got)
		}
	}
	if edge := picture.NRGBAAt(48, 65); edge.G != fire.Color.G || edge.A == 0 || edge.A >= fire.Color.A {
		t.Errorf("the edge is %v", edge)
	}
}

func TestAClientSeesTheFire(t *testing.T) {
	server := trial{scenes.Bonfire(8, stock.Options()), map[[2]terrain.Material]int{}}
	server.put(stock.Wood, 2, 180, 12, 240)
	server.put(stock.BurningWood, 12, 230, 13, 240)
	sent := server.Snapshot()
	client := trial{sent.Space(), nil}
	for range 40 {
		server.run(4)
		now := server.Snapshot()
		if err := client.ApplyDelta(scenes.Must(crater.Delta(sent, now, nil)), nil); err != nil {
			t.Fatal(err)
		}
		sent = now
		for id, b := range server.Bodies() {
			if theirs, ok := client.Body(id); !ok || !slices.Equal(theirs.Piece.Materials, b.Piece.Materials) || !bytes.Equal(theirs.Piece.Colors.Pix, b.Piece.Colors.Pix) {
				t.Fatalf("the client has other pixels for body %x", id)
			}
		}
		if client.Map().Hash() != server.Map().Hash() {
			t.Fatal("the client has another map")
		}
	}
}
