package collide

import (
	"os/exec"
	"strings"
	"testing"
)

func TestSmallFunctionsInline(t *testing.T) {
	tool, err := exec.LookPath("go")
	if err != nil {
		t.Skip("needs the go tool")
	}
	out, err := exec.Command(tool, "build", "-gcflags=-m", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name := range strings.FieldsSeq(`
		Vec.Add Vec.Sub Vec.Neg Vec.Scale Vec.Dot Vec.Cross Vec.Slide Vec.Valid Rotation.Inverse
		BoxFromSize BoxFromCenter Box.Size Box.Center Box.Translate Box.Overlaps Box.Valid
		Circle.Bounds Circle.Translate Circle.Valid RotatedBox.Translate Group.Translate`) {
		if !strings.Contains(string(out), "can inline "+name+"\n") {
			t.Errorf("%s does not inline", name)
		}
	}
}
