"""The Cornish-Fisher expansion of the Poisson quantile, derived in exact arithmetic.

Let Y have the CDF Q(y, rate), the regularised upper incomplete gamma function, so that floor(Y)
is Poisson. By Sheppard's corrections its n-th cumulant is rate - B_n / n, with B_1 = -1/2. With
e = rate^(-1/2) and a standard normal w, we solve (Y - rate) e = w + sum of e^k P_k(w) by matching
moment generating functions, one power of e at a time. The first three terms are those in
M. Giles, "Algorithm 955: approximation of the inverse Poisson cumulative distribution function".
"""

from math import factorial
from typing import Any

from sympy import QQ, bernoulli, ring
from sympy.polys.ring_series import rs_exp

from header import header

TERMS = 7


def expansion_terms() -> list[Any]:
    polynomials, e, t, w = ring("e, t, w", QQ)

    def order(series: Any, k: int) -> Any:
        return polynomials({(0, i, j): c for (n, i, j), c in series.items() if n == k})

    # The log of the moment generating function, less the standard normal's t^2 / 2.
    excess = e * t / 2
    for n in range(2, TERMS + 3):
        excess -= QQ.from_sympy(bernoulli(n) / n) * (e * t) ** n / factorial(n)
        excess += e ** (n - 1) * t ** (n + 1) / factorial(n + 1)
    target = rs_exp(excess, e, TERMS + 1)

    # E[He_j(w) exp(t w)] = t^j exp(t^2 / 2) turns Hermite polynomials into powers of t and back.
    hermite = [polynomials(1), w]
    for j in range(1, TERMS + 2):
        hermite.append(w * hermite[j] - j * hermite[j - 1])
    moments = [polynomials(1), t]  # E[w^j exp(t w)] / exp(t^2 / 2)
    for j in range(1, 2 * TERMS):
        moments.append(t * moments[j] + j * moments[j - 1])

    terms = []
    known = polynomials(0)
    for k in range(1, TERMS + 1):
        missing = order(target, k)
        for (_, i, j), c in order(rs_exp(t * known, e, k + 1), k).items():
            missing -= c * t**i * moments[j]
        terms.append(sum(c * hermite[i - 1] for (_, i, _), c in missing.items()))
        known += e**k * terms[-1]
    return terms


def row_text(term: Any) -> str:
    return (
        "        {"
        + ", ".join(f"{c.numerator}.0 / {c.denominator}" for c in term.coeffs()[::-1])
        + "},"
    )


def poisson() -> str:
    rows = "\n".join(row_text(term) for term in expansion_terms())
    return header(
        "The Poisson quantile at the standard normal quantile w is the floor of "
        "rate + w sqrt(rate) + the sum over k of P_k(w) / sqrt(rate)^k. Row k holds the "
        "coefficients of P_k, or of P_k / w for an odd k, as a polynomial of degree k / 2 + 1 "
        "in w^2.",
        f"""WAVEDICE_FN const double* poisson_term(int k) {{
    static constexpr double rows[{TERMS}][{(TERMS + 3) // 2}] = {{
{rows}
    }};
    return rows[k];
}}
""",
        ["../../../detail/platform/compiler.hpp"],
    )
