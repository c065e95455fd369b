package game

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// A party is a server on loopback and its clients, which the test steps together.
type party struct {
	t       *testing.T
	server  *Server
	address string
	clients map[*Client]*Input
}

func newParty(t *testing.T) *party {
	server := scenes.Must(NewServer())
	web := httptest.NewServer(server)
	t.Cleanup(web.Close)
	return &party{t, server, web.Listener.Addr().String(), map[*Client]*Input{}}
}

// delayed returns an address that leads to the server, with a delay each way, and a function that breaks its sockets.
func (p *party) delayed(delay time.Duration) (address string, cut func()) {
	listener, open := scenes.Must(net.Listen("tcp", "127.0.0.1:0")), make(chan net.Conn, 64)
	cut = func() {
		for len(open) > 0 {
			_ = (<-open).Close()
		}
	}
	p.t.Cleanup(func() { _ = listener.Close(); cut() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			if far, err := net.Dial("tcp", p.address); err == nil {
				open <- near
				go relay(near, far, delay)
				go relay(far, near, delay)
			}
		}
	}()
	return listener.Addr().String(), cut
}

func relay(from, to net.Conn, delay time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1024)
	defer close(packets)
	go func() {
		for p := range packets {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data)
		}
		_ = to.Close()
	}()
	for buffer := make([]byte, 4096); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		packets <- packet{append([]byte(nil), buffer[:n]...), time.Now().Add(delay)}
	}
}

// join waits until the player stands.
func (p *party) join(address, key string) (*Client, *Input) {
	c, in := Join(p.t.Context(), address, key), new(Input)
	p.clients[c] = in
	p.until(key+" to land", func() bool { return p.standsOnTheBridge(c) })
	return c, in
}

// standsOnTheBridge reports whether a client and the server agree that its walker does.
func (p *party) standsOnTheBridge(c *Client) bool {
	w, _ := p.server.world.space.Walker(p.server.world.players[c.Seat].walker)
	return c.Trouble == nil && w.Grounded && w.Body.Max.Y == 190 && c.Own == w.Box()
}

func (p *party) step() {
	if err := p.server.Step(); err != nil {
		p.t.Fatal(err)
	}
	p.update()
}

func (p *party) update() {
	time.Sleep(4 * time.Millisecond)
	for c, in := range p.clients {
		if err := c.Update(*in); err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p *party) until(what string, done func() bool) {
	p.t.Helper()
	for start := time.Now(); !done(); p.step() {
		if time.Since(start) > time.Minute {
			p.t.Fatal("waited in vain for", what)
		}
	}
}

// checkAgree lets the frames arrive, and compares each client with the server.
func (p *party) checkAgree() {
	p.t.Helper()
	p.until("a frame", func() bool { return p.server.world.step%stepsPerFrame == 0 })
	truth := p.server.world.space
	for c := range p.clients {
		for start := time.Now(); c.Step != int(p.server.world.step); p.update() {
			if time.Since(start) > time.Minute {
				p.t.Fatalf("seat %d stays at step %d: %v", c.Seat, c.Step, c.Trouble)
			}
		}
		r := truth.Map().Bounds()
		if string(c.space.Map().Image(r).Pix) != string(truth.Map().Image(r).Pix) || c.space.Len() != truth.Len() || c.space.ParticleCount() != truth.ParticleCount() {
			p.t.Errorf("seat %d has another world", c.Seat)
		}
	}
}

func (p *party) boxOf(seat int) collide.Box {
	w, _ := p.server.world.space.Walker(p.server.world.players[seat].walker)
	return w.Box()
}

func TestEveryoneSeesOneWorldThroughADelay(t *testing.T) {
	p := newParty(t)
	far, cut := p.delayed(20 * time.Millisecond)
	first, keys := p.join(far, "first")
	second, trigger := p.join(p.address, "second")

	start := first.Own
	keys.Walk = 1
	if p.step(); first.Own.Min.X != start.Min.X+1 || p.boxOf(0) != start {
		t.Errorf("at once, the walker is shown at %v and is at %v, from %v", first.Own, p.boxOf(0), start)
	}
	p.until("the others to see it walk", func() bool {
		w, _ := second.Shown.Walker(p.server.world.players[0].walker)
		return w.Body.Min.X > 140
	})

	// The shot brings down that end of the bridge, so it is not the end where the first player is to come back.
	*keys, *trigger = Input{}, Input{Fire: true, AimX: Width - 178, AimY: 175}
	blasts := 0
	p.until("the roof to fall", func() bool {
		trigger.Fire = trigger.Fire && p.server.world.players[1].busy == 0
		blasts += len(first.Blasts)
		return blasts > 0 && first.Shown.Len() > 0
	})
	late := Join(t.Context(), far, "late")
	p.clients[late] = new(Input)
	p.until("a late joiner", func() bool { return late.Trouble == nil })
	p.checkAgree()

	p.server.world.players[0].score = 7
	cut()
	delete(p.clients, first) // or it might be back before the server has missed it
	p.until("a client to notice", func() bool { return late.Trouble != nil })
	p.until("the server to notice", func() bool { return p.boxOf(0) == collide.Box{} })
	p.clients[first] = keys
	p.until("the other to notice", func() bool { return first.Trouble != nil })
	p.until("their return", func() bool { return late.Trouble == nil && p.standsOnTheBridge(first) })
	if first.Seat != 0 || late.Seat != 2 || first.Scores[0] != 7 {
		t.Errorf("they are back in seats %d and %d, with scores %v", first.Seat, late.Seat, first.Scores)
	}

	*keys = Input{Dig: true, AimX: 134, AimY: 400}
	p.until("a hole in the bridge", func() bool { return second.Shown.Map().Material(134, 195) == terrain.Air && first.Own.Max.Y > 200 })
	*keys = Input{}
	p.checkAgree()

	p.server.world.step = RoundSteps - 1
	p.until("a new round", func() bool { return second.Step > RoundSteps })
	if p.checkAgree(); second.Scores[0] != 0 || !second.space.Map().Solid(134, 195) {
		t.Error("the level and the scores are not as new")
	}
}

func TestASlowClientHoldsUpNobodyAndCatchesUp(t *testing.T) {
	p := newParty(t)
	quick, keys := p.join(p.address, "quick")
	slow, _ := p.join(p.address, "slow")
	delete(p.clients, slow)
	*keys = Input{Fire: true, AimX: 300, AimY: 100}
	stalled, seen := slow.Step, slow.seen
	p.until("the game to go on", func() bool { return quick.Step > stalled+40*stepsPerFrame })
	p.clients[slow] = new(Input)
	if p.checkAgree(); slow.seen > seen+maxUnseen+4 || slow.Trouble != nil {
		t.Errorf("it has taken %d frames to catch up: %v", slow.seen-seen, slow.Trouble)
	}
}

func TestAClientThatHasStrayedJoinsAgain(t *testing.T) {
	p := newParty(t)
	c, _ := p.join(p.address, "stray")
	scenes.Must(c.space.Blast(terrain.Blast{Center: image.Pt(300, 192), Radius: 5, Power: 9}, 0))
	p.until("it to notice", func() bool { return c.Trouble != nil })
	p.until("it to join", func() bool { return c.Trouble == nil })
	p.checkAgree()
}

func TestTheServerRefusesWhatItShould(t *testing.T) {
	p := newParty(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	dial := func(key string, header http.Header) (*websocket.Conn, error) {
		conn, _, err := websocket.Dial(ctx, "ws://"+p.address+"/play?key="+key, &websocket.DialOptions{HTTPHeader: header})
		if err == nil {
			t.Cleanup(func() { _ = conn.CloseNow() })
		}
		return conn, err
	}
	checkClosed := func(conn *websocket.Conn, want websocket.StatusCode) {
		t.Helper()
		if _, _, err := conn.Read(ctx); websocket.CloseStatus(err) != want {
			t.Errorf("%v, not %v", err, want)
		}
	}
	if _, err := dial("a", http.Header{"Origin": {"http://elsewhere.invalid"}}); err == nil || !strings.Contains(err.Error(), "403") {
		t.Error("another origin:", err)
	}
	for _, key := range []string{"", strings.Repeat("k", 65)} {
		if _, err := dial(key, nil); err == nil {
			t.Errorf("the key %q is accepted", key)
		}
	}
	for size, want := range map[int]websocket.StatusCode{3: websocket.StatusInvalidFramePayloadData, 40: websocket.StatusInvalidFramePayloadData, 1000: websocket.StatusMessageTooBig} {
		conn := scenes.Must(dial("a", nil))
		scenes.Must(0, conn.Write(ctx, websocket.MessageBinary, make([]byte, size)))
		checkClosed(conn, want)
	}

	wild := scenes.Must(binary.Append(nil, binary.LittleEndian, request{Input{-128, true, true, true, math.MinInt16, math.MaxInt16}, math.MaxUint32, math.MaxUint32}))
	for _, key := range []string{"a", "b", "c", "d"} {
		conn := scenes.Must(dial(key, http.Header{"Origin": {"http://" + p.address}}))
		for range 100 {
			scenes.Must(0, conn.Write(ctx, websocket.MessageBinary, wild))
		}
	}
	p.until("four players", func() bool { return p.boxOf(0).Max.Y*p.boxOf(1).Max.Y*p.boxOf(2).Max.Y*p.boxOf(3).Max.Y > 0 })
	checkClosed(scenes.Must(dial("e", nil)), websocket.StatusTryAgainLater)
}

func TestTheLevelStandsAndAShellScores(t *testing.T) {
	g := scenes.Must(newWorld())
	inputs := [Seats]*Input{2: {}, 3: {}}
	for range 120 {
		scenes.Must(0, g.play(inputs))
	}
	if g.space.Map().Hash() != g.fresh.Space().Map().Hash() {
		t.Error("the level does not stand as it was built")
	}
	inputs[2] = &Input{Fire: true, AimX: 402, AimY: 134}
	for range 40 {
		scenes.Must(0, g.play(inputs))
	}
	if g.players[2].score != 1 || g.players[3].score != 0 {
		t.Errorf("the players are %+v", g.players)
	}
}

func TestTroubleDoesNotShowTheKey(t *testing.T) {
	rude := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer rude.Close()
	c := Join(t.Context(), rude.URL, "sesame")
	for joining := c.Trouble; errors.Is(c.Trouble, joining); time.Sleep(time.Millisecond) {
		scenes.Must(0, c.Update(Input{}))
	}
	if strings.Contains(c.Trouble.Error(), "sesame") {
		t.Error(c.Trouble)
	}
}
