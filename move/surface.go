package move

import "encoding/json"

// A Surface multiplies a ball's Bounce and Friction, and FrictionScale also a
// walker's Grip. A scale that is left out changes nothing. Ice might be
// {FrictionScale: 0.05}, and mud {BounceScale: None, FrictionScale: 5}.
type Surface struct{ BounceScale, FrictionScale Scale }

// A Scale is a factor of a [Surface]. The zero value changes nothing, as 1 does.
type Scale float64

// None is the scale that takes all away. Any other negative scale acts as it does.
const None Scale = -1

func (s Scale) factor() float64 {
	if s == 0 {
		return 1
	}
	return max(float64(s), 0)
}

// unchangedJSON is the zero value as it is stored, since a stored number is the factor itself.
const unchangedJSON = `"unchanged"`

// MarshalJSON encodes None as 0, the zero value as "unchanged", and any other scale as its number.
func (s Scale) MarshalJSON() ([]byte, error) {
	switch s {
	case 0:
		return []byte(unchangedJSON), nil
	case None:
		return []byte("0"), nil
	}
	return json.Marshal(float64(s))
}

// UnmarshalJSON reads a number, of which 0 is None, or "unchanged". After null or an error, s is as it was.
func (s *Scale) UnmarshalJSON(data []byte) error {
	if string(data) == unchangedJSON {
		*s = 0
		return nil
	}
	var factor *float64
	if err := json.Unmarshal(data, &factor); err != nil || factor == nil {
		return err
	}
	if *s = Scale(*factor); *s == 0 {
		*s = None
	}
	return nil
}
