package engine

import "testing"

func TestWordKeepsWhatIsSafeEverywhere(t *testing.T) {
	for name, want := range map[string]string{
		`Île "d'été"`: "Ile_d_ete", "I\u0302le": "Ile", "../a b\n*/": "a_b", "島": "",
	} {
		if got := Word(name); got != want {
			t.Errorf("Word(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestTerrain3DControlHoldsTheTwoHeaviest(t *testing.T) {
	for weights, want := range map[[8]uint8][3]uint32{
		{255}:                        {0, 0, 0},
		{0, 0, 255}:                  {2, 2, 0},
		{15, 80, 0, 0, 0, 0, 0, 160}: {7, 1, 85},
	} {
		if c := Terrain3DControl(weights); [3]uint32{c >> 27, c >> 22 & 31, c >> 14 & 255} != want || c<<18 != 0 {
			t.Errorf("%v gave %032b, want base, overlay and blend of %v", weights, c, want)
		}
	}
}
