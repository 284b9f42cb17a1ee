"""The peers. Each prepares its input untimed and returns the call to time, which gives the answer."""

import math
from collections.abc import Callable
from pathlib import Path

import lap  # type: ignore[import-not-found, import-untyped, unused-ignore]
import numpy as np
import ot  # type: ignore[import-not-found, import-untyped, unused-ignore]
from scipy.optimize import linear_sum_assignment  # type: ignore[import-not-found, import-untyped, unused-ignore]

from families import Array

Call = Callable[[], float]
UNCAPPED = 2_000_000_000


def scipy_assignment(costs: Array) -> Call:
    def call() -> float:
        try:
            return float(costs[linear_sum_assignment(costs)].sum())
        except ValueError:
            return math.inf

    return call


def lap_assignment(costs: Array) -> Call:
    return lambda: float(lap.lapjv(costs, extend_cost=costs.shape[0] != costs.shape[1])[0])


def pot_assignment(costs: Array) -> Call:
    """A rectangle gets one dummy line, which takes the surplus at no cost."""
    rows, columns = costs.shape
    supply, demand = np.ones(rows), np.ones(columns)
    if rows < columns:
        costs, supply = np.pad(costs, ((0, 1), (0, 0))), np.append(supply, columns - rows)
    elif rows > columns:
        costs, demand = np.pad(costs, ((0, 0), (0, 1))), np.append(demand, rows - columns)
    return pot_transport(costs, supply, demand)


def pot_transport(costs: Array, supply: Array, demand: Array) -> Call:
    def call() -> float:
        _, log = ot.emd(supply, demand, costs, numItermax=UNCAPPED, log=True)
        return float(log["cost"]) if log["warning"] is None else math.nan

    return call


def pot_sinkhorn(costs: Array, supply: Array, demand: Array, epsilon: float, tolerance: float, method: str) -> Call:
    """POT stops on the Euclidean norm of the error, and the L1 norm is up to sqrt(n) times that."""
    threshold = tolerance / math.sqrt(len(demand))

    def call() -> float:
        plan = ot.sinkhorn(supply, demand, costs, epsilon, method, numItermax=UNCAPPED, stopThr=threshold)
        # When its kernel underflows, POT warns and returns a plan that does not have the marginals.
        if not np.abs(plan.sum(axis=0) - demand).sum() < 100 * tolerance:
            return math.nan
        cost = float(np.vdot(plan, costs))
        return float(np.vdot(plan[plan > 0], costs[plan > 0])) if math.isnan(cost) else cost

    return call


def numpy_reading(path: Path) -> Call:
    return lambda: float(np.loadtxt(path, delimiter=",").size)
