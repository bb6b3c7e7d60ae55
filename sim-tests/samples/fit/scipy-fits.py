# Writes values.csv, and scipy.json with SciPy's maximum-likelihood fits to each of its columns.
import json
import numpy as np
import scipy
from scipy import optimize, stats

rng = np.random.default_rng(2026)
n = 200
columns = {
    'exponential': rng.exponential(4, n),
    'normal': rng.normal(-20, 3, n),
    'lognormal': rng.lognormal(1, 0.9, n),
    'gamma': rng.gamma(0.6, 300, n),
    'weibull': 7 * rng.weibull(3.5, n),
    'uniform': rng.uniform(2, 9, n),
    'beta': rng.beta(0.7, 0.9, n),
    'triangular': rng.triangular(3, 4, 12, n),
    'pert': 10 + 20 * rng.beta(4, 2, n),
}
columns = {name: np.array([float(f'{x:.6g}') for x in values]) for name, values in columns.items()}
np.savetxt('values.csv', np.column_stack(list(columns.values())), '%.6g', ',', header=','.join(columns), comments='')


def three_points(x, law):
    """SciPy has no PERT, and its triangular fit is a local search, so both get a global one."""
    low, high, span = x.min(), x.max(), np.ptp(x)

    def ends(p):
        return low - span * np.exp(p[0]), p[1], high + span * np.exp(p[2])

    bounds = [(-20, 1), (0, 1), (-20, 1)]
    searches = [
        optimize.differential_evolution(lambda p: -law(*ends(p)).logpdf(x).sum(), bounds, seed=seed, tol=1e-9, polish=False)
        for seed in range(4)
    ]
    a, share, b = ends(min(searches, key=lambda search: search.fun).x)
    return law(a, share, b), {'min': a, 'mode': a + share * (b - a), 'max': b}


def fits(x):
    mean, sd = stats.norm.fit(x)
    yield 'normal', stats.norm(mean, sd), {'mean': mean, 'sd': sd}
    low, span = stats.uniform.fit(x)
    yield 'uniform', stats.uniform(low, span * (1 + 1e-14)), {'min': low, 'max': low + span}
    yield 'triangular', *three_points(x, lambda a, c, b: stats.triang(c, a, b - a))
    yield 'pert', *three_points(x, lambda a, c, b: stats.beta(1 + 4 * c, 5 - 4 * c, a, b - a))
    if x.min() <= 0:
        return
    _, scale = stats.expon.fit(x, floc=0)
    yield 'exponential', stats.expon(0, scale), {'mean': scale}
    sigma, _, scale = stats.lognorm.fit(x, floc=0)
    yield 'lognormal', stats.lognorm(sigma, 0, scale), {'mu': np.log(scale), 'sigma': sigma}
    for name, family in [('gamma', stats.gamma), ('weibull', stats.weibull_min)]:
        shape, _, scale = family.fit(x, floc=0)
        yield name, family(shape, 0, scale), {'shape': shape, 'scale': scale}
    if x.max() < 1:
        a, b, _, _ = stats.beta.fit(x, floc=0, fscale=1)
        yield 'beta', stats.beta(a, b), {'alpha': a, 'beta': b}


def figures(x, law, parameters):
    test = stats.kstest(x, law.cdf)
    found = {**parameters, 'aic': 2 * len(parameters) - 2 * law.logpdf(x).sum(), 'ks': test.statistic, 'p': test.pvalue}
    return {key: float(f'{value:.8g}') for key, value in found.items()}


result = {column: {name: figures(x, *fit) for name, *fit in fits(x)} for column, x in columns.items()}
json.dump({'scipy': scipy.__version__, 'columns': result}, open('scipy.json', 'w'))
