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
