package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"net"

	"github.com/crater2d/crater"
)

// A client plays its own inputs at once, and predicts those of the others. When
// the server says that they did something else, it rolls back and plays again.
type client struct {
	conn   net.Conn
	in     *gob.Decoder
	out    *gob.Encoder
	player int

	game      *game   // what the player sees
	confirmed frame   // the latest tick that the server has answered
	predicted []frame // the ticks since

	rollbacks int
	desyncs   []desync
	wantSave  bool // the next request asks for a save
	outOfSync bool // until that save comes
}

// A frame is a tick's inputs, and the game after them.
type frame struct {
	tick   int
	inputs [players]input
	after  *crater.Snapshot
	hash   uint64
}

// join enters a game at any time, even in the middle of a collapse.
func join(server net.Addr) (*client, error) {
	conn, err := net.Dial(server.Network(), server.String())
	if err != nil {
		return nil, err
	}
	c := &client{conn: conn, in: gob.NewDecoder(conn), out: gob.NewEncoder(conn)}
	var welcome update
	if err = c.in.Decode(&welcome); err == nil {
		c.game, err = load(welcome.Save)
	}
	if err == nil {
		c.confirmed, err = c.frame([players]input{})
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	c.player = welcome.Player
	return c, nil
}

// play sends the player's input for the next tick, and shows its result at once.
func (c *client) play(in input) error {
	if err := c.out.Encode(request{Input: in, WantSave: c.wantSave}); err != nil {
		return err
	}
	c.wantSave = false
	return c.predict(in)
}

// predict plays a tick in which the others keep walking and hold their fire.
func (c *client) predict(own input) error {
	var inputs [players]input
	for i, last := range c.confirmed.inputs {
		inputs[i].Walk = last.Walk
	}
	inputs[c.player] = own
	f, err := c.step(inputs)
	c.predicted = append(c.predicted, f)
	return err
}

func (c *client) step(inputs [players]input) (frame, error) {
	if err := c.game.step(inputs); err != nil {
		return frame{}, err
	}
	return c.frame(inputs)
}

// frame records the game as it is after these inputs.
func (c *client) frame(inputs [players]input) (frame, error) {
	after, err := c.game.Snapshot()
	if err != nil {
		return frame{}, err
	}
	hash, err := c.game.Hash()
	return frame{c.game.State.Tick, inputs, after, hash}, err
}

// catchUp reads updates until no more than lag ticks are unconfirmed.
func (c *client) catchUp(lag int) error {
	for len(c.predicted) > lag {
		var u update
		if err := c.in.Decode(&u); err != nil {
			return err
		}
		if err := c.receive(u); err != nil {
			return err
		}
	}
	return nil
}

// receive takes the server's answer to the oldest predicted tick.
func (c *client) receive(u update) (err error) {
	oldest, later := c.predicted[0], c.predicted[1:]
	if oldest.inputs == u.Inputs && u.Save == nil {
		c.confirmed, c.predicted = oldest, later
	} else {
		err = c.rollBack(u, later)
	}
	if err == nil && c.confirmed.hash != u.Hash && !c.outOfSync {
		c.desyncs = append(c.desyncs, desync{tick: c.confirmed.tick})
		c.outOfSync, c.wantSave = true, true
	}
	return err
}

// rollBack plays a tick as the server did, and predicts the later ones again.
func (c *client) rollBack(u update, later []frame) (err error) {
	c.rollbacks++
	if err := c.game.Restore(c.confirmed.after); err != nil {
		return err
	}
	if c.confirmed, err = c.step(u.Inputs); err != nil {
		return err
	}
	if u.Save != nil && c.outOfSync {
		if err := c.resync(u); err != nil {
			return err
		}
	}
	c.predicted = nil
	for _, f := range later {
		if err := c.predict(f.inputs[c.player]); err != nil {
			return err
		}
	}
	return nil
}

// resync compares the game with the server's save of the same tick, and then
// adopts that. It loads in place, so a view of the space stays valid.
func (c *client) resync(u update) error {
	theirs, err := load(u.Save)
	if err != nil {
		return err
	}
	if err := c.desyncs[len(c.desyncs)-1].locate(c.game, theirs); err != nil {
		return err
	}
	if err := c.game.Load(bytes.NewReader(u.Save), &limits); err != nil {
		return err
	}
	c.outOfSync = false
	c.confirmed, err = c.frame(u.Inputs)
	return err
}
