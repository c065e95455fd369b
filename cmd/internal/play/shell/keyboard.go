package shell

import (
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
)

// A keyboard knows what is written on the player's keys. The zero value has the US layout.
type keyboard struct {
	names map[ebiten.Key]string
	ticks int
}

// update asks for the names of the keys that layouts differ in, as ebiten.KeyName gives them.
// It does so only now and then, as a browser takes a while to answer. Digits are left out:
// a French keyboard calls them & and é, but shows the digit too.
func (k *keyboard) update(buttons []button, nameOf func(ebiten.Key) string) {
	const askEvery = 120 // ticks
	if k.ticks%askEvery == 0 {
		k.names = map[ebiten.Key]string{}
	}
	k.ticks++
	for _, b := range buttons {
		if len(b.Keys) == 0 {
			continue
		}
		key := b.Keys[0]
		if _, asked := k.names[key]; asked || key >= ebiten.KeyDigit0 && key <= ebiten.KeyDigit9 {
			continue
		}
		k.names[key] = ""
		// Keyboards for other scripts show the Latin letters too, and the font lacks most of theirs.
		if name := []rune(nameOf(key)); len(name) == 1 && name[0] > ' ' && name[0] <= unicode.MaxLatin1 {
			k.names[key] = strings.ToUpper(strings.Replace(string(name), "-", "−", 1))
		}
	}
}

func (k *keyboard) name(key ebiten.Key) string {
	// The US layout has + on the key for =, and + is what the scenes mean by it.
	if name := k.names[key]; name != "" && (key != ebiten.KeyEqual || name != "=") {
		return name
	}
	for _, short := range [...]struct {
		key  ebiten.Key
		name string
	}{
		{ebiten.KeyLeft, "←"}, {ebiten.KeyRight, "→"}, {ebiten.KeyUp, "↑"}, {ebiten.KeyDown, "↓"},
		{ebiten.KeyEscape, "Esc"}, {ebiten.KeyMinus, "−"}, {ebiten.KeyEqual, "+"},
		{ebiten.KeyBracketLeft, "["}, {ebiten.KeyBracketRight, "]"}, {ebiten.KeyComma, ","}, {ebiten.KeyPeriod, "."},
	} {
		if key == short.key {
			return short.name
		}
	}
	return strings.TrimPrefix(key.String(), "Digit")
}
