#pragma once

#include "fixed_cost.hpp"

namespace wavedice::detail {

template <class RealT, int kCount>
WAVEDICE_FN array<RealT, kCount> scaled(array<RealT, kCount> direction, RealT length) {
    return collect<kCount>([&](int i) { return unfused_product(length, direction[i]); });
}

// The base of a law with no parameters that maps kIn uniform variables to a vector of kOut reals.
// DistributionT supplies invert(array<PointT, kIn>).
template <class DistributionT, class RealT, int kIn, int kOut>
struct vector_distribution
    : fixed_cost_distribution<DistributionT, array<RealT, kOut>, kIn * words_in_one<RealT>> {
    static_assert(is_one_of<RealT, float, double>, "this distribution needs float or double");
    static constexpr int dimensions_in = kIn;

    WAVEDICE_FN constexpr list<> parameter_rules() const { return {}; }

    WAVEDICE_FN array<array<RealT, kOut>, 1> transform(
        array<uint32_t, kIn * words_in_one<RealT>> words) const {
        return {{this->self().invert(
            collect<kIn>([&](int i) { return word_at<RealT>(words, i * words_in_one<RealT>); }))}};
    }
};

}  // namespace wavedice::detail
