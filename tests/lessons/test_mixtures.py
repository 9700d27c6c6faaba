"""What the mixtures lesson says about its figures, where a claim cannot check it."""

from itertools import pairwise

import numpy as np
from lab.lessons.mixtures.experiments import dendrograms, gaussians
from sklearn.cluster import AgglomerativeClustering

from lab import ml
from lab.figures.marks import Line
from lab.playground.from_lesson import _first_drawing


def test_a_cut_crosses_one_branch_for_each_cluster():
    for height in dendrograms.cutting.declared["height"].values:
        result = dendrograms.cutting(height=height)
        lines = [layer for layer in result.figures["tree"].layers if isinstance(layer, Line)]
        branches = [sorted(ys) for line in lines if not line.label for ys in pairwise(line.y)]
        crossed = sum(low < height < high for low, high in branches)
        model = AgglomerativeClustering(None, linkage="average", distance_threshold=height)
        assert max(crossed, 1) == result.readings["clusters"]
        assert result.readings["clusters"] == model.fit(dendrograms.X).n_clusters_


def test_e_and_f_are_side_by_side_but_merge_last():
    assert "EF" in "".join(dendrograms.NAMES[i] for i in dendrograms.leaves_of(18))
    assert dendrograms.cutting(height=10.5).readings["members"] == "ABCDE FGHIJ"


def test_an_ellipse_is_two_standard_deviations_from_its_mean():
    mean, covariance = np.array([1, 2]), np.array([[3, 1], [1, 2]])
    gaps = gaussians.ellipse(mean, covariance).T - mean
    np.testing.assert_allclose(np.sum(gaps @ np.linalg.inv(covariance) * gaps, axis=1), 4)


def test_ellipses_and_branches_are_not_taken_for_fitted_curves():
    for result in (gaussians.em(), gaussians.bic(k=3), dendrograms.cutting(height=4.5)):
        assert _first_drawing(result.figures.values()) is None


def test_more_iterations_do_not_rescue_the_poor_start():
    patient = ml.clone(gaussians.started_at((40, 20))).set_params(tol=0, max_iter=1000)
    assert patient.fit(gaussians.penguins()[0]).lower_bound_ < gaussians.fitted().lower_bound_ - 0.1
