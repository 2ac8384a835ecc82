from functools import reduce


def compose(f, g):
    return lambda x: g(f(x))


def step(n):
    return compose(lambda x: x + n, lambda x: x * 3 % 1009)


print(reduce(lambda x, f: f(f(x)), map(step, range(300_000)), 1))
