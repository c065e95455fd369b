package level

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image/color"
	"io"
	"slices"
	"strconv"
	"strings"
)

// scanJSON checks the nesting, and counts the objects, before the decoder spends memory on them.
// It also rewrites 16.0 as 16 in place: scripts write that, and to JSON both are whole numbers.
func scanJSON(text []byte, objects *budget) error {
	var depth, count int64
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '.':
			if rest := bytes.TrimLeft(text[i+1:], "0"); len(rest) < len(text[i+1:]) && len(rest) > 0 && strings.IndexByte(",]} \t\r\n", rest[0]) >= 0 {
				for j := i; j < len(text)-len(rest); j++ {
					text[j] = ' '
				}
			}
		case '{':
			count++
			fallthrough
		case '[':
			if depth++; depth > maxNesting {
				return errTooDeep
			}
		case '}', ']':
			depth--
		}
	}
	return objects.spend(count)
}

// decodeJSON decodes text that scanJSON has passed, and words the errors for a level's author.
func decodeJSON[T any](text []byte, into *T) error {
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:min(syntax.Offset, int64(len(text)))], []byte("\n"))
		return fmt.Errorf("damaged JSON at line %d: %w", line, err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the field %q cannot be a JSON %.40s: open the file in a current release of its editor, and save it again", strings.ToLower(wrong.Field), wrong.Value)
	}
	return err
}

// A list is a JSON array of objects. A plain slice would grow by a whole T for each
// "0," or "null," in the file, which scanJSON does not count.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		if err := checkItems(text); err != nil {
			return err
		}
	}
	return json.Unmarshal(text, (*[]T)(l))
}

// checkItems takes a valid JSON array.
func checkItems(array []byte) error {
	var depth, count int
	for i := 1; i < len(array)-1; i++ {
		switch c := array[i]; {
		case depth == 0 && c == '{':
			count++
			depth++
		case depth == 0 && c != ',' && c > ' ':
			return &json.UnmarshalTypeError{Value: "list of other things than objects"}
		case c == '"':
			for i++; array[i] != '"'; i++ {
				if array[i] == '\\' {
					i++
				}
			}
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
	}
	return (&budget{unit: "items in one list", limit: maxElements}).spend(int64(count))
}

// decodeXML decodes a document within the limits. Entities are never expanded, and no DTD is read.
func decodeXML[T any](text []byte, into *T, elements *budget) error {
	attributes := budget{unit: "XML attributes", limit: maxSmallItems}
	if err := attributes.spend(int64(bytes.Count(text, []byte("=")))); err != nil {
		return err
	}
	d := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, whatever it declares.
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	err := xml.NewTokenDecoder(&limitedXML{tokens: d, elements: elements}).Decode(into)
	line, _ := d.InputPos()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return fmt.Errorf("damaged XML at line %d: %.100s", line, syntax.Msg)
	}
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		return fmt.Errorf("line %d: an attribute cannot be %.40q", line, number.Num)
	}
	if errors.Is(err, io.EOF) {
		return errors.New("damaged XML: it has no element")
	}
	return err
}

// limitedXML stops a decoder at the first element too many or too deep.
type limitedXML struct {
	tokens   xml.TokenReader
	elements *budget
	open     []string
}

func (l *limitedXML) Token() (xml.Token, error) {
	token, err := l.tokens.Token()
	switch token := token.(type) {
	case xml.StartElement:
		if l.open = append(l.open, token.Name.Local); len(l.open) > maxNesting {
			return nil, errTooDeep
		}
		if !l.inCell() {
			if err := l.elements.spend(1); err != nil {
				return nil, err
			}
		}
	case xml.EndElement:
		l.open = l.open[:len(l.open)-1]
	}
	return token, err
}

// inCell reports whether the open element is a cell in the old form of a layer's data.
// Those are many, and take only 4 bytes each.
func (l *limitedXML) inCell() bool {
	endsIn := func(names ...string) bool {
		return len(l.open) > len(names) && slices.Equal(l.open[len(l.open)-len(names):], names)
	}
	return endsIn("layer", "data", "tile") || endsIn("layer", "data", "chunk", "tile")
}

// parseCells reads exactly count numbers between commas.
func parseCells(text []byte, count int) ([]uint32, error) {
	text = bytes.TrimSuffix(bytes.TrimSpace(text), []byte(","))
	found := 0
	if len(text) > 0 {
		found = 1 + bytes.Count(text, []byte(","))
	}
	if found != count {
		return nil, wrongCellCount(found, count)
	}
	cells := make([]uint32, 0, count)
	for field := range bytes.SplitSeq(text, []byte(",")) {
		if len(cells) == count {
			break
		}
		n, err := strconv.ParseUint(string(bytes.TrimSpace(field)), 10, 32)
		if err != nil {
			return nil, fmt.Errorf("cell %d is %.20q, which is not a whole number from 0", len(cells), bytes.TrimSpace(field))
		}
		cells = append(cells, uint32(n))
	}
	return cells, nil
}

// parseJSONCells is parseCells for a JSON array.
func parseJSONCells(array json.RawMessage, count int) ([]uint32, error) {
	return parseCells(bytes.TrimSuffix(bytes.TrimPrefix(array, []byte("[")), []byte("]")), count)
}

func wrongCellCount(found, want int) error {
	return fmt.Errorf("it has %d cells, but its size needs %d", found, want)
}

// parseColor reads #rrggbb or #aarrggbb, with or without the #.
func parseColor(text string) (color.NRGBA, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return color.NRGBA{}, fmt.Errorf("%.20q is not a colour such as #ff00ff", text)
	}
	return color.NRGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), uint8(n >> 24)}, nil
}
