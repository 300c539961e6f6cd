#pragma once

#include "fixed_cost.hpp"

namespace wavedice {

/// Uniform bits. A word is split into narrow values, lowest first, and two words make a 64-bit
/// one, low word first. A quasi-random point gives its top bits.
template <class UIntT = uint32_t>
class bits_distribution
    : public fixed_cost_distribution<bits_distribution<UIntT>, UIntT, detail::words_in_one<UIntT>,
                                     detail::parts_of_word<UIntT>> {
    static_assert(detail::is_unsigned_integer<UIntT>, "bits_distribution needs an unsigned type");
    using word = detail::word_for<UIntT>;
    static constexpr int parts = detail::parts_of_word<UIntT>;

public:
    WAVEDICE_FN UIntT(min)() const { return 0; }
    WAVEDICE_FN UIntT(max)() const { return detail::integer_max<UIntT>; }

    WAVEDICE_FN constexpr detail::list<> parameter_rules() const { return {}; }

    WAVEDICE_FN array<UIntT, parts> transform(
        array<uint32_t, detail::words_in_one<UIntT>> words) const {
        array<UIntT, parts> values;
        WAVEDICE_UNROLL
        for (int i = 0; i < parts; ++i) {
            values[i] =
                static_cast<UIntT>(detail::word_at<word>(words) >> i * detail::bit_width<UIntT>);
        }
        return values;
    }

    template <class PointT>
    WAVEDICE_FN UIntT invert(PointT point) const {
        constexpr int padding = detail::bit_width<UIntT> - detail::bit_width<PointT>;
        if constexpr (padding > 0) {
            return UIntT{point} << padding;
        } else {
            return detail::resize_fraction<UIntT>(point);
        }
    }
};

}  // namespace wavedice
