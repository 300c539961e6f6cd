// Multinomial counts, as a chain of conditional binomials.
#pragma once

#include "../detail/overlap.hpp"
#include "binomial.hpp"
#include "detail/scales.hpp"

namespace wavedice {

namespace detail {

// Takes out of `trials` those that fall in one category, where `rest` is the weight of the later
// ones. It draws the rarer outcome, since a probability near 1 would round away a tiny rest.
template <class EngineT>
WAVEDICE_FN uint64_t take_trials(EngineT& engine, uint64_t& trials, double weight, double rest) {
    uint64_t rarer = 0;
    if (trials != 0 && weight > 0 && rest > 0)
        rarer =
            binomial_sampler(trials, at_most(weight, rest) / not_speculated(weight + rest))(engine);
    const uint64_t taken = weight <= rest ? rarer : trials - rarer;
    trials -= taken;
    return taken;
}

// Checks weights one at a time, and scales them so that their sum cannot overflow.
class weight_survey {
public:
    static constexpr const char* rule =
        "no weight may be negative or not finite, and one must be positive";

    // No rounding error explains a negative integer.
    template <class WeightT>
    WAVEDICE_CONSTEXPR_FN void add(double x) {
        are_usable_ = are_usable_ && is_finite(x) && !(is_integer<WeightT> && x < 0);
        if (!are_usable_) return;
        least_ = at_most(least_, x);
        top_ = at_least(top_, x);
        positive_sum_ = add_weight(positive_sum_, x);
    }
    WAVEDICE_CONSTEXPR_FN bool allows(bool has_trials) const {
        return are_usable_ && is_weight(least_, positive_sum_) && (top_ > 0 || !has_trials);
    }
    WAVEDICE_FN double scaled(double x) const {
        return at_least(weight_scale::weight(x, top_), 0.0);
    }

private:
    double least_ = 0;
    double top_ = 0;
    double positive_sum_ = 0;
    bool are_usable_ = true;
};

}  // namespace detail

/// How many of `trials` fall in each of kCount categories, in proportion to their weights. Valid if
/// IntT holds trials, trials >= 0, and the weights are finite and not negative. They may all be 0
/// only if there are no trials.
template <class IntT, int kCount>
class multinomial_distribution
    : public detail::rejecting_distribution<multinomial_distribution<IntT, kCount>,
                                            array<IntT, kCount>> {
    static_assert(detail::is_integer<IntT>, "multinomial_distribution needs an integer type");

public:
    template <class WeightT = double>
    WAVEDICE_CONSTEXPR_FN multinomial_distribution(integer_argument<IntT> trials,
                                                   array<WeightT, kCount> weights)
        : multinomial_distribution(trials, weights.data()) {}

    /// Copies kCount weights.
    template <class WeightT>
    WAVEDICE_CONSTEXPR_FN multinomial_distribution(integer_argument<IntT> trials,
                                                   const WeightT* weights)
        : trials_(trials) {
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) {
            weights_[i] = static_cast<double>(weights[i]);
            survey_.add<WeightT>(weights_[i]);
        }
    }

    WAVEDICE_CONSTEXPR_FN IntT trials() const { return trials_.value; }
    WAVEDICE_CONSTEXPR_FN array<double, kCount> weights() const { return weights_; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(representable{"trials", trials_.fits},
                       parameter<must_be::a_count>("trials", trials()),
                       implied(parameter<must_be::each<must_be::finite>>("weights", weights_)),
                       jointly{weight_survey::rule, survey_.allows(trials() != 0)});
    }

    template <class EngineT>
    WAVEDICE_FN array<IntT, kCount> sample(EngineT& engine) const {
        auto scaled = detail::collect<kCount>([&](int i) { return survey_.scaled(weights_[i]); });
        auto left = static_cast<uint64_t>(trials());
        return detail::collect<kCount, true>([&](int /*i*/) {
            const double weight = detail::pop_front(scaled);
            scaled[kCount - 1] = 0;
            double rest = 0;
            WAVEDICE_UNROLL
            for (int later = kCount - 2; later >= 0; --later) rest += scaled[later];
            return static_cast<IntT>(detail::take_trials(engine, left, weight, rest));
        });
    }

private:
    integer_argument<IntT> trials_;
    array<double, kCount> weights_{};
    detail::weight_survey survey_;
};

/// The same for a length that is known only at run time. It writes counts[0] to counts[length - 1],
/// and returns whether the parameters are valid. If not, each count is IntT's maximum.
/// `counts` may be the array of the weights, if both types have one size. If it overlaps them in
/// any other way, the function writes nothing and returns false.
template <class EngineT, class WeightT, class IntT>
WAVEDICE_FN bool multinomial(EngineT&& engine, detail::same<integer_argument<IntT>> trials,
                             const WeightT* weights, integer_argument<uint32_t> length,
                             IntT* counts) {
    using namespace detail;
    static_assert(is_integer<IntT>, "the counts need an integer type");
    static_assert(!engine_traits<remove_reference<EngineT>>::is_quasi_random,
                  "a multinomial has no inverse CDF, so it cannot use a quasi-random engine");
    const uint32_t n = length.fits ? length.value : 0;
    const auto entry = [&](uint32_t i) { return static_cast<double>(widen(weights[i])); };
    const bool is_in_place = sizeof(IntT) == sizeof(WeightT) &&
                             static_cast<const void*>(counts) == static_cast<const void*>(weights);
    const bool overlaps = !is_in_place && arrays_overlap(counts, n, weights, n);
    if constexpr (checks_draws_from<remove_reference<EngineT>>)
        WAVEDICE_CHECK(!overlaps, "a multinomial draw whose counts overlap its weights");
    if (overlaps) return false;

    weight_survey survey;
    for (uint32_t i = 0; i < n; ++i) survey.add<WeightT>(entry(i));
    const bool is_valid = length.fits && trials.fits && must_be::a_count::holds(trials.value) &&
                          survey.allows(trials.value != 0);
    if constexpr (checks_draws_from<remove_reference<EngineT>>) {
        if (!is_valid) {
            print_broken_rule(list_of(representable{"trials", trials.fits},
                                      representable{"length", length.fits},
                                      parameter<must_be::a_count>("trials", trials.value),
                                      jointly{weight_survey::rule, false}));
            WAVEDICE_STOP("a multinomial draw with invalid parameters");
        }
    }

    auto left = static_cast<uint64_t>(trials.value);
    double rest = 0;
    double last_sum = 0;
    WAVEDICE_NO_UNROLL
    for (uint32_t i = 0; i < n; ++i) {
        if (!is_valid || left == 0) {
            counts[i] = is_valid ? IntT{0} : IntT{integer_max<IntT>};
            continue;
        }
        const double weight = survey.scaled(entry(i));
        rest -= weight;
        // Once subtraction has cancelled four bits, the rest is summed afresh.
        if (rest <= last_sum / 16) {
            rest = 0;
            WAVEDICE_NO_UNROLL
            for (uint32_t later = n - 1; later > i; --later) rest += survey.scaled(entry(later));
            last_sum = rest;
        }
        counts[i] = static_cast<IntT>(take_trials(engine, left, weight, rest));
    }
    return is_valid;
}

}  // namespace wavedice
