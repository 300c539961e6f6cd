#pragma once

#include "detail/binomial_sampler.hpp"
#include "detail/rejecting.hpp"
#include "integer_argument.hpp"

namespace wavedice {

/// The successes in t trials, exact for any t of 64 bits. Valid if IntT holds t, t >= 0, and p is
/// in [0, 1].
template <class IntT = uint64_t>
class binomial_distribution
    : public detail::rejecting_distribution<binomial_distribution<IntT>, IntT> {
    static_assert(detail::is_integer<IntT>, "binomial_distribution needs an integer type");

public:
    using simd_type = double;
    static constexpr int proposal_words = 4;

    WAVEDICE_CONSTEXPR_FN binomial_distribution() : binomial_distribution(1) {}
    WAVEDICE_CONSTEXPR_FN explicit binomial_distribution(integer_argument<IntT> t,
                                                         detail::double_argument p = 0.5)
        : t_(t.value),
          t_fits_(t.fits),
          p_(detail::unfused(detail::snapped_probability(p))),
          rarer_(this->valid() ? trials() : 0, this->valid() ? detail::at_most(p_, 1 - p_) : 0) {}

    WAVEDICE_CONSTEXPR_FN IntT t() const { return t_; }
    WAVEDICE_CONSTEXPR_FN double p() const { return p_; }
    WAVEDICE_FN IntT(min)() const { return 0; }
    WAVEDICE_FN IntT(max)() const { return t_; }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(representable{"t", t_fits_}, parameter<must_be::a_count>("t", t_),
                       parameter<must_be::a_probability>("p", p_));
    }

    template <class EngineT>
    WAVEDICE_FN auto sample(EngineT& engine) const {
        if constexpr (detail::is_lanes<detail::word_of<EngineT>>) {
            const auto count = rarer_.sample_in_simd(engine);
            return p_ > 0.5 ? detail::low(trials()) - count : count;
        } else {
            return count_successes(rarer_(engine));
        }
    }

    WAVEDICE_FN bool uses_proposals() const { return rarer_.uses_proposals(); }
    WAVEDICE_FN detail::tentative<IntT> try_proposal(array<uint32_t, proposal_words> words) const {
        const auto count = rarer_.try_proposal(words);
        return {count_successes(count.value), count.is_final};
    }

private:
    WAVEDICE_FN IntT count_successes(uint64_t rarer_count) const {
        return static_cast<IntT>(p_ > 0.5 ? trials() - rarer_count : rarer_count);
    }
    WAVEDICE_CONSTEXPR_FN uint64_t trials() const { return static_cast<uint64_t>(t_); }

    IntT t_;
    bool t_fits_;
    double p_;
    detail::binomial_sampler rarer_;  // counts successes, or failures if those are rarer
};

template <class IntT, class... RestT, class = detail::enable_if<detail::is_integer<IntT>>>
binomial_distribution(IntT, RestT...) -> binomial_distribution<IntT>;

}  // namespace wavedice
