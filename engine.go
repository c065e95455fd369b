package crater

import "github.com/crater2d/crater/internal/sim"

// The compiler builds the methods of a generic type again in each package that can reach that type, through
// fields, signatures or inlined code. For the engine's tables that takes over a second, in every package of a
// game. So no type or method here names the engine, and nothing that opens it may be inlined: these two are
// not, which makes most of their callers too large to be, and the rest are marked. A test in
// internal/repo/check finds any that leaks.

//go:noinline
func engineOf(s *Space) *sim.Space { return s.engine.(*sim.Space) }

//go:noinline
func snapshotOf(from *Snapshot) *sim.Snapshot { return from.engine.(*sim.Snapshot) }
