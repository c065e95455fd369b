package imagefile

import (
	"bytes"
	"strings"
	"testing"
)

// The files are a gradient of 32 × 32, from cjpeg -restart 1 with -progressive, or with
// -scans and a scan for each channel.
func TestAJPEGThatGoMisreadsIsNotCalledDamaged(t *testing.T) {
	for _, name := range []string{"progressive-restart.jpg", "scans-restart.jpg"} {
		file := read(t, "testdata/"+name)
		_, err := Decode(bytes.NewReader(file), 1<<20)
		if err == nil || !strings.Contains(err.Error(), "Go cannot read") || !strings.Contains(err.Error(), "PNG") {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := Decode(bytes.NewReader(file[:len(file)-20]), 1<<20); err == nil || strings.Contains(err.Error(), "Go cannot read") {
			t.Errorf("%s, cut short: %v", name, err)
		}
	}
}

func FuzzJPEGSegments(f *testing.F) {
	f.Add(read(f, "testdata/progressive-restart.jpg")[2:])
	f.Fuzz(func(t *testing.T, data []byte) {
		file, total := append([]byte{0xff, 0xd8}, data...), 0
		for _, content := range segments(file) {
			total += 2 + len(content)
		}
		if total > len(data) || miscountsRestarts(file) && !bytes.Contains(data, []byte{0xff, restartInterval}) {
			t.Errorf("segments of %d bytes in %d, or restarts without their marker", total, len(data))
		}
	})
}
