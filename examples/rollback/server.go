package main

import (
	"encoding/gob"
	"errors"
	"log"
	"net"
	"slices"
	"sync"
)

// A request is what a client sends in each tick.
type request struct {
	Input    input
	WantSave bool // its hash has differed from the server's
}

// An update is what the server sends on joining, and after each tick.
type update struct {
	Player int // the receiver's number
	Inputs [players]input
	Hash   uint64
	Save   []byte // on joining, and on request
}

// A server plays a tick once it has every player's input, and tells them all the
// inputs and the hash. A real one would stop waiting for a player who is far
// behind, limit one who is far ahead, and queue its writes.
type server struct {
	mu    sync.Mutex
	game  *game
	seats [players]*seat // nil where nobody has joined
}

type seat struct {
	conn  net.Conn
	out   *gob.Encoder
	queue []request // for the coming ticks
}

func (s *server) serve(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go s.attend(conn)
	}
}

// attend serves one client until it leaves.
func (s *server) attend(conn net.Conn) {
	client := &seat{conn: conn, out: gob.NewEncoder(conn)}
	defer s.change(func() {
		if i := slices.Index(s.seats[:], client); i >= 0 {
			s.seats[i] = nil
		}
		_ = conn.Close() // nothing is left to send
	})
	if err := s.welcome(client); err != nil {
		log.Print("refused a player: ", err)
		return
	}
	for in := gob.NewDecoder(conn); ; {
		var r request
		if in.Decode(&r) != nil {
			return
		}
		s.change(func() { client.queue = append(client.queue, r) })
	}
}

func (s *server) welcome(client *seat) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	player := slices.Index(s.seats[:], nil)
	if player < 0 {
		return errors.New("the game is full")
	}
	save, err := s.game.save()
	if err != nil {
		return err
	}
	s.seats[player] = client
	return client.out.Encode(update{Player: player, Save: save})
}

// change changes the seats, and then plays the ticks that are ready.
func (s *server) change(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
	waiting := func(client *seat) bool { return client != nil && len(client.queue) == 0 }
	for s.seats != [players]*seat{} && !slices.ContainsFunc(s.seats[:], waiting) {
		if err := s.tick(); err != nil {
			log.Fatal(err)
		}
	}
}

func (s *server) tick() error {
	var inputs [players]input
	var wantSave [players]bool
	for i, client := range s.seats {
		if client != nil {
			inputs[i], wantSave[i] = client.queue[0].Input, client.queue[0].WantSave
			client.queue = client.queue[1:]
		}
	}
	if err := s.game.step(inputs); err != nil {
		return err
	}
	hash, err := s.game.Hash()
	if err != nil {
		return err
	}
	for i, client := range s.seats {
		u := update{Player: i, Inputs: inputs, Hash: hash}
		if wantSave[i] {
			if u.Save, err = s.game.save(); err != nil {
				return err
			}
		}
		if client != nil && client.out.Encode(u) != nil {
			_ = client.conn.Close() // its reader then frees the seat
		}
	}
	return nil
}
