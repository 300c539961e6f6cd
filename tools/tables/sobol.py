"""Packs Joe and Kuo's new-joe-kuo-6.21201, as SciPy ships it, into six bits a character."""

from importlib import resources

import numpy

from header import header

ROW_LENGTH = 96
ZERO = ord("@")  # '@' to DEL holds no '"' or '?'; DEL and the backslash need escapes


def field(value: int, width: int) -> str:
    if not 0 <= value < 2**width:
        raise ValueError(f"{value} does not fit in {width} bits")
    return f"{value:0{width}b}" if width else ""


def dimension_bits(polynomial: int, numbers: list[int], previous_degree: int) -> str:
    degree = polynomial.bit_length() - 1
    bits = field(degree - previous_degree, 1)
    bits += field((polynomial - 2**degree) >> 1, degree - 1)
    return bits + "".join(field(numbers[j] >> 1, j) for j in range(degree))


def sobol() -> str:
    with (resources.files("scipy.stats") / "_sobol_direction_numbers.npz").open("rb") as file:
        data = numpy.load(file)
        polynomials, numbers = data["poly"].tolist(), data["vinit"].tolist()
    bits = "".join(
        dimension_bits(polynomials[d], numbers[d], polynomials[d - 1].bit_length() - 1)
        for d in range(1, len(polynomials))
    )
    bits += "0" * (-len(bits) % (6 * ROW_LENGTH))
    text = "".join(chr(ZERO + int(bits[i : i + 6], 2)) for i in range(0, len(bits), 6))
    rows = [text[i : i + ROW_LENGTH] for i in range(0, len(text), ROW_LENGTH)]
    escapes = {ord("\\"): "\\\\", 0x7F: "\\177"}
    literals = "\n".join(f'"{row.translate(escapes)}",' for row in rows)
    return header(
        "Sobol initial numbers new-joe-kuo-6.21201, copyright 2008 Frances Y. Kuo and Stephen Joe "
        "(BSD 3-clause licence; see NOTICE). The low six bits of each character form one bit "
        "stream, highest bit first. Each dimension after the first has: one bit, set if its "
        "degree is one more than the previous dimension's; the degree - 1 inner coefficients of "
        "its polynomial; and for each j below the degree, (m[j] - 1) / 2 in j bits.",
        f"""inline constexpr unsigned sobol_dimensions = {len(polynomials)};
inline constexpr unsigned sobol_row_length = {ROW_LENGTH};

inline const char* sobol_row(unsigned row) {{
    static constexpr char rows[{len(rows)}][sobol_row_length + 1] = {{
{literals}
    }};
    return rows[row];
}}
""",
    )
