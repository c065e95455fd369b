package game

import (
	"context"
	"encoding/binary"
	"errors"
	"net/url"
	"time"

	"github.com/coder/websocket"
)

// A link is one socket of a client's. Its goroutines do all the waiting, so the game's loop does none.
type link struct {
	requests chan request
	messages chan []byte // is closed when the socket is, after err is set
	err      error
	end      context.CancelFunc
}

// dial opens a link after a pause.
func dial(ctx context.Context, address string, pause time.Duration) *link {
	const queued = 64
	l := &link{requests: make(chan request, queued), messages: make(chan []byte, maxUnseen)}
	ctx, l.end = context.WithCancel(ctx)
	go func() {
		defer close(l.messages)
		defer l.end()
		time.Sleep(pause)
		l.err = l.receive(ctx, address)
	}()
	return l
}

func (l *link) receive(ctx context.Context, address string) error {
	dialing, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	conn, _, err := websocket.Dial(dialing, address, nil)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err // without the address, as that has the secret key and this is shown on the screen
	} else if err != nil {
		return err
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxFrame)
	go l.send(ctx, conn)
	for {
		message, err := read(ctx, conn)
		if err != nil {
			return err
		}
		select {
		case l.messages <- message:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (l *link) send(ctx context.Context, conn *websocket.Conn) {
	for {
		select {
		case r := <-l.requests:
			if data, err := binary.Append(nil, binary.LittleEndian, r); err != nil || write(ctx, conn, data) != nil {
				l.end()
			}
		case <-ctx.Done():
			return
		}
	}
}
