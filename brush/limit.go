package brush

import (
	"cmp"
	"fmt"
)

// Limit confines a brush to ground whose height or slope was from Low to High when the stroke
// began. The effect dies away over Fade beyond each.
type Limit struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	Fade float64 `json:"fade,omitzero"`
}

func (l *Limit) check(name string) error {
	if l == nil {
		return nil
	}
	if l.Low > l.High {
		return fmt.Errorf("%s: low %g is above high %g", name, l.Low, l.High)
	}
	return cmp.Or(checkMetres(name+": low", l.Low), checkMetres(name+": high", l.High), between(name+": fade", l.Fade, 0, maxMetres))
}
