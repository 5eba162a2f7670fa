package chunked

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEveryVersionMatchesAPlainSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	lists, wants := []*List[int]{nil}, [][]int{nil}
	for range 200 {
		from := len(lists) - 1 - random.IntN(min(len(lists), 3))
		list, want := lists[from], slices.Clone(wants[from])
		if more := random.Perm(random.IntN(400)); random.IntN(2) == 0 || len(want) == 0 {
			list, want = list.Append(more), append(want, more...)
			clear(more)
		} else {
			first := random.IntN(len(want))
			end := min(first+len(more), len(want))
			list = list.Edit(func(i int, item *int) bool {
				if i == 0 {
					*item = -1
				}
				return i < first || i >= end
			})
			want[0] = -1
			want = slices.Delete(want, first, end)
		}
		lists, wants = append(lists, list), append(wants, want)
	}
	for i, list := range lists {
		if !slices.Equal(list.Items(), wants[i]) || list.Len() != len(wants[i]) || list.Edit(func(int, *int) bool { return true }) != list {
			t.Fatalf("version %d differs", i)
		}
	}
}
