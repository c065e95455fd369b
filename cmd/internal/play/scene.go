package play

import (
	"image"
	"io"

	"github.com/crater2d/crater/terrain"
)

// A Scene is a game or a lab, as the menu and the command line know it.
type Scene struct {
	Name    string // on the command line
	Title   string
	Summary string // a line of at most 60 characters

	// Poster is the tick of a demo with seed 1 that shows the scene at its best.
	// The menu opens on it, and a screenshot takes it by default.
	Poster int

	// Start begins a game. Its error is shown to the player, so it should say
	// plainly why a level will not do.
	Start func(Setup) (Game, error)
}

// Setup is what a game starts from.
type Setup struct {
	Seed uint64

	// Level is the player's own level, of any size, or nil for the scene's. The
	// game may edit and restyle it.
	Level *terrain.Map

	// Replace hands the shell a game to run from the next tick on. The shell keeps
	// the old one, and offers to resume it. Call it from Update when the player
	// asks for a new game, and never in a demo, where it may be nil.
	Replace func(Game)
}

// A Game is a running scene.
type Game interface {
	// Layout tells the game its screen, before anything else and again whenever
	// the window or the device changes. Nothing else changes the screen.
	Layout(s Screen)
	// Controls lists what the player can do now. A phone held upright fits about six
	// in a row. The toolbar's rows are set when the scene opens, and what does not fit in
	// them goes on further pages. A button keeps its place while its label fits.
	Controls() []Control
	// Update runs one tick. An error ends the program.
	Update(in *Input) error
	// Draw covers the stage.
	Draw(c Canvas)
}

// A Seeded game moves on to levels of other seeds. A page keeps the seed in its address,
// so that a reload opens the same level.
type Seeded interface {
	// Seed returns the Setup.Seed that starts on the present level.
	Seed() uint64
}

// An Exporter is a game whose present state the player can keep, with the shell's File button.
type Exporter interface {
	// Picture returns what to write as a PNG.
	Picture() image.Image
	// Save writes a Crater save.
	Save(w io.Writer) error
}
