#pragma once

#include "../detail/list.hpp"
#include "../detail/math/float_format.hpp"
#include "detail/addressing.hpp"

namespace wavedice {

/// A per_element argument that gives element k the pointer `first + k * stride`.
template <class ValueT>
struct rows {
    const ValueT* first;
    size_t stride;

    template <class IntT>
    WAVEDICE_FN rows(const ValueT* matrix, IntT step)
        : first(matrix), stride(static_cast<size_t>(step)) {}
};

namespace detail {

template <class ValueT>
inline constexpr bool is_parameter_type =
    is_integer<ValueT> || is_one_of<ValueT, float, double, bool>;

// Converts to the type that the constructor asks for. A real that is out of range becomes an
// infinity, which is invalid. An integer would wrap to a value that looks valid, so that does not
// compile.
template <class SourceValueT>
struct tensor_entry {
    using wrapped_type = SourceValueT;
    SourceValueT value;

    template <class ValueT, class = enable_if<is_parameter_type<ValueT>>>
    WAVEDICE_FN operator ValueT() const {
        static_assert(!is_integer<ValueT> || holds_every_value<ValueT, SourceValueT>(),
                      "an integer parameter needs a tensor of integers that its type can hold");
        return static_cast<ValueT>(value);
    }
};

// The same for a scalar. A fill checks that its parameter's type can hold it.
template <class SourceValueT>
struct scalar_entry {
    using wrapped_type = SourceValueT;
    SourceValueT value;

    template <class ValueT, class = enable_if<is_parameter_type<ValueT>>>
    WAVEDICE_FN operator ValueT() const {
        static_assert(!is_integer<ValueT> || is_integer<SourceValueT>,
                      "an integer parameter needs an integer");
        return static_cast<ValueT>(value);
    }
};

// DistributionT(values..., read(argument)...), for each of the arguments.
template <class DistributionT, class... ArgumentsT, class ReadT, class... ValuesT>
WAVEDICE_FN DistributionT construct([[maybe_unused]] const list<ArgumentsT...>& arguments,
                                    [[maybe_unused]] ReadT read, ValuesT... values) {
    if constexpr (sizeof...(ArgumentsT) == 0) {
        return DistributionT(values...);
    } else {
        return construct<DistributionT>(arguments.rest, read, values..., read(arguments.first));
    }
}

// Reads one element's value of an argument.
struct element_reader {
    uint64_t element;

    template <class ValueT>
    WAVEDICE_FN auto operator()(ValueT scalar) const {
        return scalar_entry<decltype(widen(scalar))>{widen(scalar)};
    }
    template <class ValueT, int kCount>
    WAVEDICE_FN auto operator()(array<ValueT, kCount> shared) const {
        return shared;
    }
    template <class ValueT>
    WAVEDICE_FN auto operator()(ValueT* tensor) const {
        return tensor_entry<decltype(widen(*tensor))>{widen(tensor[element])};
    }
    template <class ValueT>
    WAVEDICE_FN const ValueT* operator()(rows<ValueT> matrix) const {
        return matrix.first + element * matrix.stride;
    }
};

}  // namespace detail

/// A DistributionT for each element. Make one with per_element.
template <class DistributionT, class... ArgumentsT>
struct element_wise {
    detail::list<ArgumentsT...> arguments;

    WAVEDICE_FN DistributionT operator[](uint64_t element) const {
        return detail::construct<DistributionT>(arguments, detail::element_reader{element});
    }
};

namespace detail {

template <class DistributionT, class... ArgumentsT>
struct source_traits<element_wise<DistributionT, ArgumentsT...>> {
    using distribution = as_drawn<DistributionT>;
    static constexpr bool varies = true;
    WAVEDICE_FN static distribution at(const element_wise<DistributionT, ArgumentsT...>& source,
                                       uint64_t element) {
        return source[element];
    }
};

}  // namespace detail

/// Takes the arguments of DistributionT's constructor. Each is one value for all elements, or a
/// pointer to a value for each. An element with invalid parameters gets the invalid result.
template <class DistributionT, class... ArgumentsT>
WAVEDICE_FN element_wise<DistributionT, ArgumentsT...> per_element(ArgumentsT... arguments) {
    return {detail::list_of(arguments...)};
}

}  // namespace wavedice
