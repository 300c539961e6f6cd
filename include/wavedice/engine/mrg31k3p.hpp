#pragma once

#include "detail/combined_mrg.hpp"
#include "detail/tables/mrg31k3p_jumps.hpp"

namespace wavedice {

namespace detail {

struct mrg31k3p_recurrence {
    using m1 = near_word_modulus<31, 1>;
    using m2 = near_word_modulus<31, 21069>;
    using offsets = tables::mrg31k3p_offsets;
    using subsequences = tables::mrg31k3p_subsequences;
    using sequences = tables::mrg31k3p_sequences;
    static constexpr int subsequence_bits = 72;
    static constexpr auto domain = hash_domain::mrg31k3p;

    WAVEDICE_FN static uint32_t first(uint32_t oldest, uint32_t middle) {
        return m1::reduce_small(multiply_wide(middle, 1U << 22) + multiply_wide(oldest, 129));
    }
    WAVEDICE_FN static uint32_t second(uint32_t oldest, uint32_t newest) {
        return m2::reduce_small(multiply_wide(newest, 1U << 15) + multiply_wide(oldest, 32769));
    }
};

}  // namespace detail

/// MRG31k3p, from P. L'Ecuyer and R. Touzin, "Fast combined multiple recursive generators with
/// multipliers of the form a = +-2^q +-2^r" (2000). Outputs lie in [1, 2^31 - 1], so a distribution
/// that needs n 32-bit words takes n + 1 outputs. Subsequences are 2^72 outputs apart and sequences
/// 2^134, as in rocRAND, but the seed is hashed.
using mrg31k3p = detail::combined_mrg<detail::mrg31k3p_recurrence>;

}  // namespace wavedice
