package game

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"net/http"
	"slices"
	"sync"

	"github.com/coder/websocket"

	"github.com/crater2d/crater"
)

// A Server runs the game, and serves its sockets. A step never waits for a client: it leaves a
// snapshot for each, and that client's own goroutine makes and sends the delta.
type Server struct {
	mu    sync.Mutex
	world *world
	seats [Seats]seat
}

// A seat is kept for whoever has its key, until a newcomer finds no other.
type seat struct {
	key     string
	session *session // nil while its player is away
	leftAt  uint32
}

// A session is one socket.
type session struct {
	seat   int
	end    context.CancelFunc
	frames chan frame    // the latest, if it is yet to be sent
	unseen chan struct{} // a token for each frame that is on its way

	// These are under the server's lock.
	queue  []request // for the coming steps
	played request
}

type frame struct {
	header
	snapshot *crater.Snapshot
}

// NewServer returns a server with nobody in it. Call [Server.Step] every [StepTime].
func NewServer() (*Server, error) {
	w, err := newWorld()
	return &Server{world: w}, err
}

// Step plays one step, with the next input of each player.
func (s *Server) Step() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var inputs [Seats]*Input
	for i, seat := range s.seats {
		if c := seat.session; c != nil {
			inputs[i] = c.nextInput()
		}
	}
	if err := s.world.play(inputs); err != nil || s.world.step%stepsPerFrame != 0 {
		return err
	}
	f := frame{header{Step: s.world.step}, s.world.space.Snapshot()}
	for i, p := range s.world.players {
		f.Scores[i] = p.score
	}
	for i, seat := range s.seats {
		if c := seat.session; c != nil {
			select {
			case <-c.frames: // it is behind, and skips this one
			default:
			}
			f.Seat, f.Played = uint8(i), c.played.Number
			c.frames <- f
		}
	}
	return nil
}

// nextInput guesses that a player whose input is late keeps walking.
func (c *session) nextInput() *Input {
	if len(c.queue) == 0 {
		return &Input{Walk: c.played.Walk}
	}
	c.played, c.queue = c.queue[0], c.queue[1:]
	return &c.played.Input
}

// ServeHTTP plays with one client until it leaves. The query's key names its seat.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const longestKey = 64
	key := r.URL.Query().Get("key")
	if key == "" || len(key) > longestKey {
		http.Error(w, "the key must have 1 to 64 bytes", http.StatusBadRequest)
		return
	}
	conn, err := websocket.Accept(w, r, nil) // which refuses a page of another origin
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxRequest)
	ctx, end := context.WithCancel(context.Background())
	defer end()
	c := &session{end: end, frames: make(chan frame, 1), unseen: make(chan struct{}, maxUnseen)}
	if !s.admit(key, c) {
		_ = conn.Close(websocket.StatusTryAgainLater, "the game is full")
		return
	}
	defer s.dismiss(c)
	go func() {
		defer end()
		_ = c.send(ctx, conn) // whatever went wrong, the client may join again
	}()
	_ = s.receive(ctx, conn, c)
}

func (s *Server) admit(key string, c *session) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.seat = slices.IndexFunc(s.seats[:], func(seat seat) bool { return seat.key == key }); c.seat < 0 {
		for i, seat := range s.seats {
			if seat.session == nil && (c.seat < 0 || seat.leftAt < s.seats[c.seat].leftAt) {
				c.seat = i
			}
		}
		if c.seat < 0 {
			return false
		}
		s.world.players[c.seat].score = 0
	}
	if old := s.seats[c.seat].session; old != nil { // its player has noticed the break before the server has
		old.end()
	}
	s.seats[c.seat] = seat{key: key, session: c}
	return true
}

func (s *Server) dismiss(c *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if seat := &s.seats[c.seat]; seat.session == c {
		seat.session, seat.leftAt = nil, s.world.step+1
	}
}

func (s *Server) receive(ctx context.Context, conn *websocket.Conn, c *session) error {
	const longestQueue = 12 // so a client that sends too fast gains nothing
	for seen := uint32(0); ; {
		data, err := read(ctx, conn)
		if err != nil {
			return err
		}
		var r request
		if n, err := binary.Decode(data, binary.LittleEndian, &r); err != nil || n < len(data) {
			return errors.Join(err, conn.Close(websocket.StatusInvalidFramePayloadData, "that is not a request"))
		}
		for ; seen < r.Seen && len(c.unseen) > 0; seen++ {
			<-c.unseen
		}
		s.mu.Lock()
		c.queue = append(c.queue[max(len(c.queue)-longestQueue+1, 0):], r)
		s.mu.Unlock()
	}
}

// send sends a save, and then the delta from each frame that it has sent to the latest.
func (c *session) send(ctx context.Context, conn *websocket.Conn) error {
	var sent *crater.Snapshot
	for {
		select {
		case c.unseen <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		select {
		case f := <-c.frames:
			message, err := f.encode(sent)
			if err == nil {
				err = write(ctx, conn, message)
			}
			if sent = f.snapshot; err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (f frame) encode(sent *crater.Snapshot) ([]byte, error) {
	f.IsSave = sent == nil
	head, err := binary.Append(nil, binary.LittleEndian, f.header)
	if err != nil {
		return nil, err
	}
	if f.IsSave {
		message := bytes.NewBuffer(head)
		err := f.snapshot.Space().Save(message, nil)
		return message.Bytes(), err
	}
	delta, err := crater.Delta(sent, f.snapshot, nil)
	return append(head, delta...), err
}

func read(ctx context.Context, conn *websocket.Conn) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, data, err := conn.Read(ctx)
	return data, err
}

func write(ctx context.Context, conn *websocket.Conn, data []byte) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return conn.Write(ctx, websocket.MessageBinary, data)
}
