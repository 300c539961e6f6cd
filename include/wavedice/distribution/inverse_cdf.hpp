#pragma once

#include "../detail/math/elementary.hpp"
#include "../detail/math/float_format.hpp"
#include "fixed_cost.hpp"

namespace wavedice::detail {

// The base of a distribution that applies its inverse CDF to one word, or to two for a double. Such
// a distribution never diverges in a warp, and works on Sobol engines. DistributionT supplies
// quantile(tails<RealT>).
template <class DistributionT, class RealT>
class inverse_cdf_distribution
    : public fixed_cost_distribution<DistributionT, RealT, words_in_one<RealT>> {
    static_assert(is_one_of<RealT, float, double>, "this distribution needs float or double");

public:
    using simd_type = RealT;
    static constexpr bool has_simd_inverse = true;

    template <class WordT>
    WAVEDICE_FN array<like<RealT, WordT>, 1> transform(
        array<WordT, words_in_one<RealT>> words) const {
        return {{invert(word_at<RealT>(words))}};
    }

    template <class PointT>
    WAVEDICE_FN like<RealT, PointT> invert(PointT point) const {
        if (!this->valid()) return not_a_number<RealT>();
        return saturated(this->self().quantile(tails<like<RealT, PointT>>::of(point)));
    }
};

// The same for a + b z, where DistributionT::standard_quantile gives z.
template <class DistributionT, class RealT>
class location_scale_distribution : public inverse_cdf_distribution<DistributionT, RealT> {
public:
    WAVEDICE_CONSTEXPR_FN location_scale_distribution() : location_scale_distribution(0) {}
    WAVEDICE_CONSTEXPR_FN explicit location_scale_distribution(RealT a, real_argument<RealT> b = 1)
        : a_(unfused(a)), b_(snapped_to_zero(b)) {}

    WAVEDICE_CONSTEXPR_FN RealT a() const { return a_; }
    WAVEDICE_CONSTEXPR_FN RealT b() const { return b_; }
    WAVEDICE_FN RealT(min)() const { return least_of<RealT>(); }
    WAVEDICE_FN RealT(max)() const { return greatest_of<RealT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        return list_of(parameter<must_be::finite>("a", a_),
                       parameter<must_be::finite_not_negative>("b", b_));
    }

    template <class RealsT>
    WAVEDICE_FN RealsT quantile(tails<RealsT> p) const {
        return quiet_fma(DistributionT::standard_quantile(p), b_, a_);
    }

private:
    RealT a_;
    RealT b_;
};

}  // namespace wavedice::detail
