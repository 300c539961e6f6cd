"""The errors of Stirling's formula at the arguments where its series is too slow."""

import mpmath
from header import header, wrapped


def stirling() -> str:
    with mpmath.workdps(40):
        errors = [
            mpmath.loggamma(x) - (x - 0.5) * mpmath.log(x) + x - mpmath.log(2 * mpmath.pi) / 2
            for x in range(1, 16)
        ]
    return header(
        "ln Gamma(x) - (x - 1/2) ln x + x - ln(2 pi) / 2, for x from 1 to 15.",
        f"""WAVEDICE_FN const double* stirling_errors() {{
    static constexpr double values[] = {{
{wrapped(repr(float(error)) for error in errors)}}};
    return values;
}}
""",
        ["../../../detail/platform/compiler.hpp"],
    )
