// Arithmetic for intermediate results that may be infinite, where the final value saturates. Each
// function gives the IEEE result, but does not raise the overflow or divide-by-zero flag on the
// host, where that may trap. A GPU has no traps, and a CPU fill masks them.
#pragma once

#include "real.hpp"

namespace wavedice::detail {

// An overflow in a constant expression does not compile, so it is avoided there too.
#define WAVEDICE_MAY_TRAP (!is_device_code || WAVEDICE_AT_COMPILE_TIME)

template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT infinity_with_sign_of(RealT x) {
    return bit_cast<RealT>((bits_of(x) & top_bit<word_for<RealT>>) | bits_of(infinite<RealT>()));
}

// If a * b + c overflows, returns a nonzero number with the same sign, and otherwise 0. The test
// scales the operands down; anything that underflows then is too small to matter.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT overflow_of(RealT a, RealT b, RealT c) {
    constexpr int half_range = (real_traits<RealT>::bias + 1) / 2;
    const auto large = power_of_two<RealT>(half_range - 1);
    if (WAVEDICE_USUALLY(absolute(a) < large && absolute(b) < large && absolute(c) < large))
        return 0;
    const auto down = power_of_two<RealT>(-half_range - 2);
    const RealT scaled = fma(a * down, b * down, c * down * down);
    return absolute(scaled) >= RealT(0x1p-4) ? scaled : 0;
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT quiet_fma(RealT a, same<RealT> b, same<RealT> c) {
    if constexpr (!is_lanes<RealT>) {
        if (WAVEDICE_MAY_TRAP) {
            if (const RealT excess = overflow_of(a, b, c); excess != 0)
                return infinity_with_sign_of(excess);
        }
    }
    return fma(not_speculated(a), b, c);
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT quiet_product(RealT a, same<RealT> b) {
    if constexpr (!is_lanes<RealT>) {
        if (WAVEDICE_MAY_TRAP) {
            if (const RealT excess = overflow_of(a, b, RealT(0)); excess != 0)
                return infinity_with_sign_of(excess);
        }
    }
    return not_speculated(a) * b;
}

template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT quiet_sum(RealT a, same<RealT> b) {
    if constexpr (!is_lanes<RealT>) {
        if (WAVEDICE_MAY_TRAP) {
            if (const RealT excess = overflow_of(a, RealT(1), b); excess != 0)
                return infinity_with_sign_of(excess);
        }
    }
    return not_speculated(a) + b;
}

// Requires that b is finite and not negative, and that a and b are not both 0.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT quiet_quotient(RealT a, same<RealT> b) {
    if constexpr (!is_lanes<RealT>) {
        if (WAVEDICE_MAY_TRAP) {
            // The quotient overflows exactly when |a| >= b 2^(bias + 1), which needs b < 1.
            const RealT bound =
                at_most(b, RealT(1)) * power_of_two<RealT>(real_traits<RealT>::bias);
            if (absolute(a) * RealT(0.5) >= bound) return infinity_with_sign_of(a);
        }
    }
    return not_speculated(a) / b;
}

}  // namespace wavedice::detail

#undef WAVEDICE_MAY_TRAP
