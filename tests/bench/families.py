"""Seeded cost tables and images."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[np.float64]
Family = Callable[[Generator, int, int], Array]


def squared_distances(source: Array, target: Array) -> Array:
    costs = np.zeros((len(source), len(target)))
    for x, y in zip(source.T, target.T, strict=True):
        costs += np.subtract.outer(x, y) ** 2
    return costs


def uniform(random: Generator, rows: int, columns: int) -> Array:
    return random.random((rows, columns))


def square(random: Generator, rows: int, columns: int) -> Array:
    return squared_distances(random.random((rows, 2)), random.random((columns, 2)))


def gaussians(random: Generator, rows: int, columns: int) -> Array:
    target = random.normal(size=(columns, 2)) * [2.0, 0.5] + [3.0, 1.0]
    return squared_distances(random.normal(size=(rows, 2)), target)


def dimension_64(random: Generator, rows: int, columns: int) -> Array:
    x, y = random.normal(size=(rows, 64)), random.normal(size=(columns, 64))
    squares: Array = np.add.outer((x * x).sum(axis=1), (y * y).sum(axis=1)) - 2 * x @ y.T
    return np.sqrt(squares)


def machol_wien(_: Generator, rows: int, columns: int) -> Array:
    return np.outer(np.arange(1.0, rows + 1), np.arange(1.0, columns + 1))


def shuffled_machol_wien(random: Generator, rows: int, columns: int) -> Array:
    return np.outer(random.permutation(rows) + 1.0, random.permutation(columns) + 1.0)


def integers(highest: int) -> Family:
    return lambda random, rows, columns: random.integers(1, highest + 1, (rows, columns)).astype(np.float64)


def clusters(random: Generator, rows: int, columns: int) -> Array:
    centres = random.random((12, 2))
    x, y = (random.choice(centres, count) + 0.01 * random.normal(size=(count, 2)) for count in (rows, columns))
    return squared_distances(x, y)


def duplicates(random: Generator, rows: int, columns: int) -> Array:
    x, y = (random.choice(random.random((40, 2)), count) for count in (rows, columns))
    return squared_distances(x, y)


def sorted_line(random: Generator, rows: int, columns: int) -> Array:
    return squared_distances(np.sort(random.normal(size=(rows, 1)), 0), np.sort(random.random((columns, 1)), 0))


def distances(random: Generator, rows: int, columns: int) -> Array:
    return np.sqrt(gaussians(random, rows, columns))


def city_blocks(random: Generator, rows: int, columns: int) -> Array:
    x, y = random.integers(50, size=(rows, 1, 2)), random.integers(50, size=(columns, 2))
    return np.asarray(np.abs(x - y).sum(axis=2), dtype=np.float64)


def low_rank(random: Generator, rows: int, columns: int) -> Array:
    return random.random((rows, 4)) @ random.random((4, columns))


def constant(_: Generator, rows: int, columns: int) -> Array:
    return np.full((rows, columns), 6.5)


def scaled(family: Family, factor: float) -> Family:
    return lambda random, rows, columns: factor * family(random, rows, columns)


def mostly(filler: float, kept_per_row: float, keep_a_plan: bool = True) -> Family:
    """Uniform costs in a few cells of each row, and one filler in the rest."""

    def family(random: Generator, rows: int, columns: int) -> Array:
        kept = random.random((rows, columns)) < kept_per_row / columns
        if keep_a_plan:
            pairs = min(rows, columns)
            kept[random.permutation(rows)[:pairs], random.permutation(columns)[:pairs]] = True
        return np.where(kept, uniform(random, rows, columns), filler)

    return family


def infeasible(random: Generator, rows: int, columns: int) -> Array:
    """Half of the rows, and one more, reach only as many columns as half of the rows."""
    costs = uniform(random, rows, columns)
    costs[: rows // 2 + 1, rows // 2 :] = np.inf
    return costs


STANDARD: dict[str, Family] = {
    "uniform": uniform,
    "square": square,
    "gaussians": gaussians,
    "dimension-64": dimension_64,
    "machol-wien": machol_wien,
    "ties": integers(100),
}

OTHERS: dict[str, Family] = {
    "machol-wien-shuffled": shuffled_machol_wien,
    "integers-1000": integers(1000),
    "clusters": clusters,
    "duplicates": duplicates,
    "sorted-line": sorted_line,
    "distances": distances,
    "city-blocks": city_blocks,
    "low-rank": low_rank,
    "constant": constant,
    "negative": scaled(square, -1.0),
    "tiny": scaled(square, 1e-300),
    "vast": scaled(uniform, 1e308),
    "mostly-forbidden": mostly(np.inf, 20),
    "mostly-huge": mostly(1e12, 20),
    "huge-in-use": mostly(1e12, 2, keep_a_plan=False),
    "infeasible": infeasible,
}

FAMILIES = STANDARD | OTHERS


def uneven_masses(random: Generator, count: int) -> Array:
    masses = random.random(count) + 0.1
    return masses / float(masses.sum())


def pixels(side: int) -> Array:
    return np.indices((side, side), dtype=np.float64).reshape(2, -1).T


def blobs(random: Generator, side: int) -> Array:
    """A few Gaussian bumps on a faint background."""
    spreads = (side * random.uniform(0.05, 0.2, 5)) ** 2
    bumps = np.exp(-squared_distances(pixels(side), side * random.random((5, 2))) / (2 * spreads))
    return np.asarray(np.round(1 + 250 * bumps.sum(axis=1)).reshape(side, side), dtype=np.float64)


def noise(random: Generator, side: int) -> Array:
    return integers(255)(random, side, side)


IMAGES: dict[str, Callable[[Generator, int], Array]] = {"blobs": blobs, "noise": noise}
