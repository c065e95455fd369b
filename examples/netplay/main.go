// Netplay serves a game for up to four players, who walk, dig and shoot in one collapsing world.
// Open the address that it prints in a browser, or join it in a window:
//
//	go run ./examples/netplay
//	go run ./examples/netplay/window
//
// Only the server simulates. docs/online.md describes how the clients follow it.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"time"

	"github.com/crater2d/crater/examples/netplay/game"
)

func main() {
	address := flag.String("listen", game.DefaultAddress, "the `address` to listen on; :8642 lets other machines join")
	flag.Parse()
	if err := run(context.Background(), *address, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, address string, out io.Writer) error {
	match, err := game.NewServer()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /play", match)
	addPage(mux)
	web := &http.Server{Handler: mux, ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10}
	if isLoopback(listener.Addr().String()) {
		web.Handler = loopbackOnly(mux)
	}
	defer func() { _ = web.Close() }() // nothing is left to send
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	fmt.Fprintf(out, "Open http://%s in a browser, or: go run ./examples/netplay/window -join %[1]s\n", listener.Addr())

	for ticks := time.Tick(game.StepTime); err == nil; {
		select {
		case <-ticks:
			err = match.Step()
		case err = <-failed:
		case <-ctx.Done():
			return nil
		}
	}
	return err
}

// loopbackOnly refuses a site that has pointed its own name at this machine, and so would pass the check of its origin.
func loopbackOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !isLoopback(r.Host) {
			http.Error(w, "this server answers only as localhost", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func isLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return name == "localhost" || err == nil && address.IsLoopback()
}
