// A distribution states its parameters and what they must satisfy once, in parameter_rules(). From
// that list come valid(), operator== and the message with which a fill refuses a parameter.
#pragma once

#include "../../detail/array.hpp"
#include "../../detail/list.hpp"
#include "../../detail/math/limits.hpp"
#include "../../detail/registers.hpp"

namespace wavedice::detail {

// What one parameter must be, whatever the others are. An end counts to within rounding_tolerance.
namespace must_be {

#define WAVEDICE_RULE(name, words, condition)                                \
    struct name {                                                            \
        static constexpr const char* text = words;                           \
        template <class ValueT>                                              \
        WAVEDICE_CONSTEXPR_FN static bool holds([[maybe_unused]] ValueT x) { \
            return condition;                                                \
        }                                                                    \
    }
WAVEDICE_RULE(anything, "anything", true);
WAVEDICE_RULE(a_number, "a number", !is_nan(x));
WAVEDICE_RULE(finite, "finite", is_finite(x));
WAVEDICE_RULE(not_negative, "0 or more", counts_as_not_negative(x));
WAVEDICE_RULE(finite_not_negative, "finite and not negative", counts_as_finite_and_not_negative(x));
WAVEDICE_RULE(a_probability, "from 0 to 1", counts_as_probability(x));
WAVEDICE_RULE(a_positive_shape, "at least 2^-100", !is_nan(x) && x >= least_shape);
WAVEDICE_RULE(a_count, "0 or more", x > 0 || x == 0);
WAVEDICE_RULE(not_null, "a pointer that is not null", x != nullptr);
#undef WAVEDICE_RULE

// The upper end of an interval, whose lower end is the parameter before it.
struct an_upper_end : a_number {};

template <class RuleT>
struct each {
    template <class ValueT, int kCount>
    WAVEDICE_CONSTEXPR_FN static bool holds(const array<ValueT, kCount>& values) {
        bool all = true;
        repeat<kCount, (kCount > 32)>(
            [&](int i) WAVEDICE_INLINE_LAMBDA { all &= RuleT::holds(values[i]); });
        return all;
    }
};

}  // namespace must_be

// The list has one of these for each argument of the constructor, in order.
template <class RuleT, class ValueT>
struct parameter_rule {
    const char* name;
    ValueT value;

    WAVEDICE_CONSTEXPR_FN bool holds() const { return RuleT::holds(value); }
};
template <class RuleT, class ValueT>
WAVEDICE_FN constexpr parameter_rule<RuleT, ValueT> parameter(const char* name, ValueT value) {
    return {name, value};
}

// Whether an integer parameter's type could hold the argument.
struct representable {
    const char* name;
    bool fits;
    const char* other_cause = "";

    WAVEDICE_FN constexpr bool holds() const { return fits; }
};

// A rule about several parameters together.
struct jointly {
    const char* text;
    bool is_met;

    WAVEDICE_FN constexpr bool holds() const { return is_met; }
};

// A rule that follows from a `jointly` in the same list, so that valid() need not spend
// instructions on it. A fill still applies it, to name the parameter that is wrong.
template <class EntryT>
struct implied_rule {
    EntryT entry;
    double largest;  // the largest finite magnitude that can be valid

    WAVEDICE_FN constexpr bool holds() const { return true; }
};
template <class EntryT>
WAVEDICE_FN constexpr implied_rule<EntryT> implied(EntryT entry,
                                                   double largest = real_traits<double>::largest) {
    return {entry, largest};
}

template <class... EntriesT>
WAVEDICE_CONSTEXPR_FN bool all_hold([[maybe_unused]] const list<EntriesT...>& rules) {
    if constexpr (sizeof...(EntriesT) == 0) {
        return true;
    } else {
        return rules.first.holds() && all_hold(rules.rest);
    }
}

template <class RuleT, class ValueT>
WAVEDICE_FN bool same_parameters(parameter_rule<RuleT, ValueT> a, parameter_rule<RuleT, ValueT> b) {
    return a.value == b.value;
}
WAVEDICE_FN bool same_parameters(representable a, representable b) { return a.fits == b.fits; }
WAVEDICE_FN bool same_parameters(jointly /*a*/, jointly /*b*/) { return true; }
template <class EntryT>
WAVEDICE_FN bool same_parameters(implied_rule<EntryT> a, implied_rule<EntryT> b) {
    return same_parameters(a.entry, b.entry);
}
template <class... EntriesT>
WAVEDICE_FN bool same_parameters([[maybe_unused]] const list<EntriesT...>& a,
                                 [[maybe_unused]] const list<EntriesT...>& b) {
    if constexpr (sizeof...(EntriesT) == 0) {
        return true;
    } else {
        return same_parameters(a.first, b.first) && same_parameters(a.rest, b.rest);
    }
}

}  // namespace wavedice::detail
