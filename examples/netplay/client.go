package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"net"

	"github.com/crater2d/crater/terrain"
)

// A client shows its own edits at once, on top of what the server has confirmed.
type client struct {
	conn net.Conn
	in   *gob.Decoder
	out  *gob.Encoder

	level        *terrain.Map      // what the player sees
	confirmed    *terrain.Snapshot // the server's terrain at tick
	tick         int
	pending      []terrain.Edit // sent, and not yet answered
	mispredicted int
}

func join(server net.Addr) (*client, error) {
	conn, err := net.Dial(server.Network(), server.String())
	if err != nil {
		return nil, err
	}
	c := &client{conn: conn, in: gob.NewDecoder(conn), out: gob.NewEncoder(conn)}
	var first update
	if err = c.in.Decode(&first); err == nil {
		c.level, err = terrain.Load(bytes.NewReader(first.Save), nil)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	c.confirmed, c.tick = c.level.Snapshot(), first.Tick
	return c, nil
}

func (c *client) fire(edit terrain.Edit) error {
	if _, err := c.level.Apply(edit); err != nil {
		return err
	}
	c.pending = append(c.pending, edit)
	return c.out.Encode(edit)
}

// catchUp reads until the client has reached a tick and has every answer.
func (c *client) catchUp(tick int) error {
	for c.tick < tick || len(c.pending) > 0 {
		var u update
		if err := c.in.Decode(&u); err != nil {
			return err
		}
		predicted := c.level.Hash()
		if err := c.receive(u); err != nil {
			return err
		}
		if c.level.Hash() != predicted {
			c.mispredicted++
		}
	}
	return nil
}

// receive rolls back, takes the server's word, and predicts again.
func (c *client) receive(u update) error {
	if err := c.level.Restore(c.confirmed); err != nil {
		return err
	}
	if err := c.level.ApplyDelta(u.Delta, nil); err != nil {
		return err
	}
	c.confirmed, c.tick = c.level.Snapshot(), u.Tick
	if u.Yours {
		c.pending = c.pending[1:]
	}
	for _, edit := range c.pending {
		if _, err := c.level.Apply(edit); err != nil {
			return err
		}
	}
	return nil
}
