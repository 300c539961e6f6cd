// Host code: the number that identifies a distribution's type in a saved state. Never change one.
#pragma once

#include "../distribution/ball.hpp"
#include "../distribution/bernoulli.hpp"
#include "../distribution/bernoulli16.hpp"
#include "../distribution/bernoulli_mask.hpp"
#include "../distribution/beta.hpp"
#include "../distribution/binomial.hpp"
#include "../distribution/bits.hpp"
#include "../distribution/categorical.hpp"
#include "../distribution/cauchy.hpp"
#include "../distribution/chi_squared.hpp"
#include "../distribution/complex.hpp"
#include "../distribution/direction.hpp"
#include "../distribution/dirichlet.hpp"
#include "../distribution/discrete.hpp"
#include "../distribution/exponential.hpp"
#include "../distribution/extreme_value.hpp"
#include "../distribution/fisher_f.hpp"
#include "../distribution/gamma.hpp"
#include "../distribution/geometric.hpp"
#include "../distribution/hypergeometric.hpp"
#include "../distribution/inverse_transform.hpp"
#include "../distribution/laplace.hpp"
#include "../distribution/log_gamma.hpp"
#include "../distribution/logistic.hpp"
#include "../distribution/lognormal.hpp"
#include "../distribution/multinomial.hpp"
#include "../distribution/multivariate_normal.hpp"
#include "../distribution/negative_binomial.hpp"
#include "../distribution/noncentral_chi_squared.hpp"
#include "../distribution/normal.hpp"
#include "../distribution/piecewise.hpp"
#include "../distribution/poisson.hpp"
#include "../distribution/stochastic_rounding.hpp"
#include "../distribution/student_t.hpp"
#include "../distribution/truncated_normal.hpp"
#include "../distribution/uniform_int.hpp"
#include "../distribution/uniform_real.hpp"
#include "../distribution/weibull.hpp"

namespace wavedice::detail {

template <class ValueT, class... ChoicesT>
constexpr uint32_t find_type() {
    uint32_t position = 0;
    const bool is_found = ((++position, is_same<ValueT, ChoicesT>) || ...);
    return is_found ? position : 0;
}

// One byte for a template argument. Types that give the same values have the same code.
template <class ArgumentT>
constexpr uint32_t get_type_code() {
    if constexpr (is_integer<ArgumentT>) {
        return (static_cast<ArgumentT>(-1) > 0 ? 0x10 : 0x20) + sizeof(ArgumentT);
    } else if constexpr (is_narrow_float<ArgumentT>) {
        return 0x30 + find_type<format<ArgumentT>, binary16, brain16, e4m3, e5m2, e4m3_fnuz,
                                e5m2_fnuz, e8m0, e5m3>();
    } else {
        return find_type<ArgumentT, float, double, hardware, portable, closed_open, open_closed,
                         open_open, closed_closed>();
    }
}

template <class FirstT = void, class SecondT = void>
constexpr uint32_t make_kind(uint32_t family) {
    return 0x20000000 | family << 16 | get_type_code<FirstT>() << 8 | get_type_code<SecondT>();
}

// A user's own distribution, or test data.
template <class DistributionT>
inline constexpr uint32_t distribution_kind = make_kind<typename DistributionT::result_type>(0);

// NOLINTBEGIN(bugprone-macro-parentheses): name is a template
#define WAVEDICE_KIND(family, name)                                    \
    template <class... ArgumentsT>                                     \
    inline constexpr uint32_t distribution_kind<name<ArgumentsT...>> = \
        make_kind<ArgumentsT...>(family)
// NOLINTEND(bugprone-macro-parentheses)
WAVEDICE_KIND(1, bits_distribution);
WAVEDICE_KIND(2, uniform_int_distribution);
WAVEDICE_KIND(3, uniform_real_distribution);
WAVEDICE_KIND(4, normal_distribution);
WAVEDICE_KIND(5, lognormal_distribution);
WAVEDICE_KIND(6, exponential_distribution);
WAVEDICE_KIND(7, bernoulli_distribution);
WAVEDICE_KIND(8, bernoulli_mask_distribution);
WAVEDICE_KIND(9, poisson_distribution);
WAVEDICE_KIND(10, binomial_distribution);
WAVEDICE_KIND(11, geometric_distribution);
WAVEDICE_KIND(12, negative_binomial_distribution);
WAVEDICE_KIND(13, hypergeometric_distribution);
WAVEDICE_KIND(14, gamma_distribution);
WAVEDICE_KIND(15, log_gamma_distribution);
WAVEDICE_KIND(16, beta_distribution);
WAVEDICE_KIND(17, chi_squared_distribution);
WAVEDICE_KIND(18, noncentral_chi_squared_distribution);
WAVEDICE_KIND(19, student_t_distribution);
WAVEDICE_KIND(20, fisher_f_distribution);
WAVEDICE_KIND(21, cauchy_distribution);
WAVEDICE_KIND(22, laplace_distribution);
WAVEDICE_KIND(23, logistic_distribution);
WAVEDICE_KIND(24, extreme_value_distribution);
WAVEDICE_KIND(25, weibull_distribution);
WAVEDICE_KIND(26, truncated_normal_distribution);
WAVEDICE_KIND(27, circle_distribution);
WAVEDICE_KIND(28, sphere_distribution);
WAVEDICE_KIND(29, cosine_hemisphere_distribution);
WAVEDICE_KIND(30, disk_distribution);
WAVEDICE_KIND(31, ball_distribution);
WAVEDICE_KIND(32, categorical_distribution);
WAVEDICE_KIND(33, logit_categorical_distribution);
WAVEDICE_KIND(34, discrete_distribution);
WAVEDICE_KIND(35, piecewise_distribution);
WAVEDICE_KIND(36, stochastic_rounding);
#undef WAVEDICE_KIND

// The length of a vector shows in the number of fields.
template <>
inline constexpr uint32_t distribution_kind<bernoulli16_distribution> = make_kind(37);
template <class ValueT, int kCount, class MathT>
inline constexpr uint32_t distribution_kind<dirichlet_distribution<ValueT, kCount, MathT>> =
    make_kind<ValueT, MathT>(38);
template <class IntT, int kCount>
inline constexpr uint32_t distribution_kind<multinomial_distribution<IntT, kCount>> =
    make_kind<IntT>(39);
template <class ValueT, int kCount, class MathT>
inline constexpr uint32_t
    distribution_kind<multivariate_normal_distribution<ValueT, kCount, MathT>> =
        make_kind<ValueT, MathT>(40);
template <class PartT>
inline constexpr uint32_t distribution_kind<complex_distribution<PartT>> =
    0x10000000 | distribution_kind<PartT>;
template <class BaseT, bool kIsAntithetic>
inline constexpr uint32_t distribution_kind<inverse_transform_distribution<BaseT, kIsAntithetic>> =
    (kIsAntithetic ? 0x0c000000 : 0x08000000) | distribution_kind<BaseT>;

}  // namespace wavedice::detail
