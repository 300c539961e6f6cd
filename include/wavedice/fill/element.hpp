// Converts a distribution's value to the element type of a fill. A conversion that could take a
// value out of its distribution's range does not compile.
#pragma once

#include "../detail/array.hpp"
#include "../detail/math/float_format.hpp"
#include "../detail/platform/standard_library.hpp"

namespace wavedice::detail {

template <class ValueT>
using value_type_of = typename ValueT::value_type;
template <class ValueT>
using imag_of = decltype(std::declval<ValueT>().imag());
template <class ValueT>
using member_y_of = std::decay_t<decltype(std::declval<ValueT>().y)>;

// The type of each part of a complex number, which is std::complex or its like, or a vector with
// only an x and a y. For any other type it is void. The members of HIP's vectors can be proxies, so
// value_type comes first.
template <class ValueT,
          bool kHasParts = is_detected<imag_of, ValueT> || is_detected<member_y_of, ValueT>>
struct complex_traits {
    using part = void;
};
template <class ValueT>
struct complex_traits<ValueT, true> {
    using member = detected_or<detected_or<char, member_y_of, ValueT>, value_type_of, ValueT>;
    using part = conditional<sizeof(ValueT) == 2 * sizeof(member), member, void>;
};
template <class ValueT>
using part_of = typename complex_traits<ValueT>::part;

template <class ValueT>
inline constexpr bool is_number = is_float<ValueT> || std::is_arithmetic_v<ValueT>;

// A ValueT as plain bits, since the vendors' types have constructors that only the host, or only
// some GPUs, can call. On the host they are bytes, which may alias anything. nvcc would assemble
// those one by one.
template <class ValueT>
struct alignas(ValueT) element {
    using unit = conditional<!is_device_code || alignof(ValueT) == 1, unsigned char,
                             conditional<alignof(ValueT) == 2, uint16_t, uint32_t>>;
    unit units[sizeof(ValueT) / sizeof(unit)];  // NOLINT(bugprone-sizeof-expression)
};

template <class SourceValueT, class ValueT>
constexpr bool has_same_bits() {
    if constexpr (is_integer<SourceValueT> && is_integer<ValueT>) {
        return sizeof(SourceValueT) == sizeof(ValueT) &&
               std::is_signed_v<SourceValueT> == std::is_signed_v<ValueT>;
    } else if constexpr (!std::is_void_v<part_of<SourceValueT>> &&
                         !std::is_void_v<part_of<ValueT>>) {
        return has_same_bits<part_of<SourceValueT>, part_of<ValueT>>();
    } else {
        return std::is_same_v<SourceValueT, ValueT> ||
               (is_narrow_float<ValueT> && std::is_same_v<format<SourceValueT>, format<ValueT>>);
    }
}
template <class SourceValueT, class ValueT>
inline constexpr bool same_bits = has_same_bits<SourceValueT, ValueT>();

template <class ValueT, class SourceValueT>
WAVEDICE_FN element<ValueT> to_element(SourceValueT value) {
    if constexpr (same_bits<SourceValueT, ValueT>) {
        return detail::bit_cast<element<ValueT>>(value);
    } else if constexpr (!std::is_void_v<part_of<ValueT>> &&
                         !std::is_void_v<part_of<SourceValueT>>) {
        const auto parts = detail::bit_cast<array<part_of<SourceValueT>, 2>>(value);
        return detail::bit_cast<element<ValueT>>(array<element<part_of<ValueT>>, 2>{
            {to_element<part_of<ValueT>>(parts[0]), to_element<part_of<ValueT>>(parts[1])}});
    } else if constexpr (!is_number<SourceValueT>) {
        static_assert(
            is_number<SourceValueT>,
            "the distribution's values are not single numbers, so the elements must have its "
            "result_type: a wavedice::array for a vector, or a complex type for a complex value");
        return {};
    } else if constexpr (!std::is_void_v<part_of<ValueT>>) {
        static_assert(std::is_same_v<SourceValueT, bool>,
                      "for complex elements, use complex_distribution with their part's type");
        return detail::bit_cast<element<ValueT>>(array<element<part_of<ValueT>>, 2>{
            {to_element<part_of<ValueT>>(value), to_element<part_of<ValueT>>(false)}});
    } else if constexpr (!is_number<ValueT>) {
        static_assert(is_number<ValueT>,
                      "the distribution's values are single numbers, but the elements are not");
        return {};
    } else if constexpr (is_float<ValueT>) {
        static_assert(is_real<ValueT>, "a scale format holds only its own test data");
        static_assert(
            std::is_integral_v<SourceValueT> ||
                (sizeof(ValueT) > sizeof(SourceValueT) &&
                 (is_narrow_float<ValueT> ? is_real<SourceValueT> : is_float<SourceValueT>)),
            "narrowing a value could round it out of its distribution's range: give the "
            "distribution the element's type");
        const auto wide = static_cast<wide_type<ValueT>>(widen(value));
        // An integer saturates, and an infinity stays one.
        return detail::bit_cast<element<ValueT>>(
            std::is_integral_v<SourceValueT> ? saturate_to<ValueT>(wide) : round_to<ValueT>(wide));
    } else if constexpr (std::is_floating_point_v<ValueT>) {
        static_assert(is_float<ValueT>, "a fill's elements cannot be long double");
        return {};
    } else {
        static_assert(holds_every_value<ValueT, SourceValueT>(),
                      "the element cannot hold every value of the distribution: use the "
                      "distribution's result_type, or a wider one");
        return detail::bit_cast<element<ValueT>>(static_cast<ValueT>(value));
    }
}

}  // namespace wavedice::detail
