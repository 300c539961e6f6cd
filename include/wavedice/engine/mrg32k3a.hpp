#pragma once

#include "detail/combined_mrg.hpp"
#include "detail/tables/mrg32k3a_jumps.hpp"

namespace wavedice {

namespace detail {

struct mrg32k3a_recurrence {
    using m1 = near_word_modulus<32, 209>;
    using m2 = near_word_modulus<32, 22853>;
    using offsets = tables::mrg32k3a_offsets;
    using subsequences = tables::mrg32k3a_subsequences;
    using sequences = tables::mrg32k3a_sequences;
    static constexpr int subsequence_bits = 76;
    static constexpr auto domain = hash_domain::mrg32k3a;

    WAVEDICE_FN static uint32_t first(uint32_t oldest, uint32_t middle) {
        return m1::reduce_small(multiply_wide(middle, 1403580) +
                                multiply_wide(m1::value - oldest, 810728));
    }
    WAVEDICE_FN static uint32_t second(uint32_t oldest, uint32_t newest) {
        return m2::reduce_large(multiply_wide(newest, 527612) +
                                multiply_wide(m2::value - oldest, 1370589));
    }
};

}  // namespace detail

/// MRG32k3a, from P. L'Ecuyer, "Good parameters and implementations for combined multiple
/// recursive random number generators" (1999). Outputs lie in [1, 4294967087]. Subsequences are
/// 2^76 outputs apart and sequences 2^127, as in rocRAND and cuRAND, but the seed is hashed.
using mrg32k3a = detail::combined_mrg<detail::mrg32k3a_recurrence>;

}  // namespace wavedice
