from itertools import islice

import numpy as np

from lab.ml.line_training import line_steps


def test_every_nudge_lowers_the_loss_and_they_end_at_least_squares() -> None:
    rng = np.random.RandomState(0)
    x = rng.uniform(50, 250, 30)
    x -= x.mean()
    y = 180 + 1.2 * x + 30 * rng.randn(30)
    lines = list(islice(line_steps(x, y, 0, -1), 300))
    losses = [np.mean((height + tilt * x - y) ** 2) for height, tilt in lines]
    assert lines[0] == (0, -1)
    assert (np.diff(losses[:50]) < 0).all()
    np.testing.assert_allclose(lines[-1], np.polyfit(x, y, 1)[::-1])
