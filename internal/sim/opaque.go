package sim

// An Opaque is a *Space or a *Snapshot. A type that holds one does not name what is inside it.
type Opaque interface{ opaque() }

func (*Space) opaque()    {}
func (*Snapshot) opaque() {}
