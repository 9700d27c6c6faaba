"""The preparing-data lesson reproduces the reference values for the whole survey."""

import numpy as np

from lab.experiments.topics.health_survey import column, parts


def test_codes_inflate_the_spread_but_not_the_median() -> None:
    for mend, spread in ((False, 755), (True, 201)):
        minutes = np.concatenate([column("sedentary_minutes", mend, part) for part in parts()])
        assert round(np.nanstd(minutes)) == spread
        assert np.nanmedian(minutes) == 300
