package main

import (
	"bytes"
	"encoding/gob"
	"log"
	"net"
	"sync"

	"github.com/crater2d/crater/terrain"
)

// An update is what the server sends: a save at first, and then deltas.
type update struct {
	Tick        int
	Save, Delta []byte
	Yours       bool // it answers the client's oldest unanswered edit
}

// A server owns the true terrain.
type server struct {
	mu      sync.Mutex
	level   *terrain.Map
	tick    int
	clients map[net.Conn]*gob.Encoder
}

func newServer(level *terrain.Map) *server {
	return &server{level: level, clients: map[net.Conn]*gob.Encoder{}}
}

func (s *server) serve(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer s.drop(conn)
			err := s.welcome(conn)
			for in := gob.NewDecoder(conn); err == nil; {
				var edit terrain.Edit
				if err = in.Decode(&edit); err == nil {
					err = s.apply(conn, edit)
				}
			}
		}()
	}
}

func (s *server) welcome(conn net.Conn) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var save bytes.Buffer
	if err := s.level.Save(&save, nil); err != nil {
		return err
	}
	s.clients[conn] = gob.NewEncoder(conn)
	return s.clients[conn].Encode(update{Tick: s.tick, Save: save.Bytes()})
}

// apply makes a client's edit and tells everyone. A real game would first check
// the edit against its rules, and queue its writes.
func (s *server) apply(from net.Conn, edit terrain.Edit) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.level.Snapshot()
	if _, err := s.level.Apply(edit); err != nil {
		log.Print("refused an edit: ", err) // the delta is then empty
	}
	delta, err := terrain.Delta(before, s.level.Snapshot(), nil)
	if err != nil {
		return err
	}
	s.tick++
	for conn, out := range s.clients {
		if out.Encode(update{Tick: s.tick, Delta: delta, Yours: conn == from}) != nil {
			_ = conn.Close() // its reader then drops it
		}
	}
	return nil
}

func (s *server) drop(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.clients, conn)
	_ = conn.Close() // nothing is left to send
}

func (s *server) hash() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.level.Hash()
}
