package simulate

import (
	"math"
	"math/big"
)

// Result is what was seen of one yield under one policy. A figure that cannot
// be known is nil: the mean with no observation or with one that never came,
// and the interval with fewer than two.
type Result struct {
	Experiment string   `json:"experiment"`
	Policy     string   `json:"policy"`
	Yield      string   `json:"yield"`
	Samples    int64    `json:"samples"`
	Never      int64    `json:"never,omitempty"`
	Mean       *float64 `json:"mean"`
	Low        *float64 `json:"low"` // of the mean's 95% interval
	High       *float64 `json:"high"`
	Exact      *big.Rat `json:"exact,omitempty"`
	Median     *int64   `json:"median,omitempty"`
	P90        *int64   `json:"p90,omitempty"`

	rate, quantiles bool
}

// Misses reports whether the exact value lies further from the mean than the
// interval, widened by a factor, reaches. At 1 that happens to one result in 20;
// at 2.5, about one in a million.
func (r Result) Misses(factor float64) bool {
	if r.Exact == nil || r.Low == nil {
		return false
	}
	exact, _ := r.Exact.Float64()
	return exact < *r.Mean-factor*(*r.Mean-*r.Low) || exact > *r.Mean+factor*(*r.High-*r.Mean)
}

func summarise(experiment Experiment, yield Yield, t *tally) Result {
	result := Result{
		Experiment: experiment.Name, Policy: experiment.Policy, Yield: yield.Name,
		Samples: t.n + t.never, Never: t.never, Exact: yield.Exact,
		Median: t.quantile(50), P90: t.quantile(90),
		rate: yield.Rate, quantiles: yield.Quantiles,
	}
	if t.n == 0 || t.never > 0 {
		return result
	}
	mean, _ := new(big.Rat).SetFrac(&t.bigSum, big.NewInt(t.n)).Float64()
	result.Mean = &mean
	if t.n < 2 {
		return result
	}
	var low, high float64
	if yield.Rate {
		low, high = wilson(mean, float64(t.n))
	} else {
		// Conversions keep a product from being fused into a sum, which some
		// processors would round differently.
		half := float64(studentT(t.n-1) * math.Sqrt(t.varianceOfMean()))
		low, high = mean-half, mean+half
	}
	result.Low, result.High = &low, &high
	return result
}

// varianceOfMean is (nΣx² − (Σx)²) / (n²(n−1)).
func (t *tally) varianceOfMean() float64 {
	n := big.NewInt(t.n)
	above := new(big.Int).Mul(n, &t.bigSquares)
	above.Sub(above, new(big.Int).Mul(&t.bigSum, &t.bigSum))
	below := new(big.Int).Mul(n, n)
	below.Mul(below, big.NewInt(t.n-1))
	variance, _ := new(big.Rat).SetFrac(above, below).Float64()
	return variance
}

// z leaves 2.5% of the normal distribution above it.
const z = 1.959963984540054

// wilson is the interval of a share, which stays accurate near 0 and 1.
func wilson(share, n float64) (low, high float64) {
	pull := z * z / n
	centre := share + float64(pull/2)
	half := float64(z * math.Sqrt((float64(share*(1-share))+float64(pull/4))/n))
	return min(max((centre-half)/(1+pull), 0), share), max(min((centre+half)/(1+pull), 1), share)
}

// studentT takes z's place in a small sample. Past the table it is the
// Cornish-Fisher series, good to three digits.
func studentT(freedom int64) float64 {
	table := [...]float64{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262}
	if freedom <= int64(len(table)) {
		return table[freedom-1]
	}
	v := float64(freedom)
	return z + (z*z*z+z)/4/v + (5*z*z*z*z*z+16*z*z*z+3*z)/96/(v*v)
}
