"""The fits behind the portable math and the inverse normal CDF."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import mpmath as mp

from header import comment, header, wrapped

Real = Any  # an mpmath number; mpmath has no type annotations

# The degrees of a numerator and its denominator.
LOG_DEGREES = (5, 6)
QUANTILE_DEGREES = (6, 6)
QUANTILE_REACH = 63  # x at p = 2^-65


@dataclass
class Fit:
    name: str
    formula: str
    function: Callable[[Real], Real]
    interval: tuple[Real, Real]
    terms: dict[str, int]


def literal(value: Real, real: str) -> str:
    """The value rounded to `real`, as a hexadecimal C++ literal."""
    number = float(value)
    if real == "double":
        return number.hex()
    mantissa, exponent = struct.unpack("f", struct.pack("f", number))[0].hex().split("p")
    return f"{mantissa[:-7]}p{exponent}f"


def normal_ratio(x: Real) -> Real:
    """Quantile(p) / (2p - 1), where x = -log2(4p (1 - p))."""
    centred = mp.sqrt(1 - mp.mpf(2) ** -x)
    return mp.sqrt(2) * mp.erfinv(centred) / centred


def mills_ratio(z: Real) -> Real:
    """P(Z > z) over the density at z, for a standard normal Z."""
    return mp.ncdf(-z) / mp.npdf(z)


def rational_fit(
    xs: list[Real], ys: list[Real], degrees: tuple[int, int]
) -> tuple[list[Real], list[Real]]:
    """Least squares in relative error, by the iteration of Sanathanan and Koerner (1963)."""
    degree, denominator_degree = degrees
    weights = [1 / (y * (1 + x / 8) ** degree) for x, y in zip(xs, ys)]
    for _ in range(4):
        rows = [
            [w * x**j for j in range(degree + 1)]
            + [-w * y * x**j for j in range(1, denominator_degree + 1)]
            for x, y, w in zip(xs, ys, weights)
        ]
        solution = list(mp.lu_solve(rows, [w * y for y, w in zip(ys, weights)]))
        numerator, denominator = solution[: degree + 1], [1, *solution[degree + 1 :]]
        weights = [1 / (y * mp.polyval(denominator[::-1], x)) for x, y in zip(xs, ys)]
    return numerator, denominator


def fits() -> list[Fit]:
    root2 = mp.sqrt(2)
    return [
        Fit(
            "log2_ratio",
            "log2(1 + x) / x",
            lambda x: mp.log(1 + x, 2) / x,
            (1 / root2 - 1, root2 - 1),
            {"float": 9},
        ),
        Fit(
            "log2_atanh_ratio",
            "log2((1 + s) / (1 - s)) / s, where x = s^2",
            lambda x: 2 * mp.atanh(mp.sqrt(x)) / mp.sqrt(x) / mp.log(2),
            (0, ((root2 - 1) / (root2 + 1)) ** 2 * 1.001),
            {"double": 8},
        ),
        Fit(
            "exp2_ratio",
            "2 (2^x - 1) / x",
            lambda x: 2 * mp.log(2) * mp.hyp1f1(1, 2, x * mp.log(2)),
            (-0.5, 0.5),
            {"float": 6, "double": 11},
        ),
        Fit(
            "sine_ratio",
            "sin(t pi / 2) / t, where x = t^2",
            lambda x: mp.sinpi(mp.sqrt(x) / 2) / mp.sqrt(x),
            (0, 1),
            {"float": 5, "double": 9},
        ),
        Fit(
            "cosine",
            "cos(t pi / 2), where x = t^2",
            lambda x: mp.cospi(mp.sqrt(x) / 2),
            (0, 1),
            {"float": 5, "double": 9},
        ),
        Fit(
            "normal_core",
            "The normal quantile of p over 2p - 1, where x = -log2(4p (1 - p))",
            normal_ratio,
            (0, 4),
            {"float": 7},
        ),
        Fit(
            "normal_body",
            "The normal quantile of p over 2p - 1, where x = -log2(4p (1 - p)) - 4",
            lambda x: normal_ratio(x + 4),
            (-4, 4),
            {"double": 23},
        ),
        Fit(
            "normal_tail",
            "The normal quantile of p over 2p - 1, where x = sqrt(-log2(p (1 - p))) - 5.5",
            lambda x: normal_ratio((x + 5.5) ** 2 - 2),
            (mp.sqrt(10) - 5.5, mp.sqrt(QUANTILE_REACH + 2) - 5.5),
            {"double": 33},
        ),
        Fit(
            "mills_fit",
            "Mills' ratio at z, times z + 4, where x = (z - 4) / (z + 4)",
            lambda x: 8 / (1 - x) * mills_ratio(4 * (1 + x) / (1 - x)),
            (-1, 1 - mp.mpf(2) ** -60),
            {"float": 11, "double": 25},
        ),
    ]


def function_text(name: str, description: str, coefficients: dict[str, list[Real]]) -> str:
    """One template, for a scalar or a SIMD vector of each precision that has coefficients."""
    text = comment(description) + "\n" if description else ""
    branches = []
    for real, values in coefficients.items():
        literals = wrapped(literal(c, real) for c in values)
        if real == "double":
            text += f"WAVEDICE_DOUBLES({name}_doubles, {len(values)},\n{literals})\n"
            table = f"""if (WAVEDICE_AT_COMPILE_TIME) {{
            constexpr {name}_doubles_literal table{{}};
            return horner<{len(values) - 1}, kUnrolled>(x, table.values);
        }}
        const auto* c = {name}_doubles<scalar_of<RealT>>();"""
        else:
            table = f"constexpr float c[] = {{\n{literals}}};"
        branches.append(
            f"if constexpr (is_same<scalar_of<RealT>, {real}>) {{\n        {table}\n"
            f"        return horner<{len(values) - 1}, kUnrolled>(x, c);\n    }}"
        )
    return f"""{text}template <unrolled kUnrolled = unrolled::yes, class RealT>
WAVEDICE_CONSTEXPR_FN RealT {name}(RealT x) {{
    {" else ".join(branches)}
}}

"""


def chebyshev_text(fit: Fit) -> str:
    low, high = (mp.nstr(mp.mpf(end), 4) for end in fit.interval)
    description = f"{fit.formula}, for x in [{low}, {high}]."
    coefficients = {}
    for real, terms in fit.terms.items():
        highest_first, error = mp.chebyfit(fit.function, fit.interval, terms, error=True)
        coefficients[real] = highest_first[::-1]
        description += f" Error of the {real} fit: {float(error):.1e}."
    return function_text(fit.name, description, coefficients)


def format_quotient(
    name: str, formula: str, xs: list[Real], ys: list[Real], degrees: tuple[int, int], real: str
) -> str:
    above, below = rational_fit(xs, ys, degrees)
    error = max(
        abs(mp.polyval(above[::-1], x) / mp.polyval(below[::-1], x) / y - 1) for x, y in zip(xs, ys)
    )
    description = f"The quotient of these two is {formula}. Relative error: {float(error):.1e}."
    numerator = function_text(f"{name}_numerator", description, {real: above})
    return numerator + function_text(f"{name}_denominator", "", {real: below})


def quantile_text() -> str:
    # Chebyshev nodes in log(x + 4), in which the function is about equally smooth everywhere.
    nodes = get_chebyshev_nodes(0, 1, 80)
    xs = [4 * (1 + mp.mpf(QUANTILE_REACH) / 4) ** node - 4 for node in nodes]
    formula = (
        f"the normal quantile of p over 2p - 1, for x = -log2(4p (1 - p)) in [0, {QUANTILE_REACH}]"
    )
    ys = [normal_ratio(x) for x in xs]
    return format_quotient("normal", formula, xs, ys, QUANTILE_DEGREES, "float")


def get_chebyshev_nodes(low: Real, high: Real, count: int) -> list[Real]:
    cosines = (mp.cospi(mp.mpf(2 * i + 1) / (2 * count)) for i in range(count))
    return [low + (high - low) * (1 - cosine) / 2 for cosine in cosines]


def format_rational_log() -> str:
    xs = get_chebyshev_nodes(1 / mp.sqrt(2) - 1, mp.sqrt(2) - 1, 80)
    ys = [-mp.log(1 + x, 2) / x for x in xs]
    return format_quotient(
        "log2", "-log2(1 + x) / x, for x in [-0.2929, 0.4142]", xs, ys, LOG_DEGREES, "double"
    )


def format_rational_direction() -> str:
    """Least squares in the cross product of (t P, Q) with the exact sine and cosine."""
    ts = get_chebyshev_nodes(-1, 1, 80)
    rows = [
        [mp.cospi(t / 2) * t ** (2 * j + 1) for j in range(4)]
        + [-mp.sinpi(t / 2) * t ** (2 * j) for j in range(1, 5)]
        for t in ts
    ]
    solution = list(mp.lu_solve(rows, [mp.sinpi(t / 2) for t in ts]))
    odd, even = solution[:4], [1, *solution[4:]]
    error = max(
        abs(
            mp.atan2(t * mp.polyval(odd[::-1], t * t), mp.polyval(even[::-1], t * t))
            - t * mp.pi / 2
        )
        for t in ts
    )
    description = (
        "For x = t^2 and |t| <= 2^63, t times the first of these two, and the second, are "
        "proportional to the sine and the cosine of t pi / 2^64. Their norm is at least 1. "
        f"Error in radians: {float(error):.1e}."
    )
    odd = [mp.ldexp(c, -63 * (2 * j + 1)) for j, c in enumerate(odd)]
    even = [mp.ldexp(c, -63 * 2 * j) for j, c in enumerate(even)]
    sine = function_text("scaled_sine_ratio", description, {"double": odd})
    return sine + function_text("scaled_cosine", "", {"double": even})


def polynomials() -> str:
    with mp.workdps(60):
        body = "".join(map(chebyshev_text, fits()))
        body += quantile_text() + format_rational_log() + format_rational_direction()
    return header("Polynomial fits, lowest coefficient first.", body, ["real.hpp"])
