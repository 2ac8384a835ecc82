package arith

import "math"

// Zsh prints all 17 digits of what the C library gives, which is nearly always the float nearest to the truth.
// Go's functions may be a digit or two away from that, so these work at twice the precision and then round.

// A wide is the sum of two floats, of which hi is the nearest to it.
type wide struct{ hi, lo float64 }

var (
	one    = wide{hi: 1}
	ln2    = wide{0.6931471805599453, 2.3190468138462996e-17}
	halfPi = wide{1.5707963267948966, 6.123233995736766e-17}
)

// terms is how many of a Taylor series are enough for an argument below 1.
const terms = 28

func exactSum(a, b float64) wide {
	s := a + b
	fromB := s - a
	return wide{s, (a - (s - fromB)) + (b - fromB)}
}

func (a wide) plus(b wide) wide {
	s, t := exactSum(a.hi, b.hi), exactSum(a.lo, b.lo)
	s = exactSum(s.hi, s.lo+t.hi)
	return exactSum(s.hi, s.lo+t.lo)
}

func (a wide) negated() wide     { return wide{-a.hi, -a.lo} }
func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

func (a wide) times(b wide) wide {
	p := float64(a.hi * b.hi) // the conversion forbids fusing
	return exactSum(p, math.FMA(a.hi, b.hi, -p)+(a.hi*b.lo+a.lo*b.hi))
}

func (a wide) over(b wide) wide {
	q := a.hi / b.hi
	return exactSum(q, a.minus(b.times(wide{hi: q})).hi/b.hi)
}

func (a wide) sqrt() wide {
	root := wide{hi: math.Sqrt(a.hi)}
	if root.hi == 0 {
		return root
	}
	return exactSum(root.hi, a.minus(root.times(root)).hi/(2*root.hi))
}

func (a wide) exp() wide {
	k := math.Round(a.hi / ln2.hi)
	r, total := a.minus(ln2.times(wide{hi: k})), one
	for n := terms; n > 0; n-- {
		total = one.plus(total.times(r).over(wide{hi: float64(n)}))
	}
	return wide{math.Ldexp(total.hi, int(k)), math.Ldexp(total.lo, int(k))}
}

func (a wide) log() wide {
	y := wide{hi: math.Log(a.hi)}
	return y.plus(a.times(y.negated().exp()).minus(one))
}

func (a wide) sincos() (sin, cos wide) {
	k := math.Round(a.hi / halfPi.hi)
	r := a.minus(wide{hi: halfPi.hi}.times(wide{hi: k})).minus(wide{hi: halfPi.lo}.times(wide{hi: k}))
	square := r.times(r)
	sin, cos = one, one
	for n := terms; n > 0; n -= 2 {
		sin = one.minus(sin.times(square).over(wide{hi: float64(n * (n + 1))}))
		cos = one.minus(cos.times(square).over(wide{hi: float64(n * (n - 1))}))
	}
	sin = sin.times(r)
	for range int64(k) & 3 {
		sin, cos = cos, sin.negated()
	}
	return sin, cos
}

func angle(y, x wide) wide {
	t := wide{hi: math.Atan2(y.hi, x.hi)}
	sin, cos := t.sincos()
	return t.plus(y.times(cos).minus(x.times(sin)).over(x.times(cos).plus(y.times(sin))))
}

// refined improves on a rough result, unless that or an argument is so extreme that wides would lose precision.
func refined(rough float64, precise func() wide, args ...float64) float64 {
	const extreme, agreement = 1e250, 1e-9
	for _, x := range append(args, rough) {
		if x = math.Abs(x); !(1/extreme < x && x < extreme) {
			return rough
		}
	}
	if better := precise().hi; math.Abs(better-rough) <= agreement*math.Abs(rough) {
		return better
	}
	return rough
}

func pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	if y == 2 { // one multiplication is exact
		return rough
	}
	return math.Copysign(refined(math.Abs(rough), func() wide { return wide{hi: math.Abs(x)}.log().times(wide{hi: y}).exp() }, x, y), rough)
}

func atan2(y, x float64) float64 {
	return refined(math.Atan2(y, x), func() wide { return angle(wide{hi: y}, wide{hi: x}) }, x, y)
}

func hypot(x, y float64) float64 {
	a, b := wide{hi: x}, wide{hi: y}
	return refined(math.Hypot(x, y), func() wide { return a.times(a).plus(b.times(b)).sqrt() }, x, y)
}

// preciseFunction gives one of zsh/mathfunc's, or nil.
func preciseFunction(name string) func(wide) wide {
	otherSide := func(x wide) wide { return one.minus(x.times(x)).sqrt() }
	switch name {
	case "exp":
		return wide.exp
	case "log":
		return wide.log
	case "log2":
		return func(x wide) wide { return x.log().over(ln2) }
	case "log10":
		return func(x wide) wide { return x.log().over(wide{hi: 10}.log()) }
	case "sin":
		return func(x wide) wide { sin, _ := x.sincos(); return sin }
	case "cos":
		return func(x wide) wide { _, cos := x.sincos(); return cos }
	case "tan":
		return func(x wide) wide { return wide.over(x.sincos()) }
	case "asin":
		return func(x wide) wide { return angle(x, otherSide(x)) }
	case "acos":
		return func(x wide) wide { return angle(otherSide(x), x) }
	}
	return nil
}
