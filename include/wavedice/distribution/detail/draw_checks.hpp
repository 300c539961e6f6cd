// Stops at a draw from an invalid distribution, and names the parameter and its value.
#pragma once

#include "../../detail/checks.hpp"
#include "../../detail/engine_traits.hpp"
#include "distribution_traits.hpp"
#include "parameter_rules.hpp"

namespace wavedice::detail {

// Each print_if_broken returns whether the rule is broken.
template <class RuleT, class ValueT>
WAVEDICE_FN bool print_if_broken(const parameter_rule<RuleT, ValueT>& p) {
    if (p.holds()) return false;
    if constexpr (is_same<RuleT, must_be::not_null>) {
        WAVEDICE_PRINT("the pointer to %s is null", p.name);
    } else {
        WAVEDICE_PRINT("%s is %.17g, but must be %s", p.name, static_cast<double>(p.value),
                       static_cast<const char*>(RuleT::text));
    }
    return true;
}
template <class RuleT, class ValueT, int kCount>
WAVEDICE_FN bool print_if_broken(
    const parameter_rule<must_be::each<RuleT>, array<ValueT, kCount>>& p) {
    for (const ValueT& value : p.value) {
        if (print_if_broken(parameter<RuleT>(p.name, value))) return true;
    }
    return false;
}
WAVEDICE_FN bool print_if_broken(representable p) {
    if (!p.fits)
        WAVEDICE_PRINT("%s is not a whole number in its type's range%s", p.name, p.other_cause);
    return !p.fits;
}
WAVEDICE_FN bool print_if_broken(jointly rule) {
    if (!rule.is_met) WAVEDICE_PRINT("%s", rule.text);
    return !rule.is_met;
}
template <class EntryT>
WAVEDICE_FN bool print_if_broken(const implied_rule<EntryT>& rule) {
    return print_if_broken(rule.entry);
}

template <class EntryT>
WAVEDICE_FN void print_parameter(const EntryT& /*entry*/) {}
template <class RuleT, class ValueT>
WAVEDICE_FN void print_parameter([[maybe_unused]] const parameter_rule<RuleT, ValueT>& p) {
    if constexpr (is_integer<ValueT> || is_one_of<ValueT, float, double>)
        WAVEDICE_PRINT("%s is %.17g", p.name, static_cast<double>(p.value));
}
template <class EntryT>
WAVEDICE_FN void print_parameter(const implied_rule<EntryT>& rule) {
    print_parameter(rule.entry);
}

// Prints the first broken rule. If that is about several parameters, it then prints their values,
// and returns true.
template <class... EntriesT>
WAVEDICE_FN bool print_broken_rule([[maybe_unused]] const list<EntriesT...>& rules) {
    if constexpr (sizeof...(EntriesT) == 0) {
        return false;
    } else {
        if (print_if_broken(rules.first)) return is_same<decltype(rules.first), jointly>;
        const bool is_joint = print_broken_rule(rules.rest);
        if (is_joint) print_parameter(rules.first);
        return is_joint;
    }
}

template <class DistributionT>
using entry_check_of = decltype(declval<const DistributionT&>().has_valid_entries());

template <bool kIsEnabled, class DistributionT>
WAVEDICE_FN void check_parameters([[maybe_unused]] const DistributionT& distribution) {
    using traits = distribution_traits<DistributionT>;
    if constexpr (kIsEnabled && traits::has_valid) {
        if (!distribution.valid()) {
            if constexpr (traits::has_rules) print_broken_rule(distribution.parameter_rules());
            WAVEDICE_STOP("a draw from a distribution with invalid parameters");
        }
        if constexpr (is_detected<entry_check_of, DistributionT>)
            WAVEDICE_CHECK(distribution.has_valid_entries(),
                           "a categorical draw from NaNs, negative weights or no weight");
    }
}

template <class EngineT>
inline constexpr bool checks_draws_from =
    engine_traits<EngineT>::checks_parameters ? checks_draws : checks_elements;

template <class EngineT, class DistributionT>
WAVEDICE_FN void check_draw(const DistributionT& distribution) {
    check_parameters<checks_draws_from<remove_reference<EngineT>>>(distribution);
}

}  // namespace wavedice::detail
