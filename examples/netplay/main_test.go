package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/crater2d/crater/examples/netplay/game"
	"github.com/crater2d/crater/internal/testkit/scenes"
)

func TestItServesThePageAndTheGameOnLoopback(t *testing.T) {
	if !isLoopback(game.DefaultAddress) {
		t.Error("other machines can reach the default address")
	}
	ctx, stop := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	done := make(chan error)
	go func() { done <- run(ctx, "127.0.0.1:0", out) }()
	var url string
	scenes.Must(fmt.Fscanf(printed, "Open %s", &url))
	go func() { _, _ = io.Copy(io.Discard, printed) }()

	for host, want := range map[string]string{"": "window.wasm", "localhost:1": "window.wasm", "elsewhere.invalid": "only as localhost"} {
		request := scenes.Must(http.NewRequestWithContext(ctx, http.MethodGet, url, nil))
		request.Host = host
		response := scenes.Must(http.DefaultClient.Do(request))
		if body := scenes.Must(io.ReadAll(response.Body)); response.Body.Close() != nil || !strings.Contains(string(body), want) {
			t.Errorf("as %q it serves %s", host, body)
		}
	}
	client := game.Join(ctx, url, "key")
	for start := time.Now(); client.Own.Max.Y == 0; time.Sleep(game.StepTime) {
		if err := client.Update(game.Input{}); err != nil || time.Since(start) > time.Minute {
			t.Fatal(err, client.Trouble)
		}
	}
	if stop(); <-done != nil {
		t.Error("it has not stopped cleanly")
	}
}
