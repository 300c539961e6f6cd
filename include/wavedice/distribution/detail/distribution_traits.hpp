// distribution_traits is all that draw, at and the fills know about a distribution.
#pragma once

#include "../../detail/checks.hpp"
#include "../../detail/platform/type_traits.hpp"

namespace wavedice::detail {

// How a distribution uses words, which decides how `at` and the fills address its values.
enum class word_use {
    fixed_cost,  // transform() turns words_in words into values_out values
    first_try,   // first_try() takes words_in words, and is seldom rejected
    rejecting,   // it takes any number of words; any functor that is not one of ours counts as this
};

// What a distribution declares about itself. It overrides a default with a member of the same name.
struct distribution_defaults {
    static constexpr word_use usage = word_use::rejecting;
    static constexpr int words_in = 0;
    static constexpr int values_out = 1;

    // To run in SIMD, name the widest type that the arithmetic uses, and make transform(),
    // first_try() or sample() a template on the word type.
    using simd_type = void;

    // Whether a CPU fill should call transform_fast(), which returns a `tentative` value, in SIMD,
    // and transform() only for the values that are not final. The fill has checked valid() by then.
    static constexpr bool has_fast_path = false;

    // The coordinates of a quasi-random point that one value takes. If there are several, invert()
    // takes an array of them.
    static constexpr int dimensions_in = 1;

    // Whether invert() too takes SIMD vectors of 32-bit points, if simd_type is float.
    static constexpr bool has_simd_inverse = false;

    // Whether a static transform_fast(words, parameter) takes the only parameter as a SIMD vector,
    // for per_element. A value must not be final if its parameter is invalid.
    static constexpr bool has_simd_parameter = false;

    // Whether the code for one value is too long to repeat for each value of a batch.
    static constexpr bool has_long_code = false;

    // For a rejecting distribution that often needs several proposals, the words of one. Where
    // uses_proposals() is true, sample() gives the first final value of try_proposal(words), so a
    // GPU fill can interleave the proposals of several values.
    static constexpr int proposal_words = 0;

    // The memory that holds the distribution's table, if it has one.
    using memory_type = void;

    // Whether the constructor only stores the pointer that it is given. The host can then build the
    // distribution to check its other arguments, even if the pointer is to device memory.
    static constexpr bool only_stores_pointer = false;
};

template <class DistributionT>
using valid_of = decltype(declval<const DistributionT&>().valid());
template <class DistributionT>
using reset_of = decltype(declval<DistributionT&>().reset());
template <class DistributionT>
using rules_of = decltype(declval<const DistributionT&>().parameter_rules());

template <class DistributionT>
struct distribution_traits {
private:
    using inherited =
        conditional<is_detected<self_of, DistributionT>, DistributionT, distribution_defaults>;
    using declared =
        conditional<is_exactly_self<DistributionT>, DistributionT, distribution_defaults>;

public:
    static constexpr word_use usage = declared::usage;
    static constexpr int words_in = declared::words_in;
    static constexpr int values_out = declared::values_out;
    using simd_type = typename declared::simd_type;
    static constexpr bool has_fast_path = declared::has_fast_path;
    static constexpr bool has_simd_inverse =
        declared::has_simd_inverse && is_same<simd_type, float>;
    static constexpr bool has_simd_parameter = declared::has_simd_parameter;
    static constexpr bool only_stores_pointer = declared::only_stores_pointer;
    static constexpr int proposal_words = declared::proposal_words;

    // These hold for any subclass too.
    static constexpr bool has_long_code = inherited::has_long_code;
    using memory_type = typename inherited::memory_type;

    // These members are optional.
    static constexpr bool has_valid = is_detected<valid_of, DistributionT>;
    static constexpr bool has_reset = is_detected<reset_of, DistributionT>;
    static constexpr bool has_rules = is_detected<rules_of, DistributionT>;
};

// A subclass that inherits operator() draws exactly as its base does, so it can be sliced to the
// base and take the same fast paths.
template <class SubclassT, class BaseT>
struct sliced_if_call_is_inherited {
    struct engine;
    // nvcc resolves the overloads only for the very class that declares them.
    using owner = typename BaseT::call_owner;
    using call = typename BaseT::result_type (owner::*)(engine&) const&;

    WAVEDICE_HOST_DEVICE static BaseT* take(call);
    template <class TestedT>
    WAVEDICE_HOST_DEVICE static auto test(int) -> decltype(take(&TestedT::operator()));
    template <class TestedT>
    WAVEDICE_HOST_DEVICE static SubclassT* test(long);

    using type = remove_reference<decltype(*test<SubclassT>(0))>;
};

template <class DistributionT,
          bool kIsSubclass = is_detected<self_of, DistributionT> && !is_exactly_self<DistributionT>>
struct drawn_type {
    using type = DistributionT;
};
template <class DistributionT>
struct drawn_type<DistributionT, true>
    : sliced_if_call_is_inherited<DistributionT, self_of<DistributionT>> {};

// The base of such a subclass, and any other type itself.
template <class DistributionT>
using as_drawn = typename drawn_type<DistributionT>::type;

}  // namespace wavedice::detail
