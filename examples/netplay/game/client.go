package game

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A Client follows a server. Its fields are what to draw, as of the latest [Client.Update].
type Client struct {
	// Shown is the space a few steps ago, which is always between two frames that have come. It is nil until the first.
	Shown *crater.Space

	// Own is where the player's walker will be once the server has played all its inputs. It is empty if there is none.
	Own collide.Box

	Seat   int
	Step   int
	Scores [Seats]uint8
	Blasts []collide.Vec // that the latest Update heard of
	Bytes  int           // that have come in all

	// Trouble says why there is no link to the server. The client keeps trying.
	Trouble error

	ctx  context.Context
	url  string
	link *link
	seen uint32

	space    *crater.Space // as of the latest frame
	moments  []moment
	clock    float64   // the step that is shown
	unplayed []request // the inputs that the latest frame does not include
	inputs   uint32
}

type moment struct {
	step     float64
	snapshot *crater.Snapshot
}

// limits keep a bad server from taking all of a client's memory.
var limits = terrain.LoadOptions{MaxPixels: 16 * Width * Height, MaxBytes: 64 << 20}

// Join returns a client of the server at a host and port, or at a URL. The same key gets the same seat again.
func Join(ctx context.Context, address, key string) *Client {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	c := &Client{ctx: ctx, url: strings.TrimSuffix(address, "/") + "/play?key=" + url.QueryEscape(key), Trouble: errors.New("joining")}
	c.link = dial(ctx, c.url, 0)
	return c
}

// Update sends the player's input, and takes in what has come. Call it every [StepTime]. It never waits.
func (c *Client) Update(in Input) error {
	c.Blasts = c.Blasts[:0]
	if err := c.takeMessages(); err != nil {
		c.link.end()
		c.Trouble, c.link, c.seen, c.unplayed = err, dial(c.ctx, c.url, time.Second/2), 0, nil
	}
	if c.Trouble != nil {
		return nil
	}
	c.send(in)
	if err := c.show(); err != nil {
		return err
	}
	c.predict()
	return nil
}

func (c *Client) takeMessages() error {
	for {
		select {
		case message, open := <-c.link.messages:
			if !open {
				return c.link.err
			}
			if err := c.take(message); err != nil {
				return err
			}
		default:
			return nil
		}
	}
}

func (c *Client) take(message []byte) error {
	var h header
	n, err := binary.Decode(message, binary.LittleEndian, &h)
	switch {
	case err != nil:
	case h.Seat >= Seats || h.IsSave != (c.seen == 0):
		err = errors.New("the server's frame is out of place")
	case h.IsSave:
		c.space, err = crater.Load(bytes.NewReader(message[n:]), &limits)
	default:
		err = c.space.ApplyDelta(message[n:], &limits)
	}
	if err != nil {
		return err
	}
	now := moment{float64(h.Step), c.space.Snapshot()}
	if h.IsSave {
		c.Shown, c.moments, c.clock, c.Trouble = now.snapshot.Space(), []moment{now}, now.step, nil
	}
	c.moments, c.seen, c.Bytes = append(c.moments, now), c.seen+1, c.Bytes+len(message)
	c.Seat, c.Step, c.Scores = int(h.Seat), int(h.Step), h.Scores
	c.unplayed = slices.DeleteFunc(c.unplayed, func(r request) bool { return r.Number <= h.Played })
	for _, hit := range c.space.LastStep().BallHits {
		c.Blasts = append(c.Blasts, hit.Point)
	}
	return nil
}

func (c *Client) send(in Input) {
	const longestForecast = 60
	c.inputs++
	r := request{in, c.inputs, c.seen}
	select {
	case c.link.requests <- r:
		c.unplayed = append(c.unplayed[max(len(c.unplayed)-longestForecast+1, 0):], r)
	default: // the link has stalled
	}
}

// show advances the clock by about a step, and eases it towards a little over a frame behind the latest.
func (c *Client) show() error {
	const behind, easing, furthest = stepsPerFrame + 1, 0.05, 30
	latest := c.moments[len(c.moments)-1].step
	c.clock = min(max(c.clock+1+easing*(latest-behind-c.clock), latest-furthest), latest)
	for len(c.moments) > 2 && c.moments[1].step < c.clock {
		c.moments = c.moments[1:]
	}
	from, to := c.moments[0], c.moments[min(1, len(c.moments)-1)]
	return c.Shown.Interpolate(from.snapshot, to.snapshot, (c.clock-from.step)/max(to.step-from.step, 1))
}

func (c *Client) predict() {
	c.Own = collide.Box{}
	for id, w := range c.space.Walkers() {
		if w.Tag == c.Seat+1 {
			forecast, _ := c.space.PredictWalker(id, len(c.unplayed), func(step int, w *move.Walker) float64 {
				return steer(w, c.unplayed[step].Input)
			})
			c.Own = forecast.BoxIn(c.Shown)
		}
	}
}
