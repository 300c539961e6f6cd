// Refuses the arguments of per_element that the host can judge: scalars, and null pointers.
#pragma once

#include "../../stream/per_element.hpp"
#include "parameters.hpp"

namespace wavedice::detail {

// Pairs each argument with its entry in the distribution's parameter_rules().
class argument_checker {
public:
    template <class... ArgumentsT, class... EntriesT>
    void check([[maybe_unused]] const list<ArgumentsT...>& arguments,
               [[maybe_unused]] const list<EntriesT...>& rules) {
        if constexpr (sizeof...(ArgumentsT) == 0) {
            return;
        } else if constexpr (sizeof...(EntriesT) == 0) {
            check(arguments, list_of(parameter<must_be::a_number>("a parameter", 0.0)));
        } else if (take(arguments.first, rules.first)) {
            check(arguments.rest, rules.rest);
        } else {
            check(arguments, rules.rest);
        }
    }

private:
    // Each returns whether the entry is the rule for one parameter.
    template <class ArgumentT, class RuleT, class ValueT>
    bool take(ArgumentT argument, parameter_rule<RuleT, ValueT> p,
              double largest = real_traits<double>::largest) {
        has_float_parameter_ = is_same<ValueT, float>;
        check_argument<RuleT>(p.name, argument, largest);
        return true;
    }
    template <class ArgumentT, class EntryT>
    bool take(ArgumentT argument, implied_rule<EntryT> rule) {
        return take(argument, rule.entry, rule.largest);
    }
    template <class ArgumentT>
    static bool take(ArgumentT /*argument*/, representable /*rule*/, double /*largest*/ = 0) {
        return false;
    }
    template <class ArgumentT>
    static bool take(ArgumentT /*argument*/, jointly /*rule*/) {
        return false;
    }

    template <class RuleT, class ValueT>
    void check_argument(const char* name, ValueT scalar, double largest) {
        const auto value = static_cast<double>(widen(scalar));
        const bool is_float = has_float_precision<ValueT> ||
                              (has_float_parameter_ && absolute(value) <= largest_float);
        // A table's pointer is not a number, and cannot be given as an argument.
        using rule = conditional<is_same<RuleT, must_be::not_null>, must_be::a_number, RuleT>;
        if (!is_float || absolute(value) > largest ||
            !rule::holds(static_cast<float>(not_speculated(value))))
            check_parameter<rule>(name, value, largest);
        const double tolerance =
            is_float || is_last_float_ ? rounding_tolerance<float> : rounding_tolerance<double>;
        if (is_same<RuleT, must_be::an_upper_end> && last_name_ != nullptr &&
            snapped_upper_end(last_value_, value, tolerance) < last_value_)
            refuse_fill(describe(name, value) + ", but " + describe(last_name_, last_value_));
        is_last_float_ = is_float;
        last_name_ = name;
        last_value_ = value;
    }
    template <class RuleT, class ValueT, int kCount>
    void check_argument(const char* name, array<ValueT, kCount> values, double largest) {
        for (const ValueT& value : values) check_argument<RuleT>(name, value, largest);
    }
    template <class RuleT, class ValueT>
    void check_argument(const char* name, ValueT* tensor, double /*largest*/) {
        if (tensor == nullptr) refuse_fill(std::string("the pointer to ") + name + " is null");
        last_name_ = nullptr;
    }
    template <class RuleT, class ValueT>
    void check_argument(const char* name, rows<ValueT> matrix, double largest) {
        check_argument<RuleT>(name, matrix.first, largest);
    }

    // The argument before this one, if it was a scalar.
    const char* last_name_ = nullptr;
    double last_value_ = 0;
    bool is_last_float_ = false;

    static constexpr double largest_float = real_traits<float>::largest;
    bool has_float_parameter_ = false;
};

// Converts to the type of the constructor's parameter, and clears *fits if that type cannot hold
// it.
template <class SourceValueT>
struct checked_scalar {
    using wrapped_type = SourceValueT;
    SourceValueT value;
    bool* fits;

    template <class ValueT, class = enable_if<is_parameter_type<ValueT>>>
    WAVEDICE_FN operator ValueT() const {
        const ValueT converted = scalar_entry<SourceValueT>{value};
        if constexpr (is_integer<ValueT>) {
            *fits &=
                static_cast<SourceValueT>(converted) == value && (converted > 0) == (value > 0);
        } else if constexpr (is_same<ValueT, float>) {
            *fits &= is_finite(converted) || !is_finite(static_cast<double>(value));
        }
        return converted;
    }
};

// Reads only the scalar arguments, since tensors may be on another device.
struct scalar_reader {
    bool* fits;

    template <class ValueT>
    WAVEDICE_FN auto operator()(ValueT scalar) const {
        return checked_scalar<decltype(widen(scalar))>{widen(scalar), fits};
    }
    template <class ValueT, int kCount>
    WAVEDICE_FN auto operator()(array<ValueT, kCount> shared) const {
        return shared;
    }
    template <class ValueT>
    WAVEDICE_FN auto operator()(ValueT* /*tensor*/) const {
        return tensor_entry<decltype(widen(declval<ValueT>()))>{};
    }
    template <class ValueT>
    WAVEDICE_FN const ValueT* operator()(rows<ValueT> matrix) const {
        return matrix.first;
    }
};

template <class ValueT>
inline constexpr bool is_rows = false;
template <class ValueT>
inline constexpr bool is_rows<rows<ValueT>> = true;

// An empty tensor may have a null pointer.
template <class MemoryT, class DistributionT, class... ArgumentsT>
void check_source(const element_wise<DistributionT, ArgumentsT...>& source, uint64_t elements) {
    if (elements == 0) return;
    using traits = distribution_traits<DistributionT>;
    if constexpr (traits::has_rules && std::is_default_constructible_v<DistributionT>) {
        argument_checker().check(source.arguments, DistributionT().parameter_rules());
    } else {
        argument_checker().check(source.arguments, list<>());
    }
    if constexpr (traits::only_stores_pointer || !(is_rows<ArgumentsT> || ...)) {
        bool fits = true;
        [[maybe_unused]] const auto sample =
            construct<DistributionT>(source.arguments, scalar_reader{&fits});
        if (!fits) refuse_fill("a scalar parameter is out of its type's range");
        if constexpr (!(std::is_pointer_v<ArgumentsT> || ...))
            check_source<MemoryT>(sample, elements);
    }
}

}  // namespace wavedice::detail
