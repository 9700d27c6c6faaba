"""The preparing-data lesson reproduces the reference values for the whole survey."""

import numpy as np

from tests.support.lessons import lesson_module

cleaning = lesson_module("preparing-data/experiments/cleaning")
health_survey = lesson_module("_shared/health_survey")


def test_codes_inflate_the_spread_but_not_the_median() -> None:
    for mend, spread in ((False, 755), (True, 201)):
        minutes = np.concatenate(
            [
                health_survey.column("sedentary_minutes", mend, part)
                for part in health_survey.parts()
            ]
        )
        assert round(np.nanstd(minutes)) == spread
        assert np.nanmedian(minutes) == 300


def test_the_payoff_has_one_figure_unless_the_spread_is_asked_for() -> None:
    assert list(cleaning.payoff().figures) == ["scores"]
    assert np.round(cleaning.payoff(spread=True).figures["spread"].values).tolist() == [727, 203]
