//go:build !js

package shell

func newHost() host { return host{save: saveInWorkingDirectory} }
