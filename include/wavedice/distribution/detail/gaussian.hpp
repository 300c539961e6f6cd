#pragma once

#include "../../detail/math/limits.hpp"
#include "../../detail/word_source.hpp"
#include "normal_quantile.hpp"
#include "rational_box_muller.hpp"

namespace wavedice::detail {

// No standard normal from 64 bits is larger: Box-Muller reaches sqrt(130 ln 2) = 9.49.
inline constexpr int gaussian_reach = 10;

// mean + stddev z for a standard normal z. A NaN mean gives NaN.
template <class RealT, class MathT>
struct gaussian {
    static constexpr int words_in = 2 * words_in_one<RealT>;

    RealT mean;
    RealT stddev;

    // G. Box and M. Muller (1958): sqrt(-2 ln u) times the sine, then the cosine, of a random
    // angle. The absolute value is free, and absorbs a hardware log that is positive just below 1.
    template <class WordT>
    WAVEDICE_FN auto box_muller(array<WordT, words_in> words) const {
        return box_muller(unit_midpoint<like<RealT, WordT>>(word_at<RealT>(words)),
                          word_at<RealT>(words, words_in / 2));
    }
    template <bool kAllowsZero = false, class RealsT>
    WAVEDICE_FN array<RealsT, 2> box_muller(RealsT u, word_for<RealsT> turn) const {
        if constexpr (is_same<RealsT, double> && !MathT::is_exact) {
            const auto [scale, sine, cosine] = compute_rational_box_muller<MathT>(u, turn);
            return {{fma(scale * stddev, sine, mean), fma(scale * stddev, cosine, mean)}};
        } else {
            const RealsT size = radius<kAllowsZero>(u);
            const auto direction = MathT::sincos(turn);
            return {{fma(size, direction.sine, mean), fma(size, direction.cosine, mean)}};
        }
    }
    // u can round to 1, and a vector of zeros cannot be normalised. So the square of the radius has
    // an addend, 2^-48 for a float, that is below half a unit in the last place of any other
    // square.
    template <bool kAllowsZero = false, class RealsT>
    WAVEDICE_FN RealsT radius(RealsT u) const {
        constexpr auto root_of_2_ln_2 = static_cast<RealT>(1.177410022515474691012);
        RealsT size = absolute(MathT::log2(u));
        if constexpr (!kAllowsZero && sizeof(RealT) == 4 && !MathT::is_exact) {
            return MathT::sqrt(fma(size, 1.38629436f, 0x1p-48f)) * stddev;  // free if stddev is 1
        } else {
            if constexpr (!kAllowsZero)
                size = size + RealT(sizeof(RealT) == 4 ? 0x1.715476p-49 : 0x1p-108);
            return MathT::sqrt(size) * (stddev * root_of_2_ln_2);
        }
    }

    template <class PointT>
    WAVEDICE_FN auto quantile(PointT point) const {
        return normal_at_point<like<RealT, PointT>, MathT>(point, mean, stddev);
    }

    // Under fast math, nvcc would not fold absolute() of a constant.
    WAVEDICE_CONSTEXPR_FN RealT get_absolute_mean() const { return mean < 0 ? -mean : mean; }

    // The products are exact, so contraction changes nothing. nvcc would not fold an explicit fma
    // of constants.
    WAVEDICE_CONSTEXPR_FN RealT reach() const {
        return get_absolute_mean() + 8 * stddev + (gaussian_reach - 8) * stddev;
    }

    // Whether the parameters make sense, and no value can overflow RealT.
    WAVEDICE_CONSTEXPR_FN bool valid() const { return is_finite(reach()) && stddev >= 0; }

    // An invalid law gets a NaN mean, so that its values are NaN with no branch for each.
    WAVEDICE_FN gaussian poisoned_if_invalid() const {
        return {valid() ? MathT::addend(mean) : not_a_number<RealT>(), stddev};
    }
};

}  // namespace wavedice::detail
