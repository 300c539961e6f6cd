"""Skip-ahead tables. Each entry advances an engine by digit * 2^position steps."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from header import comment, header, wrapped

T = TypeVar("T")
WORD = 2**32 - 1


def words_of(value: int, count: int) -> list[int]:
    return [(value >> (32 * i)) & WORD for i in range(count)]


def powers(
    step: T, multiply: Callable[[T, T], T], first_bit: int, widths: Sequence[int]
) -> Iterator[T]:
    """Yields step^(digit * 2^position) for each nonzero digit of each place, lowest first."""
    for _ in range(first_bit):
        step = multiply(step, step)
    for width in widths:
        power = step
        for _ in range(2**width - 1):
            yield power
            power = multiply(power, step)
        step = power


def digit_widths(low_width: int, low_bits: int, high_width: int) -> list[int]:
    """Splits 64 bits as detail::for_each_jump does."""
    widths = [min(low_width, low_bits - first) for first in range(0, low_bits, low_width)]
    while sum(widths) < 64:
        widths.append(min(high_width, 64 - sum(widths)))
    return widths


def table(
    name: str,
    description: str,
    layout: tuple[int, int, int],
    entries: Callable[[Sequence[int]], Iterator[list[int]]],
) -> str:
    rows = list(entries(digit_widths(*layout)))
    text = "\n".join(",".join(f"{word:#x}" for word in row) + "," for row in rows)
    return f"""{comment(description)}
struct {name} {{
    static constexpr int entry_words = {len(rows[0])};
    static constexpr int low_digit_bits = {layout[0]};
    static constexpr int low_bits = {layout[1]};
    static constexpr int high_digit_bits = {layout[2]};

    WAVEDICE_FN static const uint32_t* entries() {{
        static constexpr uint32_t words[{len(rows) * len(rows[0])}] = {{
{text}
        }};
        return words;
    }}
}};

"""


def jump_header(description: str, *tables: str) -> str:
    return header(description, "".join(tables), ["../../../detail/platform/compiler.hpp"])


def minimal_polynomial(step: Callable[[int], int], bits: int) -> int:
    """The least GF(2) polynomial p with p(step) = 0: the first dependency among its powers."""
    columns = [1 << i for i in range(bits)]
    basis: dict[int, tuple[int, int]] = {}
    for degree in range(bits + 1):
        matrix = sum(column << (bits * i) for i, column in enumerate(columns))
        polynomial = 1 << degree
        while matrix.bit_length() in basis:
            other_matrix, other_polynomial = basis[matrix.bit_length()]
            matrix ^= other_matrix
            polynomial ^= other_polynomial
        if matrix == 0:
            return polynomial
        basis[matrix.bit_length()] = (matrix, polynomial)
        columns = [step(column) for column in columns]
    raise ValueError("the step is not linear")


def gf2_powers(
    step: Callable[[int], int], bits: int, first_bit: int, widths: Sequence[int]
) -> Iterator[int]:
    modulus = minimal_polynomial(step, bits)

    def multiply(a: int, b: int) -> int:
        product = 0
        for bit in reversed(range(bits)):
            product <<= 1
            product = min(product, product ^ modulus)
            product ^= a * (b >> bit & 1)
        return product

    return powers(0b10, multiply, first_bit, widths)


def xorwow() -> str:
    def step(state: int) -> int:
        oldest, *_, newest = words_of(state, 5)
        t = oldest ^ oldest >> 2
        return state >> 32 | ((newest ^ newest << 4 ^ t ^ t << 1) & WORD) << 128

    def entries(first_bit: int) -> Callable[[Sequence[int]], Iterator[list[int]]]:
        return lambda widths: (words_of(p, 5) for p in gf2_powers(step, 160, first_bit, widths))

    return jump_header(
        "Each entry is x^n modulo the characteristic polynomial of XORWOW's xorshift, "
        "lowest coefficient first.",
        table("xorwow_offsets", "n counts steps.", (4, 12, 2), entries(0)),
        table("xorwow_subsequences", "n counts 2^67 steps.", (7, 20, 1), entries(67)),
    )


Shape = tuple[int, int, int, int]  # the arguments of detail::tausworthe


def tausworthe_powers(
    shapes: Sequence[Shape], first_bit: int, widths: Sequence[int]
) -> Iterator[list[int]]:
    def step_of(a: int, b: int, c: int, unused: int) -> Callable[[int], int]:
        return lambda z: (z >> unused << unused << c ^ ((z << a ^ z) & WORD) >> b) & WORD

    return map(list, zip(*(gf2_powers(step_of(*s), 32, first_bit, widths) for s in shapes)))


def lfsr113() -> str:
    shapes = [(6, 13, 18, 1), (2, 27, 2, 3), (13, 21, 7, 4), (3, 12, 13, 7)]
    entries = partial(tausworthe_powers, shapes)
    return jump_header(
        "Each entry is x^n modulo the minimal polynomial of each Tausworthe step.",
        table("lfsr113_offsets", "n counts steps.", (4, 8, 1), partial(entries, 0)),
        table("lfsr113_subsequences", "n counts 2^55 steps.", (4, 20, 1), partial(entries, 55)),
    )


def taus_lcg() -> str:
    def compose(f: tuple[int, int], g: tuple[int, int]) -> tuple[int, int]:
        return f[0] * g[0] & WORD, (f[0] * g[1] + f[1]) & WORD

    def entries(widths: Sequence[int]) -> Iterator[list[int]]:
        polynomials = tausworthe_powers([(13, 19, 12, 1), (2, 25, 4, 3), (3, 11, 17, 4)], 0, widths)
        affine_maps = powers((1664525, 1013904223), compose, 0, widths)
        return ([*p, *affine] for p, affine in zip(polynomials, affine_maps))

    return jump_header(
        "Each entry is x^n modulo the minimal polynomial of each Tausworthe step, then the "
        "multiplier and the increment of n steps of the LCG.",
        table("taus_lcg_offsets", "n counts steps.", (4, 8, 1), entries),
    )


def mrg_powers(
    recurrence: Sequence[int], modulus: int, first_bit: int, widths: Sequence[int]
) -> Iterator[list[int]]:
    """x^n modulo x^3 - recurrence[2] x^2 - recurrence[1] x - recurrence[0]."""

    def multiply(a: list[int], b: list[int]) -> list[int]:
        product = [0, 0, 0]
        for coefficient in reversed(b):
            shifted = [0, *product[:2]]
            product = [
                (shifted[i] + product[2] * recurrence[i] + coefficient * a[i]) % modulus
                for i in range(3)
            ]
        return product

    return powers([0, 1, 0], multiply, first_bit, widths)


def mrg(
    name: str,
    components: Sequence[tuple[Sequence[int], int]],
    subsequence_bits: int,
    sequence_bits: int,
    subsequence_layout: tuple[int, int, int],
) -> str:
    def entries(first_bit: int, widths: Sequence[int]) -> Iterator[list[int]]:
        return (g + h for g, h in zip(*(mrg_powers(*c, first_bit, widths) for c in components)))

    def skips(unit: str, bits: int, layout: tuple[int, int, int]) -> str:
        return table(f"{name}_{unit}", f"n counts 2^{bits} steps.", layout, partial(entries, bits))

    return jump_header(
        "Each entry is x^n modulo the characteristic polynomial of each component, "
        "lowest coefficient first.",
        skips("offsets", 0, (4, 8, 1)),
        skips("subsequences", subsequence_bits, subsequence_layout),
        skips("sequences", sequence_bits, (1, 0, 1)),
    )


def mrg32k3a() -> str:
    components = [([-810728, 1403580, 0], 4294967087), ([-1370589, 0, 527612], 4294944443)]
    return mrg("mrg32k3a", components, 76, 127, (7, 20, 1))


def mrg31k3p() -> str:
    components = [([129, 2**22, 0], 2**31 - 1), ([32769, 0, 2**15], 2147462579)]
    return mrg("mrg31k3p", components, 72, 134, (4, 20, 1))


MWC_STEP = 0xFFCCCC66 * 2**64
MWC_PRIME = 0xFFCCCC66 * 2**96 - 1


def mwc_entry(power: int) -> list[int]:
    return words_of(power * 2**128 % MWC_PRIME, 4)


def mwc128x() -> str:
    def entries(widths: Sequence[int]) -> Iterator[list[int]]:
        return map(mwc_entry, powers(MWC_STEP, lambda a, b: a * b % MWC_PRIME, 0, widths))

    return jump_header(
        "Each entry is (A 2^64)^n 2^128 modulo A 2^96 - 1, lowest word first: "
        "the multiplier of n steps of MWC128X in Montgomery form.",
        table("mwc128x_offsets", "n counts steps.", (4, 8, 1), entries),
    )


def mwc128x_segments() -> str:
    def factors(length: int) -> str:
        entries = [mwc_entry(pow(MWC_STEP, length * i, MWC_PRIME)) for i in range(16)]
        return "{\n" + wrapped(hex(entry[word]) for word in range(4) for entry in entries) + "}"

    return header(
        "The entries of mwc128x_jumps.hpp for 0 to 15 segments of 32 steps, then of 256 steps: "
        "the lowest word of each, then the next, and so on.",
        f"inline constexpr uint64_t mwc128x_segments[2][64] = {{{factors(32)}, {factors(256)}}};",
        ["../../../detail/platform/compiler.hpp"],
    )
