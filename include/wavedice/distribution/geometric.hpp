#pragma once

#include "../detail/math/elementary.hpp"
#include "fixed_cost.hpp"

namespace wavedice {

/// The failures before the first success: floor(ln(1 - u) / ln(1 - p)), from 64 random bits. Counts
/// saturate at IntT's maximum. Valid if p is in [0, 1].
template <class IntT = uint64_t>
class geometric_distribution
    : public fixed_cost_distribution<geometric_distribution<IntT>, IntT, 2> {
    static_assert(detail::is_integer<IntT>, "geometric_distribution needs an integer type");

public:
    using simd_type = double;
    static constexpr bool has_fast_path = true;

    WAVEDICE_CONSTEXPR_FN geometric_distribution() : geometric_distribution(0.5) {}
    WAVEDICE_CONSTEXPR_FN explicit geometric_distribution(detail::double_argument p)
        : p_(detail::unfused(detail::snapped_probability(p))),
          // Below 2^-200, every count saturates.
          scale_(this->valid()
                     ? 1 / detail::not_speculated(detail::at_least(
                               detail::minus_ln<portable>(detail::tails<double>{1 - p_, p_}),
                               0x1p-200))
                     : 0) {}

    WAVEDICE_CONSTEXPR_FN double p() const { return p_; }
    WAVEDICE_FN IntT(min)() const { return 0; }
    WAVEDICE_FN IntT(max)() const { return detail::greatest_of<IntT>(); }

    WAVEDICE_CONSTEXPR_FN auto parameter_rules() const {
        using namespace detail;
        return list_of(parameter<must_be::a_probability>("p", p_));
    }

    WAVEDICE_FN array<IntT, 1> transform(array<uint32_t, 2> words) const {
        return {{invert(detail::word_at<uint64_t>(words))}};
    }

    // A count is final if it fits in 31 bits, which SIMD can convert.
    template <class WordT>
    WAVEDICE_FN auto transform_fast(array<WordT, 2> words) const {
        using detail::at_most;
        using counts = detail::like<int32_t, WordT>;
        const double limit = at_most(static_cast<double>(detail::integer_max<IntT>), 0x1p30);
        const auto count = unrounded(detail::word_at<uint64_t>(words));
        return detail::tentative<counts>{static_cast<counts>(at_most(count, limit)), count < limit};
    }

    template <class PointT>
    WAVEDICE_FN IntT invert(PointT point) const {
        constexpr auto most = static_cast<uint64_t>(detail::integer_max<IntT>);
        const double count = unrounded(point);
        return static_cast<IntT>(this->valid() && count < 0x1p64
                                     ? detail::at_most(detail::truncated<uint64_t>(count), most)
                                     : most);
    }

private:
    template <class PointT>
    WAVEDICE_FN auto unrounded(PointT point) const {
        using tails = detail::tails<detail::like<double, PointT>>;
        return detail::minus_ln<portable>(tails::of(point).mirrored()) * scale_;
    }

    double p_;
    double scale_;
};

}  // namespace wavedice
