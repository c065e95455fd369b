package sandbox

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/levels"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/internal/tool/imagefile"
	"github.com/crater2d/crater/terrain"
)

// A savedState is what a save holds besides the space. Stored files name its fields, so rename none.
type savedState struct {
	Name  string
	Own   bool
	Focus image.Rectangle
	// These are PNGs, and not the seed, as a later release may generate other scenes from that.
	Sky, Walls []byte

	Paused, Outlines, Stress bool
	Tool                     string
	Size                     rules.Size
	View                     *viewpoint
}

// Save writes two saves, one after the other. The first is the map with the bodies stamped
// into it, which is all that other scenes and commands read. The second is the whole game.
func (g *game) Save(w io.Writer) (err error) {
	state := savedState{
		Name: g.level.Name, Own: g.level.Own, Focus: g.level.Focus,
		Paused: g.world.Stopped(), Outlines: g.outlines, Stress: g.stress, Tool: g.choice().name, Size: g.size, View: g.steered,
	}
	if state.Sky, err = encodeLayer(g.level.Sky); err != nil {
		return err
	}
	if state.Walls, err = encodeLayer(g.level.Walls); err != nil {
		return err
	}
	if err := g.world.Flatten().Save(w, nil); err != nil {
		return err
	}
	return (&crater.Game[savedState]{Space: g.world.Space, State: state}).Save(w, nil)
}

// Reopen returns a sandbox that starts where a save left off. It returns nil for a file
// that holds no game after its level, and leaves any fault in that level to its reader.
func Reopen(save []byte) (*play.Scene, error) {
	r := bufio.NewReader(bytes.NewReader(save))
	flat, _ := terrain.Load(r, &terrain.LoadOptions{MaxPixels: levels.MaxPixels})
	if flat == nil || !imagefile.IsSave(r) {
		return nil, nil
	}
	saved, err := readGame(r, flat.Bounds())
	if err != nil {
		return nil, fmt.Errorf("cannot open the sandbox that is saved in it: %w", err)
	}
	scene := Scene()
	scene.Start = saved.start
	return &scene, nil
}

// A savedGame has been read and checked. It can be started any number of times.
type savedGame struct {
	state      savedState
	space      *crater.Snapshot
	sky, walls *image.NRGBA
}

func readGame(r io.Reader, bounds image.Rectangle) (_ *savedGame, err error) {
	// The limit also covers the bodies' bounds together, and those overlap.
	var game crater.Game[savedState]
	if err := game.Load(r, &terrain.LoadOptions{MaxPixels: 8 * levels.MaxPixels}); err != nil {
		return nil, err
	}
	if err := game.State.check(game.Space.Map(), bounds); err != nil {
		return nil, err
	}
	space, err := levels.Adopt(game.Space)
	if err != nil {
		return nil, err
	}
	saved := &savedGame{state: game.State, space: space.Snapshot()}
	if saved.sky, err = decodeLayer(game.State.Sky); err != nil {
		return nil, fmt.Errorf("its sky: %w", err)
	}
	if !game.State.Own {
		if saved.walls, err = decodeLayer(game.State.Walls); err != nil {
			return nil, fmt.Errorf("its back walls: %w", err)
		}
	}
	return saved, nil
}

// check refuses what would stop the game later. Bounds are those of the level before it in the file.
func (s *savedState) check(m *terrain.Map, bounds image.Rectangle) error {
	switch {
	case m.Bounds() != bounds:
		return errors.New("its map is not the size of its level")
	case s.Focus.Empty() || !s.Focus.In(bounds):
		return errors.New("its focus is off the map")
	case s.Size < rules.Small || s.Size > rules.Huge:
		return fmt.Errorf("its tools have the unknown size %d", s.Size)
	}
	return nil
}

func (s *savedGame) start(setup play.Setup) (play.Game, error) {
	g := &game{setup: setup, saved: s, kit: kit{size: s.state.Size}, outlines: s.state.Outlines, stress: s.state.Stress, steered: s.state.View}
	g.take(func(sh shelf, c choice) bool { return c.name == s.state.Tool || sh.name == s.state.Tool })
	return g, g.load()
}

// resume returns a copy of the scene to play. The seed is for the computer's script.
func (s *savedGame) resume(seed uint64) (*rules.Level, *rules.World) {
	world := rules.Resume(s.space.Space())
	world.Paused = s.state.Paused
	m := world.Space.Map()
	return &rules.Level{
		Name: s.state.Name, Own: s.state.Own, Map: m, Focus: s.state.Focus, Script: levels.ScriptFor(m, seed), Sky: s.sky, Walls: s.walls,
	}, world
}

// encodeLayer returns nothing for nil.
func encodeLayer(layer *image.NRGBA) ([]byte, error) {
	if layer == nil {
		return nil, nil
	}
	var file bytes.Buffer
	err := png.Encode(&file, layer)
	return file.Bytes(), err
}

func decodeLayer(file []byte) (*image.NRGBA, error) {
	const maxSide = 2048 // A layer is one texture, and every display takes this size.
	config, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if max(config.Width, config.Height) > maxSide {
		return nil, fmt.Errorf("%d × %d is too large", config.Width, config.Height)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if layer, ok := decoded.(*image.NRGBA); ok {
		return layer, nil
	}
	layer := image.NewNRGBA(decoded.Bounds()) // An opaque one is stored without its alpha.
	draw.Draw(layer, layer.Rect, decoded, image.Point{}, draw.Src)
	return layer, nil
}
