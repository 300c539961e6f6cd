// What the host sides of cuRAND and hipRAND share but for their prefix.
#pragma once

#include "../../detail/platform/compiler.hpp"

#if !defined(WAVEDICE_RTC)
#include "host_helpers.hpp"
#endif

#define WAVEDICE_CUDA_STYLE_GETTERS(vendor, bits, Word)                                    \
    inline vendor##Status_t wavedice_##vendor##GetDirectionVectors##bits(                  \
        vendor##DirectionVectors##bits##_t** vectors, wavedice_direction_vector_set set) { \
        return static_cast<vendor##Status_t>(                                              \
            wavedice::compat::get_directions<Word>(vectors, set));                         \
    }                                                                                      \
    WAVEDICE_CUDA_STYLE_CONSTANTS(vendor, bits, Word, )

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define WAVEDICE_CUDA_STYLE_CONSTANTS(vendor, bits, Word, qualifier)         \
    inline vendor##Status_t wavedice_##vendor##GetScrambleConstants##bits(   \
        qualifier Word** constants) {                                        \
        namespace compat = wavedice::compat;                                 \
        return static_cast<vendor##Status_t>(                                \
            compat::get_table<compat::scramble_constants<Word>>(constants)); \
    }
// NOLINTEND(bugprone-macro-parentheses)
