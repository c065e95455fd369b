package levelflags

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

var builtIn = [...]string{terrain.Air: "air", terrain.Ground: "ground", terrain.Rock: "rock"}

func (f *Flags) assign(text string, material terrain.Material) error {
	if name, ok := cutName(text); ok {
		return f.assignName(name, material)
	}
	colors, err := parseColors(text)
	if err != nil {
		return err
	}
	if f.Options.Colors == nil {
		f.Options.Colors = map[level.Color]terrain.Material{}
	}
	for _, c := range colors {
		if old, ok := f.Options.Colors[c]; ok && old != material {
			return fmt.Errorf("%v is already %s", c, f.nameOf(old))
		}
		f.Options.Colors[c] = material
	}
	return nil
}

func (f *Flags) nameOf(material terrain.Material) string {
	if int(material) < len(builtIn) {
		return builtIn[material]
	}
	return f.Options.Terrain.Materials[material].Name
}

// addMaterial reads C=NAME[:HARDNESS][:PHASE], whose last two may come in either order.
// New names get the numbers from 3 up.
func (f *Flags) addMaterial(text string) error {
	colors, rest, _ := strings.Cut(text, "=")
	fields := strings.Split(rest, ":")
	name := strings.TrimSpace(fields[0])
	if name == "" || len(fields) > 3 {
		return errors.New("want C=NAME[:HARDNESS][:PHASE], such as blue=ice:2 or yellow=sand:powder")
	}
	if len(name) > 255 || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("the name %q is not plain text of at most 255 bytes", name)
	}
	material, err := f.materialNamed(name)
	if err != nil {
		return err
	}
	for _, field := range fields[1:] {
		field = strings.TrimSpace(field)
		if phase, ok := phaseNamed(field); ok {
			err = f.setPhase(material, phase)
		} else {
			err = f.setHardness(material, field)
		}
		if err != nil {
			return err
		}
	}
	return f.assign(colors, material)
}

func (f *Flags) materialNamed(name string) (terrain.Material, error) {
	if f.Options.Terrain.Materials == nil {
		f.Options.Terrain.Materials = map[terrain.Material]terrain.Substance{}
	}
	for i := range 256 {
		if strings.EqualFold(f.nameOf(terrain.Material(i)), name) {
			return terrain.Material(i), nil
		}
	}
	for i := range 256 {
		if material := terrain.Material(i); f.nameOf(material) == "" {
			f.Options.Terrain.Materials[material] = terrain.Substance{Name: name, Hardness: 1}
			return material, nil
		}
	}
	return 0, errors.New("there is room for only 253 materials of your own")
}

func (f *Flags) setHardness(material terrain.Material, text string) error {
	s := f.substance(material)
	s.Hardness, s.Indestructible = 0, text == "indestructible"
	if material == terrain.Air || material == terrain.Rock {
		return fmt.Errorf("%s has no hardness: choose another name", s.Name)
	}
	if !s.Indestructible {
		hardness, err := strconv.Atoi(text)
		if err != nil || hardness < 0 || hardness > 1<<24 {
			return fmt.Errorf("the hardness %q is neither a whole number from 0 to 16777216 nor \"indestructible\", "+
				"and is not the phase static, powder, liquid or gas", text)
		}
		s.Hardness = hardness
	}
	if slices.Contains(f.hardened, material) && f.Options.Terrain.Materials[material] != s {
		return fmt.Errorf("%s already has another hardness", s.Name)
	}
	f.Options.Terrain.Materials[material] = s
	f.hardened = append(f.hardened, material)
	return nil
}

// substance returns what the flags so far have made of a material other than rock.
func (f *Flags) substance(material terrain.Material) terrain.Substance {
	if s, ok := f.Options.Terrain.Materials[material]; ok {
		return s
	}
	return terrain.Substance{Name: f.nameOf(material), Hardness: 1}
}

func phaseNamed(name string) (terrain.Phase, bool) {
	for _, phase := range []terrain.Phase{terrain.Static, terrain.Powder, terrain.Liquid, terrain.Gas} {
		if strings.EqualFold(name, phase.String()) {
			return phase, true
		}
	}
	return 0, false
}

func (f *Flags) setPhase(material terrain.Material, phase terrain.Phase) error {
	s := f.substance(material)
	if material == terrain.Air || material == terrain.Rock {
		return fmt.Errorf("%s has no phase to set: choose another name", s.Name)
	}
	if slices.Contains(f.phased, material) && s.Phase != phase {
		return fmt.Errorf("%s already has another phase", s.Name)
	}
	s.Phase = phase
	f.Options.Terrain.Materials[material] = s
	f.phased = append(f.phased, material)
	return nil
}
