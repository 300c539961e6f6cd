// Skip-ahead, using the tables that tools/tables/jumps.py generates.
#pragma once

#include "../../detail/array.hpp"
#include "../../detail/integer.hpp"

namespace wavedice::detail {

// Calls jump(entry) once for each nonzero digit of n, in a mixed radix. The low digits are wide, so
// that thread numbers and small skips take few jumps. The high digits are narrow, to keep the
// tables small.
template <class TableT, class JumpT>
WAVEDICE_FN void for_each_jump(uint64_t n, JumpT jump) {
    const uint32_t* place_entries = TableT::entries();
    WAVEDICE_NO_UNROLL
    for (int low_bits = TableT::low_bits; n != 0; low_bits -= TableT::low_digit_bits) {
        const int bits = low_bits > 0 ? at_most(low_bits, int{TableT::low_digit_bits})
                                      : int{TableT::high_digit_bits};
        const uint32_t largest_digit = (1U << bits) - 1;
        const uint32_t digit = static_cast<uint32_t>(n) & largest_digit;
        if (digit != 0) jump(place_entries + size_t{digit - 1} * TableT::entry_words);
        n >>= bits;
        if (n != 0) place_entries += size_t{largest_digit} * TableT::entry_words;
    }
}

// p(step) applied to `state`, for a step that is linear over GF(2) and a polynomial p with as many
// coefficients as the state has bits. With p = x^n modulo the step's minimal polynomial, this
// advances the state by n steps: H. Haramoto et al., "Efficient jump ahead for F2-linear random
// number generators" (2008).
template <int kWords, class StepT>
WAVEDICE_FN array<uint32_t, kWords> apply_polynomial(const uint32_t* p,
                                                     array<uint32_t, kWords> state, StepT step) {
    array<uint32_t, kWords> sum{};
    WAVEDICE_NO_UNROLL
    for (int word = 0; word < kWords; ++word) {
        const uint32_t coefficients = p[word];
        WAVEDICE_UNROLL
        for (int bit = 0; bit < 32; ++bit) {
            const uint32_t mask = 0U - (coefficients >> bit & 1);
            WAVEDICE_UNROLL
            for (int i = 0; i < kWords; ++i) sum[i] ^= state[i] & mask;
            // Without the barrier, AMD's compiler reorders a one-word sum and keeps all 32 of its
            // terms in registers.
            if constexpr (kWords == 1) sum[0] = opaque(sum[0]);
            state = step(state);
        }
    }
    return sum;
}

// The same where each step drops the state's first word and appends one. All the states are then
// slices of one array, and only the nonzero terms are visited. On a GPU that array would be in
// scratch memory.
template <int kWords, class StepT>
WAVEDICE_FN array<uint32_t, kWords> apply_polynomial_to_shift_register(
    const uint32_t* p, array<uint32_t, kWords> state, StepT step) {
    array<uint32_t, 33 * kWords> words;
    for (int first = 0; first < 33 * kWords; first += kWords) {
        WAVEDICE_UNROLL
        for (int i = 0; i < kWords; ++i) {
            words[first + i] = state[0];
            state = step(state);
        }
    }
    array<uint32_t, kWords> sum{};
    for (int word = 0; word < kWords; ++word) {
        for (uint32_t terms = p[word]; terms != 0; terms &= terms - 1) {
            const uint32_t* term = &words[32 * word + count_trailing_zeros(terms)];
            WAVEDICE_UNROLL
            for (int i = 0; i < kWords; ++i) sum[i] ^= term[i];
        }
    }
    return sum;
}

}  // namespace wavedice::detail
