// The few type traits that the library needs. Run-time compilers have no <type_traits>.
#pragma once

#include "compiler.hpp"

namespace wavedice::detail {

template <class LeftT, class RightT>
inline constexpr bool is_same = false;
template <class LeftT>
inline constexpr bool is_same<LeftT, LeftT> = true;

template <class ValueT, class... ChoicesT>
inline constexpr bool is_one_of = (is_same<ValueT, ChoicesT> || ...);

template <class ValueT>
inline constexpr bool is_unsigned_integer =
    is_one_of<ValueT, unsigned char, unsigned short, unsigned, unsigned long, unsigned long long>;

template <class ValueT>
inline constexpr bool is_integer =
    is_unsigned_integer<ValueT> ||
    is_one_of<ValueT, char, signed char, short, int, long, long long>;

template <bool kCondition, class IfTrueT, class IfFalseT>
struct choose {
    using type = IfTrueT;
};
template <class IfTrueT, class IfFalseT>
struct choose<false, IfTrueT, IfFalseT> {
    using type = IfFalseT;
};
template <bool kCondition, class IfTrueT, class IfFalseT>
using conditional = typename choose<kCondition, IfTrueT, IfFalseT>::type;

template <class ValueT>
struct referent {
    using type = ValueT;
};
template <class ValueT>
struct referent<ValueT&> {
    using type = ValueT;
};
template <class ValueT>
using remove_reference = typename referent<ValueT>::type;

template <class ValueT>
inline constexpr bool is_lvalue = !is_same<ValueT, remove_reference<ValueT>>;

template <class ValueT>
WAVEDICE_HOST_DEVICE ValueT&& declval();

template <bool kCondition>
struct enabler {};
template <>
struct enabler<true> {
    using type = void;
};
template <bool kCondition>
using enable_if = typename enabler<kCondition>::type;

// QueryT<TestedT> if that is a valid type, and otherwise DefaultT: the detection idiom of the
// Library Fundamentals TS.
template <class DefaultT, template <class> class QueryT, class TestedT, class = void>
struct detector {
    static constexpr bool found = false;
    using type = DefaultT;
};
template <class DefaultT, template <class> class QueryT, class TestedT>
struct detector<DefaultT, QueryT, TestedT, enable_if<is_same<QueryT<TestedT>, QueryT<TestedT>>>> {
    static constexpr bool found = true;
    using type = QueryT<TestedT>;
};
template <class DefaultT, template <class> class QueryT, class TestedT>
using detected_or = typename detector<DefaultT, QueryT, TestedT>::type;
template <template <class> class QueryT, class TestedT>
inline constexpr bool is_detected = detector<void, QueryT, TestedT>::found;

// The bases of our engines and distributions name the class that derives from them as
// wavedice_self. A further subclass inherits that name but may have replaced operator(), so the
// library takes shortcuts around operator() only if the type is exactly the one named.
template <class ValueT>
using self_of = typename ValueT::wavedice_self;
template <class ValueT>
inline constexpr bool is_exactly_self =
    is_same<const ValueT, const detected_or<void, self_of, ValueT>>;

template <int kCount>
struct constant {
    static constexpr int value = kCount;
};

// Arithmetic is written once, for a "lane value": a scalar on a GPU, and a SIMD vector
// (simd/lanes.hpp) in a CPU fill. like<OtherT, ValueT> is OtherT with as many lanes as ValueT has.
template <class ValueT>
struct lane_traits {
    using scalar = ValueT;
    template <class OtherT>
    using with = OtherT;
};
template <class ValueT>
using scalar_of = typename lane_traits<ValueT>::scalar;
template <class OtherT, class ValueT>
using like = typename lane_traits<ValueT>::template with<OtherT>;

template <class ValueT>
inline constexpr bool is_lanes = !is_same<ValueT, scalar_of<ValueT>>;

// Keeps a parameter out of template argument deduction, so that a scalar passed for it is broadcast
// to the SIMD type of another parameter.
template <class ValueT>
using same = conditional<true, ValueT, ValueT>;

template <class ValueT>
inline constexpr int bit_width = 8 * static_cast<int>(sizeof(scalar_of<ValueT>));

template <class IntT>
inline constexpr IntT integer_max =
    static_cast<IntT>(~uint64_t{0} >> (64 - bit_width<IntT> + (static_cast<IntT>(-1) > 0 ? 0 : 1)));

template <class IntT, class SourceValueT>
WAVEDICE_FN constexpr bool holds_every_value() {
    if constexpr (is_integer<IntT> && is_integer<SourceValueT>) {
        return static_cast<uint64_t>(integer_max<SourceValueT>) <=
                   static_cast<uint64_t>(integer_max<IntT>) &&
               (static_cast<IntT>(-1) < 1 || static_cast<SourceValueT>(-1) > 0);
    } else {
        return is_integer<IntT> && is_same<SourceValueT, bool>;
    }
}

// The unsigned word, of 32 or 64 bits, that holds a ValueT.
template <class ValueT>
using word_for = like<conditional<(bit_width<ValueT> > 32), uint64_t, uint32_t>, ValueT>;

template <class ValueT>
using signed_word_for = like<conditional<(bit_width<ValueT> > 32), int64_t, int32_t>, ValueT>;

}  // namespace wavedice::detail
