"""Two minimizers for a function that scores a whole batch of points, given as columns."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Score = Callable[[Array], Array]
_NEWTON_STEPS = 25
_LENGTHS = 2.0 ** np.arange(2, -14, -1)


class Population:
    """Independent hill climbers, each with a step size that follows its successes."""

    def __init__(self, columns: Array, scores: Array, rng: np.random.Generator) -> None:
        self.columns, self.scores, self.rng = columns, scores, rng
        self.sizes = np.full(len(scores), 0.3)

    def advance(self, score: Score, children: int) -> None:
        dimension, chains = self.columns.shape
        sizes = self.sizes[:, None] * 10 ** self.rng.uniform(-1.5, 0.8, (chains, children))
        noise = self.rng.standard_normal((dimension, chains, children))
        noise *= self.rng.random(noise.shape) < 0.75
        parents = self.columns[:, :, None]
        trials = np.clip(parents + noise * sizes * (abs(parents) + 0.01), -1e60, 1e60)
        scores = score(trials.reshape(dimension, -1)).reshape(chains, children)
        chain, best = np.arange(chains), scores.argmin(axis=1)
        improved = scores[chain, best] < self.scores
        self.columns = np.where(improved, trials[:, chain, best], self.columns)
        self.scores = np.where(improved, scores[chain, best], self.scores)
        self.sizes = np.minimum(np.where(improved, 1.5 * sizes[chain, best], self.sizes / 2), 10)


def newton(score: Score, point: Array) -> Array:
    """Follows the narrow, curved valleys in which random steps stall."""
    for _ in range(_NEWTON_STEPS):
        direction = _newton_direction(score, point)
        trials = point[:, None] + direction[:, None] * np.append(0, _LENGTHS)
        if (best := int(score(trials).argmin())) == 0:
            break
        point = trials[:, best]
    return point


def _newton_direction(score: Score, point: Array) -> Array:
    """From central differences, with the curvatures made positive so that it leads downhill."""
    size, steps = len(point), 1e-5 * (abs(point) + 0.1)
    moves = np.hstack([np.diag(steps), -np.diag(steps)])
    corners = point[:, None, None] + moves[:, :, None] + moves[:, None, :]
    values = score(corners.reshape(size, -1)).reshape(2, size, 2, size)
    slopes = np.diag(values[0, :, 0] - values[1, :, 1]) / 4
    hessian = (values[0, :, 0] + values[1, :, 1] - values[0, :, 1] - values[1, :, 0]) / 4
    curvatures, axes = np.linalg.eigh(hessian)
    direction: Array = -steps * (axes @ (axes.T @ slopes / np.maximum(abs(curvatures), 1e-20)))
    return direction
