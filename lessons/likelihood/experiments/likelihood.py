"""Likelihood, priors and KL divergence, on coins and on real heights."""

import numpy as np

from lab.data.bundled import load_table
from lab.experiments.controls import Choice, Number, steps
from lab.experiments.experiment import Result, experiment
from lab.experiments.memo import memo
from lab.figures.axis import Axis
from lab.figures.bars import Bars
from lab.figures.marks import Columns, Line, Points, Rule
from lab.figures.plot import Plot
from lab.ml.arrays import Vector
from lab.ml.bayes_rule import bell_height
from lab.ml.likelihood import (
    beta_density,
    coin_estimate,
    coin_log_likelihood,
    cross_entropy,
    gaussian_nll,
    kl_divergence,
)
from lab.ml.naive_bayes.likelihoods import mean_and_variance

THETAS = np.linspace(0, 1, 501)
THETA_AXIS = Axis("θ = P(heads)", 0, 1)
SAMPLES = 2000


@experiment(
    theta=Number("θ", 0.3, steps(0.05, 0.95, 0.05), axis=THETA_AXIS.label),
    heads=Number("heads in 10", 7, range(11)),
)
def coin(theta: float, heads: int) -> Result:
    tails = 10 - heads
    curve = np.exp(coin_log_likelihood(THETAS, heads, tails))
    likelihood = float(np.exp(coin_log_likelihood(theta, heads, tails)))
    best = coin_estimate(heads, tails)
    layers = [Line(THETAS, curve), Points([theta], [likelihood], "your θ", "ink", "◆")]
    axis = Axis("likelihood", 0, 1.1 * curve.max())
    plot = Plot(THETA_AXIS, axis, layers, " ".join("H" * heads + "T" * tails))
    readings = {"likelihood": likelihood, "best": best, "peak": THETAS[curve.argmax()]}
    return Result({"curve": plot}, readings, [coin_log_likelihood, coin_estimate])


@experiment(flips=Number("flips", 10, (10, 20, 50, 100, 200, 500, 1000, 2000)))
def many_flips(flips: int) -> Result:
    heads = 7 * flips // 10
    best = coin_estimate(heads, flips - heads)
    logs = coin_log_likelihood(THETAS, heads, flips - heads)
    relative = np.exp(logs - logs.max())
    title = f"{heads:,} heads in {flips:,} flips"
    peak = Rule("x", best, "maximum")
    figures = {
        "relative": Plot(
            THETA_AXIS, Axis("likelihood / maximum", 0, 1), [peak, Line(THETAS, relative)], title
        ),
        "log": Plot(
            THETA_AXIS, Axis("log-likelihood"), [peak, Line(THETAS[25:-10], logs[25:-10])], title
        ),
    }
    readings = {
        "peak": THETAS[logs.argmax()],
        "width": float(np.mean(relative > 0.5)),
        "likelihood": float(np.exp(logs.max())),
        "log_likelihood": logs.max(),
    }
    return Result(figures, readings, [coin_log_likelihood])


@memo
def womens_heights() -> Vector:
    body = load_table("body")
    return np.asarray(body["height_cm"][body["sex"] == "female"], float)


@experiment(
    mean=Number("mean μ", 150, range(145, 176), unit="cm", axis="height (cm)"),
    sigma=Number("width σ", 7, range(3, 16), unit="cm"),
)
def heights(mean: int, sigma: int) -> Result:
    x = womens_heights()
    densities, edges = np.histogram(x, np.arange(130, 191, 2), density=True)
    along = np.linspace(130, 190, 241)
    curve = bell_height(along, mean, sigma**2)
    layers = [
        Columns(edges, densities, "women", 0),
        # Flat tails would hide the lowest columns.
        Line(along, np.where(curve > 0.002, curve, np.nan), "your Gaussian", 1),
        Points([mean], [curve.max()], "μ", "ink", "◆"),
    ]
    top = max(0.07, 1.1 * curve.max())
    plot = Plot(Axis("height (cm)", 130, 190), Axis("density", 0, top), layers)
    readings = {
        "nll": gaussian_nll(x - mean, sigma),
        "lowest": gaussian_nll(x - x.mean(), x.std()),
        "data_mean": x.mean(),
        "data_sd": x.std(),
        "women": len(x),
    }
    return Result({"fit": plot}, readings, [gaussian_nll, bell_height])


@experiment(n=Number("sample size n", 2, (2, 3, 5, 10, 20, 50)))
def small_samples(n: int) -> Result:
    x = womens_heights()
    _, estimates = mean_and_variance(np.random.RandomState(0).choice(x, (n, SAMPLES)))
    average, corrected = estimates.mean(), estimates.mean() * n / (n - 1)
    bars = Bars(
        f"variance (cm²): the average of {SAMPLES:,} estimates",
        ["true value", "divide by n", "divide by n − 1"],
        [x.var(), average, corrected],
        ("muted", 1, 0),
        ".1f",
        60,
    )
    readings = {"ratio": average / x.var(), "corrected": corrected / x.var()}
    return Result({"bars": bars}, readings, [mean_and_variance])


@experiment(
    flips=Number("flips", 3, (3, 10, 30, 100, 300)),
    extra=Number("imagined pairs", 0, (0, 1, 2, 5, 10, 20)),
    coin=Choice("coin", "always", ("always", "mostly"), {"always": "100%", "mostly": "90%"}),
)
def prior(flips: int, extra: int, coin: str) -> Result:
    """`coin` is the fraction of the flips that are heads."""
    heads = flips if coin == "always" else round(0.9 * flips)
    tails, a = flips - heads, extra + 1
    mle, estimate = coin_estimate(heads, tails), coin_estimate(heads, tails, a, a)
    before, after = beta_density(THETAS, a, a), beta_density(THETAS, a + heads, a + tails)
    layers = [
        Line(THETAS, before, "prior", 0, dashed=True, bold=True),
        Line(THETAS, after, "posterior", 1),
        Points([estimate], [after.max()], "MAP", "ink", "◆"),
    ]
    axis = Axis("density", 0, 1.1 * max(before.max(), after.max()))
    plot = Plot(THETA_AXIS, axis, layers, f"{heads} heads in {flips} flips")
    readings = {"mle": mle, "estimate": estimate, "peak": THETAS[after.argmax()]}
    return Result({"belief": plot}, readings, [coin_estimate, beta_density])


@experiment(
    p=Number("true p", 0.5, (0.01, *steps(0.1, 0.9, 0.1), 0.99)),
    q=Number("model q", 0.05, (0.01, *steps(0.05, 0.95, 0.05), 0.99), axis="model's P(heads), q"),
)
def divergence(p: float, q: float) -> Result:
    truth, model = [p, 1 - p], [q, 1 - q]
    along = np.linspace(0.01, 0.99, 99)
    curve = [cross_entropy(truth, [each, 1 - each]) for each in along]
    entropy, loss = cross_entropy(truth, truth), cross_entropy(truth, model)
    layers = [
        Rule("y", entropy, "entropy"),
        Line(along, curve),
        Line([q, q], [entropy, loss], "KL divergence", 1),
        Points([q], [loss], "your q", "ink", "◆"),
    ]
    plot = Plot(Axis("model's P(heads), q", 0, 1), Axis("cross-entropy", 0), layers)
    kl, reverse = kl_divergence(truth, model), kl_divergence(model, truth)
    names, limit = ["KL(p || q)", "KL(q || p)"], max(2, kl, reverse)
    bars = Bars(f"p = {p:g}, q = {q:g}", names, [kl, reverse], (1, 0), ".2f", limit)
    readings = {"entropy": entropy, "loss": loss, "kl": kl, "reverse": reverse}
    return Result({"curve": plot, "both": bars}, readings, [kl_divergence, cross_entropy])
