package bc

import "math/big"

// The functions of bc -l sum power series. Each works with as many guard digits as GNU's does, so that even a last
// digit that is off by one agrees. The caller restores the scale.

func (m *machine) loadLibrary() {
	m.scale = 20
	for name, f := range map[string]func(number) number{
		"e": m.exp, "l": m.log, "s": m.sine, "c": m.cosine, "a": m.arctangent,
	} {
		m.defineNative(name, 1, func(args []number) number { return f(args[0]) })
	}
	m.defineNative("j", 2, func(args []number) number { return m.bessel(args[0].integer(), args[1]) })
}

func (m *machine) defineNative(name string, arity int, compute func([]number) number) {
	f := &function{name: name}
	for i := range arity {
		f.parameters = append(f.parameters, local{symbol: m.symbol(digitNames[i : i+1])})
	}
	f.body = func() flow {
		var args []number
		for _, p := range f.parameters {
			args = append(args, p.symbol.value)
		}
		scale := m.scale
		result := compute(args)
		m.scale = scale
		m.result = m.divide(result, whole(1))
		return returning
	}
	m.symbol(name).function = f
}

func tenths(n int64) number { return number{big.NewInt(n), 1} }

// series adds term(1), term(2), … to a sum until one is too small to count.
func (c *calculator) series(sum number, term func(i int) number) number {
	for i := 1; ; i++ {
		next := term(i)
		if next.sign() == 0 {
			return sum
		}
		sum = c.add(sum, next)
	}
}

// oddPowers gives x + x·ratio/3 + x·ratio²/5 + ….
func (c *calculator) oddPowers(x, ratio number) number {
	return c.series(x, func(i int) number {
		x = c.multiply(x, ratio)
		return c.divide(x, whole(2*i+1))
	})
}

func (c *calculator) exp(x number) number {
	scale, reduced, halvings := c.scale, x.abs(), 0
	for c.scale = x.scale + 1; reduced.compare(whole(1)) > 0; c.scale++ {
		reduced = c.divide(reduced, whole(2))
		halvings++
	}
	c.scale = scale + 6 + min(c.product(number{big.NewInt(44), 2}, x.abs()).integer(), maxDigits)
	power, factorial := reduced, whole(1)
	sum := c.series(c.add(whole(1), reduced), func(i int) number {
		power, factorial = c.multiply(power, reduced), c.multiply(factorial, whole(i+1))
		return c.divide(power, factorial)
	})
	for range halvings {
		sum = c.multiply(sum, sum)
	}
	if c.scale = scale; x.sign() < 0 {
		return c.divide(whole(1), sum)
	}
	return sum
}

func (c *calculator) log(x number) number {
	if x.sign() <= 0 { // stands for minus infinity
		return c.subtract(whole(1), c.power(whole(10), c.scale))
	}
	c.scale += 6
	factor := whole(2)
	for c.err == nil && (x.compare(whole(2)) >= 0 || x.compare(tenths(5)) <= 0) {
		x, factor = c.sqrt(x), c.add(factor, factor)
	}
	x = c.divide(c.subtract(x, whole(1)), c.add(x, whole(1)))
	return c.multiply(factor, c.oddPowers(x, c.multiply(x, x)))
}

func (c *calculator) arctangent(x number) number {
	const tabulated = 60 // GNU knows so many digits for 1 and for .2
	scale, fifth, reduced := c.scale, tenths(2), x.abs()
	working := scale
	if scale <= tabulated && (reduced.compare(whole(1)) == 0 || reduced.compare(fifth) == 0) {
		working = tabulated + 5
	}
	step, steps := whole(0), 0
	if reduced.compare(fifth) > 0 {
		c.scale = working + 5
		step = c.arctangent(fifth)
	}
	for c.scale = working + 3; reduced.compare(fifth) > 0; steps++ {
		reduced = c.divide(c.subtract(reduced, fifth), c.add(whole(1), c.multiply(reduced, fifth)))
	}
	rest := c.oddPowers(reduced, c.multiply(reduced.negated(), reduced))
	c.scale = scale
	return c.divide(c.add(c.product(whole(steps), step), rest), whole(x.sign()|1))
}

func (c *calculator) sine(x number) number {
	scale := c.scale
	c.scale = scale + scale/10 + 2
	quarter := c.arctangent(whole(1))
	c.scale = 0
	turns := c.divide(c.add(c.divide(x.abs(), quarter), whole(2)), whole(4))
	term := c.subtract(x.abs(), c.product(c.product(whole(4), turns), quarter))
	if (turns.units.Bit(0) == 1) != (x.sign() < 0) {
		term = term.negated()
	}
	c.scale = scale + 2
	ratio := c.multiply(term.negated(), term)
	return c.series(term, func(i int) number {
		term = c.multiply(term, c.divide(ratio, whole((2*i+1)*2*i)))
		return term
	})
}

func (c *calculator) cosine(x number) number {
	c.scale += c.scale / 5
	return c.sine(c.add(x, c.product(c.arctangent(whole(1)), whole(2))))
}

func (c *calculator) bessel(order int, x number) number {
	scale, n, factorial := c.scale, max(order, -order), whole(1)
	for i := 2; i <= n && c.err == nil; i++ {
		factorial = c.product(factorial, whole(i))
	}
	c.scale += scale / 2
	factor := c.divide(c.divide(c.power(x, n), c.power(whole(2), n)), factorial)
	ratio, term := c.divide(c.multiply(x.negated(), x), whole(4)), whole(1)
	c.scale += c.length(factor).integer() - factor.scale
	sum := c.series(term, func(i int) number {
		term = c.divide(c.divide(c.multiply(term, ratio), whole(i)), whole(n+i))
		return term
	})
	if order < 0 && n%2 == 1 {
		sum = sum.negated()
	}
	return c.product(factor, sum)
}
