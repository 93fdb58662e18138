"""Correlations with intervals."""

from typing import Any

import numpy as np
import pandas as pd

from polscale.common.tables import Z_95

METHODS = ("pearson", "spearman")


def correlate(x: Any, y: Any, method: str, inflation: float = 1) -> dict[str, Any]:
    """Fisher's interval, with Bonett and Wright's wider variance for ranks.

    `inflation` multiplies the variance, for observations that are not independent.
    """
    both = pd.DataFrame({"x": np.asarray(x, float), "y": np.asarray(y, float)}).dropna()
    r, n = both.corr(method).iloc[0, 1], len(both)
    variance = inflation * (1 + r**2 / 2 * (method == "spearman")) / (n - 3) if n > 3 else np.nan
    z = np.arctanh(np.clip(r, -1 + 1e-15, 1 - 1e-15))
    low, high = np.tanh(z + Z_95 * np.sqrt(variance) * np.array([-1, 1]))
    return {"estimate": r, "conf.low": low, "conf.high": high, "n": n}
