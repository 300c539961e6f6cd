// Refuses a fill whose distribution is invalid, and names the parameter.
#pragma once

#include "../../distribution/detail/distribution_base.hpp"
#include "refusal.hpp"

namespace wavedice::detail {

// With as many digits as tell the value from its neighbours, in a float if it is one.
inline std::string describe(const char* name, double value) {
    char digits[32];
    const auto as_float = [](double x) { return static_cast<float>(not_speculated(x)); };
    const bool is_float =
        is_finite(value) && absolute(value) < 2e38 && double{as_float(value)} == value;
    for (int precision = 6; precision <= 17; ++precision) {
        std::snprintf(digits, sizeof(digits), "%.*g", precision, value);
        const double read = std::strtod(digits, nullptr);
        if (is_float ? double{as_float(read)} == value : read == value) break;
    }
    return std::string(name) + " is " + digits;
}

template <class RuleT, class ValueT>
void check_parameter(const char* name, ValueT value, double largest) {
    const auto number = static_cast<double>(value);
    if (is_finite(number) && absolute(number) > largest)
        refuse_fill(describe(name, number) + ", but " +
                    describe("the most for this type", largest));
    if (!RuleT::holds(value)) refuse_fill(describe(name, number) + ", but must be " + RuleT::text);
}

// Applies each entry of a distribution's parameter_rules(), and refuses the first that fails.
class rule_checker {
public:
    template <class... EntriesT>
    void check([[maybe_unused]] const list<EntriesT...>& rules) {
        if constexpr (sizeof...(EntriesT) > 0) {
            check(rules.first);
            check(rules.rest);
        }
    }

private:
    static constexpr double no_limit = real_traits<double>::largest;

    template <class RuleT, class ValueT>
    void check(parameter_rule<RuleT, ValueT> p, double largest = no_limit) {
        if constexpr (std::is_pointer_v<ValueT>) {
            if (!p.holds()) refuse_fill(std::string("the pointer to ") + p.name + " is null");
        } else {
            check_parameter<RuleT>(p.name, p.value, largest);
            values_so_far_ += (values_so_far_.empty() ? "" : " and ") +
                              describe(p.name, static_cast<double>(p.value));
        }
    }
    template <class RuleT, class ValueT, int kCount>
    void check(parameter_rule<must_be::each<RuleT>, array<ValueT, kCount>> p,
               double largest = no_limit) {
        for (const ValueT& value : p.value) check(parameter<RuleT>(p.name, value), largest);
        if (kCount > 2) values_so_far_.clear();  // which would bury the message
    }
    static void check(representable p, double /*largest*/ = no_limit) {
        if (!p.fits)
            refuse_fill(std::string(p.name) + " is not a whole number in its type's range" +
                        p.other_cause);
    }
    void check(jointly rule) const {
        if (!rule.is_met)
            refuse_fill((values_so_far_.empty() ? "" : values_so_far_ + ", but ") + rule.text);
    }
    template <class EntryT>
    void check(implied_rule<EntryT> rule) {
        check(rule.entry, rule.largest);
    }

    std::string values_so_far_;
};

template <class DistributionT>
[[noreturn]] void refuse_invalid([[maybe_unused]] const DistributionT& distribution) {
    if constexpr (distribution_traits<DistributionT>::has_rules)
        rule_checker().check(distribution.parameter_rules());
    refuse_fill("the distribution is not valid");
}

template <class MemoryT, class DistributionT>
void check_source([[maybe_unused]] const DistributionT& distribution, uint64_t /*elements*/) {
    using traits = distribution_traits<DistributionT>;
    static_assert(is_one_of<typename traits::memory_type, void, MemoryT>,
                  "this table is in the wrong memory: a GPU fill needs a device_discrete_table's "
                  "distribution, and a CPU fill a discrete_table's");
    if constexpr (traits::has_valid) {
        if (!distribution.valid()) refuse_invalid(distribution);
    }
}

}  // namespace wavedice::detail
