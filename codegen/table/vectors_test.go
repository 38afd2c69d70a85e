package table

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
)

// inputs is the numbers of one field of a test vector, which are taken in turn.
type inputs struct {
	t     *testing.T
	words []string
}

func (in *inputs) word() string {
	word := in.words[0]
	in.words = in.words[1:]
	return word
}

func (in *inputs) uint() uint64 {
	n, err := strconv.ParseUint(in.word(), 10, 64)
	if err != nil {
		in.t.Fatal(err)
	}
	return n
}

func (in *inputs) int() int64 {
	n, err := strconv.ParseInt(in.word(), 10, 64)
	if err != nil {
		in.t.Fatal(err)
	}
	return n
}

func (in *inputs) chance() Chance { return NewChance(in.int(), in.int()) }

func listOf[T any](in *inputs, read func() T) []T {
	list := make([]T, in.int())
	for i := range list {
		list[i] = read()
	}
	return list
}

// pool returns the first plan's pool, whose rows are their own positions.
func (in *inputs) pool() *Pool[int] {
	prize := func() Prize { return Prize{int(in.int()), int(in.int()), in.int(), in.int(), in.int(), int(in.int())} }
	draw := func() Draw {
		rolls := in.int()
		return Draw{Rolls: max(rolls, -rolls), Distinct: rolls < 0, Miss: in.int(), Prizes: listOf(in, prize)}
	}
	plans := listOf(in, func() Plan { return listOf(in, draw) })
	rows := make([]int, 100)
	for i := range rows {
		rows[i] = i
	}
	pools, err := NewPools(rows, func(row *int) int { return *row % len(plans) }, plans)
	if err != nil {
		in.t.Fatal(err)
	}
	return pools[0]
}

func (in *inputs) chain() *Chain[int64, chainStep] {
	steps := listOf(in, func() chainStep { return chainStep{in.int(), in.chance(), in.int()} })
	chains, err := NewChains(steps, Ungrouped[chainStep],
		func(s *chainStep) int64 { return s.number },
		func(s *chainStep) Chance { return s.chance },
		func(s *chainStep) Optional[int64] { return Optional[int64]{s.fallback, s.fallback != 0} })
	if err != nil {
		in.t.Fatal(err)
	}
	return chains[Whole{}]
}

type chainStep struct {
	number   int64
	chance   Chance
	fallback int64
}

// call makes one of a vector's calls, and returns its results as the vector writes them.
type call func(rand.Source) string

var truth = map[bool]int{true: 1}

func counted(elements []string) string {
	return strings.Join(append([]string{strconv.Itoa(len(elements))}, elements...), " ")
}

// counting makes calls that each take the count that the one before returned.
func counting(count int64, roll func(rand.Source, int64) (bool, int64)) call {
	return func(src rand.Source) string {
		hit, after := roll(src, count)
		count = after
		return fmt.Sprint(truth[hit], after)
	}
}

var vectorCalls = map[string]func(*inputs) call{
	"pcg": func(*inputs) call {
		return func(src rand.Source) string { return fmt.Sprint(src.Uint64()) }
	},
	"below": func(in *inputs) call {
		n := in.uint()
		return func(src rand.Source) string { return fmt.Sprint(uniform(src, n)) }
	},
	"chance": func(in *inputs) call {
		chance := in.chance()
		return func(src rand.Source) string { return fmt.Sprint(truth[chance.Roll(src)]) }
	},
	"open": func(in *inputs) call {
		pool := in.pool()
		return func(src rand.Source) string {
			var wins []string
			for drop := range pool.Open(src) {
				wins = append(wins, fmt.Sprint(*drop.Row, drop.Count))
			}
			return counted(wins)
		}
	},
	"pick": func(in *inputs) call {
		pool := in.pool()
		return func(src rand.Source) string {
			if drop, ok := pool.Pick(src); ok {
				return fmt.Sprint(1, *drop.Row, drop.Count)
			}
			return "0"
		}
	},
	"chain": func(in *inputs) call {
		chain := in.chain()
		return func(src rand.Source) string {
			var attempts []string
			for attempt := range chain.Run(src) {
				attempts = append(attempts, fmt.Sprint(attempt.Row.number, truth[attempt.Passed]))
			}
			return counted(attempts)
		}
	},
	"pity": func(in *inputs) call {
		pity := Pity{Base: in.chance(), SoftFrom: in.int(), SoftStep: in.chance(), Hard: in.int()}
		return counting(in.int(), pity.Pull)
	},
	"featured": func(in *inputs) call {
		featured := Featured{Share: in.chance(), Guarantee: in.int()}
		return counting(in.int(), featured.Roll)
	},
}

// The vectors are released draws: a failure here is never mended by changing them.
func TestDrawsMatchTheVectors(t *testing.T) {
	for name, prepare := range vectorCalls {
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile("../testdata/draws/" + name + ".txt")
			if err != nil {
				t.Fatal(err)
			}
			for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n") {
				if strings.HasPrefix(line, "#") {
					continue
				}
				fields := strings.Split(strings.TrimSpace(line), " | ")
				in := &inputs{t, strings.Fields(fields[0] + " " + fields[1])}
				src := rand.NewPCG(in.uint(), in.uint())
				results := make([]string, in.int())
				once := prepare(in)
				for at := range results {
					results[at] = once(src)
				}
				got, want := fmt.Sprint(strings.Join(results, " "), " | ", src.Uint64()), fields[2]+" | "+fields[3]
				if got != want {
					t.Errorf("line %d gives\n%s\nwant\n%s", i+1, got, want)
				}
			}
		})
	}
}
