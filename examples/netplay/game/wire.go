// Package game is the rules of netplay, its server and its client. It draws nothing.
//
//	rules.go   what an input does: the server runs all of it, and a client only steer
//	level.go   the map
//	server.go  the seats, and a delta for each client as fast as it takes them
//	client.go  follows the deltas, shows the time between them, and predicts its own walker
//	link.go    the client's socket, which it opens again whenever that closes
package game

import "time"

const (
	// DefaultAddress is one that only this machine can reach.
	DefaultAddress = "127.0.0.1:8642"

	// Seats is the most players.
	Seats = 4

	// StepTime is how long a step lasts.
	StepTime = time.Second / 60

	stepsPerFrame = 3

	// A client sends an input in each step, so one that is silent for this long has gone.
	patience = 10 * time.Second

	// maxUnseen is how many frames may be on their way to a client. Beyond that the server
	// waits, and then sends one delta for all that it has missed.
	maxUnseen = 12

	// The most bytes in a message to the server, and in one to a client.
	maxRequest, maxFrame = 64, 4 << 20
)

// An Input is all that a player does in one step. Any value is legal.
type Input struct {
	Walk            int8 // by its sign
	Jump, Dig, Fire bool
	AimX, AimY      int16 // a point of the map
}

// A request is a client's message. It and a header are sent by package encoding/binary.
type request struct {
	Input
	Number uint32 // of the input
	Seen   uint32 // how many frames the client has taken on this socket
}

// A header starts each frame from the server. A save follows it in the first frame, and a delta in the others.
type header struct {
	Step   uint32
	Played uint32 // the number of this client's latest input that the frame includes
	Seat   uint8
	IsSave bool
	Scores [Seats]uint8
}
