// IEEE 754's fused multiply-add and square root for constant expressions, where C++17 has neither.
// They use integers and round to nearest, ties to even, so they give the same bits as a CPU does.
#pragma once

#include "compiler.hpp"

namespace wavedice::detail::compile_time {

// An unsigned integer of 128 bits.
struct wide {
    uint64_t upper = 0;
    uint64_t lower = 0;

    WAVEDICE_HOST_DEVICE constexpr bool is_zero() const { return (upper | lower) == 0; }
    WAVEDICE_HOST_DEVICE constexpr bool operator<(wide b) const {
        return upper != b.upper ? upper < b.upper : lower < b.lower;
    }
    WAVEDICE_HOST_DEVICE constexpr wide operator+(wide b) const {
        return {upper + b.upper + (lower + b.lower < lower ? 1 : 0), lower + b.lower};
    }
    WAVEDICE_HOST_DEVICE constexpr wide operator-(wide b) const {
        return {upper - b.upper - (lower < b.lower ? 1 : 0), lower - b.lower};
    }
    // The lowest bit is sticky: it stays set if any bit that was shifted out was.
    WAVEDICE_HOST_DEVICE constexpr wide halved() const {
        return {upper >> 1, upper << 63 | lower >> 1 | (lower & 1)};
    }
};

// The number (-1)^is_negative significand 2^exponent.
struct unpacked {
    bool is_negative = false;
    wide significand;
    int exponent = 0;

    // Moves the leading bit to place 125, which leaves room for the carry of a sum.
    WAVEDICE_HOST_DEVICE constexpr void normalise() {
        for (; significand.upper >> 61 == 0; --exponent) significand = significand + significand;
    }
    WAVEDICE_HOST_DEVICE constexpr void halve() {
        significand = significand.halved();
        ++exponent;
    }
};

// For a finite x other than 0. The significand has 53 bits.
WAVEDICE_HOST_DEVICE constexpr unpacked unpack(double x) {
    unpacked parts{x < 0, {}, 0};
    if (x < 0) x = -x;
    for (; x >= 0x1p53; ++parts.exponent) x /= 2;
    for (; x < 0x1p52; --parts.exponent) x *= 2;
    parts.significand.lower = static_cast<uint64_t>(x);
    return parts;
}

template <class RealT>
WAVEDICE_HOST_DEVICE constexpr RealT round(unpacked x) {
    constexpr int digits = sizeof(RealT) == 4 ? 24 : 53;
    constexpr int least_exponent = sizeof(RealT) == 4 ? -149 : -1074;
    if (x.significand.is_zero()) return 0;
    // Keep two bits below the last place: one for a half, and the sticky one.
    x.normalise();
    while (!(x.significand < wide{0, uint64_t{4} << digits}) || x.exponent + 2 < least_exponent)
        x.halve();
    const uint64_t kept = x.significand.lower;
    const uint64_t rounded = (kept + 1 + (kept >> 2 & 1)) >> 2;
    auto value = static_cast<RealT>(rounded);
    for (int exponent = x.exponent + 2; exponent != 0; exponent += exponent > 0 ? -1 : 1)
        value *= exponent > 0 ? RealT(2) : RealT(0.5);
    return x.is_negative ? -value : value;
}

template <class RealT>
WAVEDICE_HOST_DEVICE constexpr bool is_finite(RealT x) {
    return x >= -0x1.fffffffffffffp1023 && x <= 0x1.fffffffffffffp1023;
}

template <class RealT>
WAVEDICE_HOST_DEVICE constexpr RealT fma(RealT a, RealT b, RealT c) {
    if (a == 0 || b == 0 || !is_finite(a) || !is_finite(b)) return a * b + c;
    if (!is_finite(c)) return c;
    const unpacked x = unpack(a);
    const unpacked y = unpack(b);
    unpacked larger{x.is_negative != y.is_negative, {}, x.exponent + y.exponent};
    for (int bit = 52; bit >= 0; --bit) {
        larger.significand = larger.significand + larger.significand;
        if ((y.significand.lower >> bit & 1) != 0)
            larger.significand = larger.significand + x.significand;
    }
    if (c == 0) return round<RealT>(larger);

    unpacked smaller = unpack(c);
    larger.normalise();
    smaller.normalise();
    while (smaller.exponent < larger.exponent) smaller.halve();
    while (larger.exponent < smaller.exponent) larger.halve();
    if (larger.significand < smaller.significand) {
        const unpacked other = larger;
        larger = smaller;
        smaller = other;
    }
    larger.significand = larger.is_negative == smaller.is_negative
                             ? larger.significand + smaller.significand
                             : larger.significand - smaller.significand;
    return round<RealT>(larger);
}

// For x >= 0, by the schoolbook method: each two bits of x give one bit of the root.
template <class RealT>
WAVEDICE_HOST_DEVICE constexpr RealT sqrt(RealT x) {
    if (!(x > 0) || !is_finite(x)) return x;
    const unpacked parts = unpack(x);
    const int odd = parts.exponent % 2 != 0 ? 1 : 0;
    uint64_t unread = parts.significand.lower << (10 + odd);
    uint64_t root = 0;
    uint64_t remainder = 0;
    for (int bit = 0; bit < 58; ++bit, unread <<= 2) {
        remainder = remainder << 2 | unread >> 62;
        root <<= 1;
        if (remainder > 2 * root) {
            remainder -= 2 * root + 1;
            ++root;
        }
    }
    return round<RealT>(
        {false, {0, root | (remainder != 0 ? 1 : 0)}, (parts.exponent - odd) / 2 - 31});
}

}  // namespace wavedice::detail::compile_time
