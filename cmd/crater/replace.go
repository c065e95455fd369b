package main

import (
	"bufio"
	"bytes"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/tool/imagefile"
	"github.com/crater2d/crater/terrain"
)

// checkLoss refuses to replace an input that holds more than would be written in its place.
// It needs the level, so it comes after the inputs have been read.
func (o *levelOutput) checkLoss(cmd *cobra.Command, m *terrain.Map) error {
	for _, in := range o.inputs {
		for _, path := range []string{o.path, o.maskPath} {
			if path == "" || !streamsOf(cmd).Replaces(path, in.Path) {
				continue
			}
			old, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			if lost := o.lostFrom(old, in.Role, m); lost != "" {
				return usagef("%s holds %s; write to another file", path, lost)
			}
		}
	}
	return nil
}

// lostFrom says what replacing an input would lose of it, or returns "".
func (o *levelOutput) lostFrom(old []byte, role string, m *terrain.Map) string {
	wasSave := imagefile.IsSave(bufio.NewReader(bytes.NewReader(old)))
	switch {
	case wasSave && codec.HoldsMore(old):
		return "more than a level, such as a sandbox scene, and the rest would be lost"
	case wasSave && !o.isSave():
		return "a save, and without --save a PNG would replace it and lose its physics"
	case imagefile.IsMarkup(bufio.NewReader(bytes.NewReader(old))):
		return "an editor's layers and objects, which would be lost"
	case imagefile.HoldsMore(old):
		return "more than one picture, such as an animation, and the rest would be lost"
	case role == maskRole && !o.isSave() && len(ownMaterials(m)) > 0:
		return strings.Join(ownMaterials(m), ", ") + ", and the new mask would hold only air, ground and rock"
	}
	return ""
}
