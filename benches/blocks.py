"""The patterns of docs/characterisation.md, listed from its statement alone."""

import random
from collections.abc import Iterator

Pattern = tuple[str, ...]


def turned(pattern: Pattern) -> Pattern:
    return tuple(row[::-1] for row in pattern[::-1])


def transposed(pattern: Pattern) -> Pattern:
    return tuple(map("".join, zip(*pattern, strict=True)))


def images(pattern: Pattern) -> list[Pattern]:
    upright = [pattern, pattern[::-1], turned(pattern), turned(pattern)[::-1]]
    return upright + [transposed(image) for image in upright]


def plus(first: Pattern, second: Pattern) -> Pattern:
    left, right = "0" * len(first[0]), "0" * len(second[0])
    return tuple(row + right for row in first) + tuple(left + row for row in second)


def unit(length: int, place: int) -> str:
    return "0" * place + "1" + "0" * (length - place - 1)


def spines(length: int) -> Iterator[Pattern]:
    arms: list[Pattern] = [(), *((unit(length, place),) for place in range(length))]
    yield from ((*up, "1" * length, *down) for up in arms for down in arms)
    for (arm,) in arms[1:] if length > 1 else []:
        holed = arm.translate(str.maketrans("01", "10"))
        yield from [(arm, holed), (arm, holed, arm)]
    for down in arms[:1] + arms[2:] if length > 1 else []:
        yield ("11" + "0" * (length - 2), "0" + "1" * (length - 1), *down)


class Grammar:
    """The blocks, and their sums, with sides of at most `side`."""

    def __init__(self, side: int) -> None:
        self.side = side
        lengths = range(1, side + 1)
        every = {
            image for n in lengths for spine in spines(n) for image in images(spine)
        }
        self.spines = sorted(filter(self.fits, every))
        hooks = [(unit(n, n - 1), "1" * (n - 1) + "0") for n in lengths[1:]]
        decreasing = [tuple(unit(n, n - 1 - row) for row in range(n)) for n in lengths]
        ending = [spine for spine in self.spines if spine[-1][-1] == "1"]
        self.first = ending + hooks + [transposed(hook) for hook in hooks] + decreasing
        self.middle = [spine for spine in ending if spine[0][0] == "1"]
        self.last = [turned(block) for block in self.first]

    def fits(self, pattern: Pattern) -> bool:
        return max(len(pattern), len(pattern[0])) <= self.side

    def classes(self) -> list[Pattern]:
        found, begun = set(self.spines), set(self.first)
        while begun:
            found |= set(
                filter(self.fits, (plus(a, b) for a in begun for b in self.last))
            )
            begun = set(
                filter(self.fits, (plus(a, b) for a in begun for b in self.middle))
            )
        return sorted({min(images(pattern)) for pattern in found})

    def random_sum(self, side: int, chance: random.Random) -> Pattern:
        """With sides of at most `side`, which is at least twice that of a block."""
        pattern = chance.choice(self.first)
        while max(len(pattern), len(pattern[0])) + 2 * self.side <= side:
            pattern = plus(pattern, chance.choice(self.middle))
        return chance.choice(images(plus(pattern, chance.choice(self.last))))


def late(columns: int) -> list[Pattern]:
    """The three families whose counterexamples are about twice as wide as they are."""
    ones, zeros = "1" * (columns - 2), "0" * (columns - 2)
    return [
        (f"1{zeros}0", f"{ones}01", f"{zeros}10"),
        (f"01{zeros}", f"10{ones[2:]}01", f"{zeros}10"),
        (f"11{zeros}", f"0{ones}0", f"{zeros}11"),
    ]
