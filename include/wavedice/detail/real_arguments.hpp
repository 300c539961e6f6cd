// A real number would convert silently to a seed, a subsequence or a label, and lose its fraction.
#pragma once

#include "platform/type_traits.hpp"

namespace wavedice::detail {

// nvcc warns of a long double that is named inside a device function.
template <class ValueT>
inline constexpr bool is_built_in_real = is_one_of<ValueT, float, double, long double>;

template <class ValueT>
using remainder_of = decltype(declval<ValueT>() % 2);
template <class ValueT>
using float_of = decltype(static_cast<float>(declval<ValueT>()));

// A real number is any number that has no % operator, which includes the narrow floats.
template <class ValueT>
inline constexpr bool is_real_number =
    is_detected<float_of, ValueT> && !is_detected<remainder_of, ValueT> && !__is_enum(ValueT);

template <class... ValuesT>
using if_any_is_real = enable_if<(is_real_number<ValuesT> || ...)>;

}  // namespace wavedice::detail

#define WAVEDICE_SEED_AND_SUBSEQUENCE_MUST_BE_INTEGERS(name)                   \
    template <class SeedT, class SubsequenceT = int, class OffsetT = int,      \
              class = ::wavedice::detail::if_any_is_real<SeedT, SubsequenceT>> \
    explicit name(SeedT integer_seed, SubsequenceT integer_subsequence = 0, OffsetT = 0) = delete

#define WAVEDICE_RESEEDING_MUST_TAKE_INTEGERS                                  \
    template <class SeedT, class SubsequenceT = int, class OffsetT = int,      \
              class = ::wavedice::detail::if_any_is_real<SeedT, SubsequenceT>> \
    void seed(SeedT integer_seed, SubsequenceT integer_subsequence = 0, OffsetT = 0) = delete

#define WAVEDICE_ARGUMENT_MUST_BE_AN_INTEGER(name)                              \
    template <class ValueT, class = ::wavedice::detail::if_any_is_real<ValueT>> \
    void name(ValueT integer) const = delete
