// G. Marsaglia and W. Tsang, "A simple method for generating gamma variables" (2000), arranged so
// that a wave seldom diverges.
//
// Each round of the loop makes two proposals, from Box-Muller's two normals, so under 0.3% of draws
// need a second round. A shape below 1 takes the same path, except that it skips the squeeze tests.
#pragma once

#include "../../detail/math/elementary.hpp"
#include "gaussian.hpp"
#include "rejection_loop.hpp"

namespace wavedice::detail {

// body 2^exponent, kept in two parts since a small shape's values lie far below the least float.
template <class RealT>
struct gamma_value {
    RealT body;
    RealT exponent;
};

// The shape for n degrees of freedom. An invalid negative n is kept, so that halving cannot bring
// it within the tolerance.
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT halved_degrees(RealT n) {
    return counts_as_not_negative(n) ? n / 2 : n;
}
template <class RealT>
WAVEDICE_CONSTEXPR_FN RealT doubled_shape(RealT shape) {
    return shape * (counts_as_not_negative(shape) ? 2 : 1);
}

template <class RealT, class MathT>
class gamma_sampler {
    static_assert(is_one_of<RealT, float, double>, "this distribution needs float or double");

public:
    WAVEDICE_CONSTEXPR_FN explicit gamma_sampler(RealT shape)
        : shape_(snapped_to_zero(unfused(shape))),
          d_(shape_ + (shape_ < 1 ? RealT(2) / 3 : RealT(-1) / 3)),
          c_(MathT::divide(RealT(1) / 3, MathT::sqrt(d_))),
          boost_(shape_ < 1 ? MathT::divide(-log2_e<RealT>, not_speculated(divisor())) : 0) {}

    WAVEDICE_CONSTEXPR_FN RealT shape() const { return shape_; }

    // Whether the law has collapsed to 0. The sampler still takes its words, and the caller
    // replaces its value.
    WAVEDICE_CONSTEXPR_FN bool is_zero() const { return shape_ < least_shape; }
    WAVEDICE_CONSTEXPR_FN RealT divisor() const { return at_least(shape_, RealT{least_shape}); }

    // Whether a value's exponent can differ from 0.
    WAVEDICE_CONSTEXPR_FN bool has_exponent() const { return shape_ < 1; }

    // A proposal x is accepted if the exponential value -ln(u) is at least acceptance_bound(x). As
    // the exponential law is memoryless, the excess over the bound is a fresh exponential value E.
    // A shape a < 1 uses it in Gamma(a) = Gamma(a + 1) exp(-E / a), and so needs no more words.
    template <class EngineT>
    WAVEDICE_FN auto operator()(EngineT& engine) const {
        constexpr int width = words_in_one<RealT>;
        using reals = like<RealT, word_of<EngineT>>;
        reals x = 0;
        reals excess = -1;
        using words_type = array<word_of<EngineT>, 4 * width>;
        repeat_until_accepted<4 * width>(engine, [&](words_type words) WAVEDICE_INLINE_LAMBDA {
            const auto normals = gaussian<RealT, MathT>{0, 1}.template box_muller<true>(
                unit_midpoint<reals>(word_at<RealT>(words)), word_at<RealT>(words, width));
            x = normals[0];
            excess = excess_of(x, word_at<RealT>(words, 2 * width));
            const auto is_rejected = !(excess >= 0);
            if (!any_of(is_rejected)) return true;
            x = select(is_rejected, normals[1], x);
            excess = select(is_rejected, excess_of(x, word_at<RealT>(words, 3 * width)), excess);
            return !should_retry(engine, !(excess >= 0));
        });
        return gamma_value<reals>{body(unfused_product(x, c_)),
                                  unfused_product(at_least(excess, RealT(0)), boost_)};
    }

    // -3 d (ln(1 + t) - t + t^2 / 2 - t^3 / 3) with t = c x. For a small t the terms cancel, and it
    // is (x t)^2 / 3 times the series 1/4 - t / 5 + t^2 / 6 - ...
    template <class RealsT>
    WAVEDICE_FN RealsT acceptance_bound(RealsT x) const {
        constexpr bool wide = sizeof(RealT) == 8;
        const RealsT t = unfused_product(x, c_);
        RealsT series = 0;
        WAVEDICE_UNROLL
        for (int k = wide ? 15 : 11; k >= 4; --k)
            series = fma(series, -t, 1 / static_cast<RealT>(3 * k));
        RealsT bound = unfused_product(x * t * (x * t), series);
        const auto large = !(absolute(t) < (wide ? RealT(0.0625) : RealT(0.25)));
        if (any_of(large)) {
            const RealsT cubic =
                unfused_product(t, fma(t, fma(t, RealT(1) / 3, RealT(-0.5)), RealT(1)));
            const RealsT root = at_least(1 + t, least_normal<RealT>());
            const RealsT direct = unfused_product(fma(MathT::log2(root), -ln_2<RealT>, cubic),
                                                  3 * not_speculated(d_));
            bound = select(large, select(t > -1, direct, real_traits<RealT>::largest), bound);
        }
        return bound;
    }

    // acceptance_bound(x) is at most (x t)^2 / (12 min(1, 1 + t)), and -ln(u) is at least 1 - u.
    // The factor is 0.4% above 1/12, ten times the rounding error of the bound. So this accepts
    // only what the full test does, and nearly all of that. For a shape below 1, -boost_ is above
    // 1, and it accepts nothing.
    template <class RealsT>
    WAVEDICE_FN auto is_within_squeeze(RealsT x, RealsT one_minus_u) const {
        const RealsT t = x * c_;
        return one_minus_u * at_most(1 + t, RealT(1)) > RealT(0.0837) * (x * t) * (x * t) - boost_;
    }

private:
    template <class RealsT>
    WAVEDICE_FN RealsT excess_of(RealsT x, word_for<RealsT> word) const {
        const auto u = tails<RealsT>::of(word);
        if (!any_of(!is_within_squeeze(x, u.upper))) return 0;
        // The squeeze of the paper.
        const auto fails_squeeze = !(u.upper > RealT(0.0331) * (x * x) * (x * x) && shape_ >= 1);
        return any_of(fails_squeeze)
                   ? select(fails_squeeze, minus_ln<MathT>(u) - acceptance_bound(x), 0)
                   : RealsT(0);
    }

    // d (1 + t)^3. Rounding 1 + t would cost a large shape its last digits.
    template <class RealsT>
    WAVEDICE_FN RealsT body(RealsT t) const {
        const RealsT root = at_least(1 + t, RealT(0x1p-30));
        return select(t > RealT(-0.25), fma(d_ * t, fma(t, 3 + t, RealT(3)), d_),
                      unfused_product(d_ * root, root * root));
    }

    RealT shape_;
    RealT d_;
    RealT c_;
    RealT boost_;
};

}  // namespace wavedice::detail
