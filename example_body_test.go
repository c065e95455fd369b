package crater_test

import (
	"errors"
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// plainCrate is a square of ground, 16 pixels a side.
func plainCrate() *terrain.Piece {
	square, err := bitmap.FromShape(bitmap.Rect(image.Rect(0, 0, 16, 16)))
	check(err)
	return &terrain.Piece{Mask: square}
}

// Rubble falls through a crate to the floor, and a shot passes through the rubble.
func ExampleBody_layers() {
	const crates, rubble = 1, 2
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	crate, err := space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 172}, Layers: crates})
	check(err)
	_, err = space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 92, Y: 100}, Layers: rubble, Ignore: crates})
	check(err)
	for range 60 {
		space.Step()
	}
	shot := collide.Circle{Center: collide.Vec{X: 20, Y: 172}, Radius: 2}.Shape()
	hit, _ := space.Sweep(shot, collide.Vec{X: 300}, crater.Filter{Materials: terrain.Only(terrain.Ground), Ignore: rubble})
	fmt.Printf("hit the crate: %t, at x = %.0f\n", hit.Body == crate, hit.Point.X)
	// Output: hit the crate: true, at x = 92
}

// With NoSleep, a crate at rest goes on reporting its weight, as on a pair of scales.
func ExampleSpace_Contacts() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.25}, NoSleep: true})
	_, err := space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 172}})
	check(err)
	for range 100 {
		space.Step()
	}
	for c := range space.Contacts() {
		fmt.Printf("on the map: %t, weight: %.0f\n", c.B == 0, -c.Normal.Y*c.Impulse)
	}
	// Output: on the map: true, weight: 64
}

func ExampleSpace_ApplyForce() {
	gravity := collide.Vec{Y: 0.15}
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: gravity})
	crate, err := space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 50}})
	check(err)
	for range 10 {
		body, _ := space.Body(crate)
		check(space.ApplyForce(crate, body.Position, gravity.Scale(-body.Mass)))
		check(space.ApplyTorque(crate, 0.01*body.Inertia))
		space.Step()
	}
	body, _ := space.Body(crate)
	fmt.Printf("y = %.1f, spin = %.2f\n", body.Position.Y, body.Spin)
	// Output: y = 50.0, spin = 0.10
}

func ExampleSpace_EditBody() {
	space := crater.NewSpace(pillar(), nil)
	crate, err := space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 50}})
	check(err)
	wound := collide.Vec{X: 102, Y: 48}

	body, _ := space.Body(crate)
	hole := terrain.Blast{Center: body.ToPiece(wound).Pixel(), Radius: 3}
	report, err := space.EditBody(crate, terrain.Edit{Blast: &hole})
	check(err)
	fmt.Println(report.Removed, "pixels lost, and", len(report.Cut[0].Parts), "part left")
	// Output: 29 pixels lost, and 1 part left
}

func ExampleSpace_LastStep() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}, SettleAfter: 10})
	thrown, err := space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 20, Y: 50}, Velocity: collide.Vec{X: -4}})
	check(err)
	_, err = space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 172}})
	check(err)
	for range 100 {
		space.Step()
		if r := space.LastStep(); len(r.Gone)+len(r.Settled) > 0 {
			fmt.Println(len(r.Gone), "gone,", len(r.Settled), "settled,", r.Removed, "pixels lost")
		}
	}
	fmt.Println(errors.Is(space.Push(thrown, collide.Vec{}, collide.Vec{X: 1}), crater.ErrNoBody))
	// Output:
	// 1 gone, 0 settled, 256 pixels lost
	// 0 gone, 1 settled, 0 pixels lost
	// true
}

// A level is drawn with a platform in the air, which falls when play begins.
func ExampleSpace_Lift() {
	m, anchors := pillar(), terrain.Anchors{Top: true, MaxIslands: 100, MaxPixels: 1 << 20}
	_, err := m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(40, 100, 100, 110))})
	check(err)
	space := crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{Y: 0.15}, Anchors: anchors})

	loose, err := m.Unanchored(anchors)
	check(err)
	for _, piece := range loose {
		_, err := space.Lift(piece)
		check(err)
	}
	for range 100 {
		space.Step()
	}
	screenshot := image.NewRGBA(m.Bounds())
	space.Draw(screenshot)
	fmt.Println(screenshot.RGBAAt(70, 105).A, screenshot.RGBAAt(70, 175).A)
	// Output: 0 255
}

// Ground crumbles to sand, some in flight and some round the crater. Every pixel is accounted for.
func ExampleDebris() {
	const sand terrain.Material = 3
	m, err := terrain.New(200, 100, &terrain.Options{
		Materials:  map[terrain.Material]terrain.Substance{sand: {Phase: terrain.Powder}},
		MaterialAt: func(_, y int) terrain.Material { return terrain.Material(y / 50) },
	})
	check(err)
	space := crater.NewSpace(m, &crater.Options{
		Gravity: collide.Vec{Y: 0.15},
		Debris:  crater.Debris{Share: 0.5, Loosen: 3, Powder: map[terrain.Material]terrain.Material{terrain.Ground: sand}},
	})
	report, err := space.Blast(terrain.Blast{Center: image.Pt(100, 50), Radius: 10}, 2)
	check(err)

	flying := 0
	for p := range space.Particles() {
		if p.Color == m.Substance(terrain.Ground).Color { // it keeps its look until it lands
			flying++
		}
	}
	fmt.Println(report.AddedOf(sand) == flying+m.Count(terrain.Only(sand)))
	fmt.Println(report.RemovedOf(terrain.Ground) == 200*50-m.Count(terrain.Only(terrain.Ground)))
	fmt.Println(report.Removed-report.Added == 200*50-m.Count(terrain.Filter{})-flying)
	// Output:
	// true
	// true
	// true
}

// Bodies fall through a net, which the filter hides from them.
func ExampleOptions_filter() {
	const net terrain.Material = 3
	m, err := terrain.New(100, 100, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{net: {Name: "net"}},
		MaterialAt: func(_, y int) terrain.Material {
			return map[int]terrain.Material{50: net, 90: terrain.Rock}[y]
		},
	})
	check(err)
	space := crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{Y: 0.15}, Filter: terrain.Except(net)})
	crate, err := space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 50, Y: 20}})
	check(err)
	for range 100 {
		space.Step()
	}
	body, _ := space.Body(crate)
	fmt.Printf("rests at y = %.0f\n", body.Bounds().Max.Y)
	// Output: rests at y = 90
}

// A balloon rises until the air holds it back, and a mine stays where it is laid.
func ExampleBody_floating() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	balloon := must(space.Add(crater.Body{
		Piece: plainCrate(), Position: collide.Vec{X: 50, Y: 160},
		GravityScale: -0.5, Damping: 0.1, FixedRotation: true,
	}))
	mine := must(space.Add(crater.Body{
		Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 100}, Spin: 0.2,
		Weightless: true, SpinDamping: 0.01,
	}))
	for range 70 {
		space.Step()
	}
	body, _ := space.Body(balloon)
	fmt.Printf("the balloon rises at %.2f\n", -body.Velocity.Y)
	body, _ = space.Body(mine)
	fmt.Printf("the mine spins at %.2f, at y = %.0f\n", body.Spin, body.Position.Y)
	// Output:
	// the balloon rises at 0.82
	// the mine spins at 0.10, at y = 100
}

func ExampleMatter_frictionless() {
	for _, friction := range []float64{0, crater.Frictionless} {
		matter := map[terrain.Material]crater.Matter{terrain.Ground: {Friction: friction}}
		space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}, Matter: matter})
		crate := must(space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 20, Y: 172}, Velocity: collide.Vec{X: 2}}))
		for range 50 {
			space.Step()
		}
		body, _ := space.Body(crate)
		fmt.Printf("slides %.0f pixels\n", body.Position.X-20)
	}
	// Output:
	// slides 22 pixels
	// slides 100 pixels
}

// A turret looks out from its own middle, and sees a walker.
func ExampleFilter() {
	space := crater.NewSpace(pillar(), nil)
	eye := collide.Vec{X: 50, Y: 172}
	turret := must(space.Add(crater.Body{Piece: plainCrate(), Position: eye}))
	hero := must(space.AddWalker(move.Walker{Body: image.Rect(120, 164, 128, 180)}))

	hit, _ := space.Raycast(eye, collide.Vec{X: 300}, crater.Filter{Skip: turret})
	fmt.Println(hit.Walker == hero, hit.Point)
	// Output: true {120 172}
}
