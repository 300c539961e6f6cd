#pragma once

#include "complex.hpp"
#include "fixed_cost.hpp"

namespace wavedice {

namespace detail {

template <class ValueT>
struct component_type {
    using type = ValueT;
};
template <class ValueT, int kCount>
struct component_type<array<ValueT, kCount>> : component_type<ValueT> {};
template <class ValueT>
struct component_type<complex<ValueT>> : component_type<ValueT> {};

// A distribution whose invert() repeats a costly set-up also has make_inverse(), which does that
// set-up once and returns a function of the point.
template <class DistributionT>
using prepared_inverse_of = decltype(declval<const DistributionT&>().make_inverse());

template <class DistributionT>
using antithetic_of = typename DistributionT::antithetic_type;

template <class DistributionT>
struct inverse_traits {
    static constexpr int dimensions =
        conditional<is_detected<self_of, DistributionT>, DistributionT,
                    distribution_defaults>::dimensions_in;
    using coordinate = conditional<
        is_same<wide_type<typename component_type<typename DistributionT::result_type>::type>,
                float>,
        uint32_t, uint64_t>;
    using point = conditional<dimensions == 1, coordinate, array<coordinate, dimensions>>;
    static constexpr int words_in = dimensions * words_in_one<coordinate>;

    template <class SameT>
    using result_of = decltype(declval<const SameT&>().invert(declval<point>()));
    static constexpr bool has_inverse = is_detected<result_of, DistributionT>;
    static constexpr bool is_prepared = is_detected<prepared_inverse_of, DistributionT>;

    template <class WordT>
    WAVEDICE_FN static auto make_point(array<WordT, words_in> words) {
        if constexpr (dimensions == 1) {
            return word_at<coordinate>(words);
        } else {
            return collect<dimensions>([&](int i) WAVEDICE_INLINE_LAMBDA {
                return word_at<coordinate>(words, i * words_in_one<coordinate>);
            });
        }
    }
};

// The point 1 - u. A point stands for the middle of its cell, so the complement is exact.
template <class PointT>
WAVEDICE_FN PointT reflect_point(PointT point) {
    if constexpr (is_array<PointT>) {
        return collect<int{PointT::size()}>([&](int i)
                                                WAVEDICE_INLINE_LAMBDA { return ~point[i]; });
    } else {
        return ~point;
    }
}

// The values of an inverse_transform_distribution at u and at 1 - u.
template <class InverseT>
struct antithetic_pair
    : fixed_cost_distribution<antithetic_pair<InverseT>, array<typename InverseT::result_type, 2>,
                              InverseT::words_in> {
    using pair = array<typename InverseT::result_type, 2>;
    static constexpr int dimensions_in = InverseT::dimensions_in;

    const InverseT& inverse;

    WAVEDICE_FN explicit antithetic_pair(const InverseT& distribution) : inverse(distribution) {}

    WAVEDICE_FN array<pair, 1> transform(array<uint32_t, InverseT::words_in> words) const {
        return {{invert(inverse_traits<typename InverseT::base_type>::make_point(words))}};
    }
    template <class PointT>
    WAVEDICE_FN pair invert(PointT point) const {
        return {{inverse.invert(point), inverse.invert(reflect_point(point))}};
    }
};

}  // namespace detail

/// Draws from DistributionT by its inverse CDF on every engine, so a value has a fixed cost and
/// increases with its random bits. A float or a narrow float takes one word for each dimension, and
/// any other type takes two. If kIsAntithetic, it inverts 1 - u in place of u.
template <class DistributionT, bool kIsAntithetic = false>
class inverse_transform_distribution
    : public fixed_cost_distribution<inverse_transform_distribution<DistributionT, kIsAntithetic>,
                                     typename DistributionT::result_type,
                                     detail::inverse_traits<DistributionT>::words_in> {
    using traits = detail::inverse_traits<DistributionT>;
    using base_traits = detail::distribution_traits<DistributionT>;
    using value_type = typename DistributionT::result_type;
    static_assert(traits::has_inverse,
                  "inverse_transform_distribution: DistributionT has no inverse CDF, which is a "
                  "const member invert(point). Only a distribution that accepts a Sobol engine has "
                  "one");
    static_assert(!detail::is_detected<detail::antithetic_of, DistributionT>,
                  "inverse_transform_distribution: DistributionT is already one. For the "
                  "reflected values, call its antithetic()");

public:
    using base_type = DistributionT;
    using antithetic_type = inverse_transform_distribution<DistributionT, !kIsAntithetic>;

    static constexpr int dimensions_in = traits::dimensions;
    static constexpr bool has_simd_inverse =
        base_traits::has_simd_inverse && detail::is_same<value_type, float>;
    using simd_type = detail::conditional<has_simd_inverse, float, void>;
    static constexpr bool has_long_code =
        base_traits::has_long_code && !(traits::is_prepared && traits::words_in == 1);
    using memory_type = typename base_traits::memory_type;
    static constexpr bool only_stores_pointer = base_traits::only_stores_pointer;

    inverse_transform_distribution() = default;
    WAVEDICE_CONSTEXPR_FN explicit inverse_transform_distribution(DistributionT distribution)
        : base_(distribution) {}

    /// From the arguments of DistributionT's constructor, as per_element gives them.
    template <class FirstT, class... RestT,
              class = detail::enable_if<
                  !detail::is_one_of<FirstT, DistributionT, inverse_transform_distribution>>>
    WAVEDICE_CONSTEXPR_FN explicit inverse_transform_distribution(FirstT first, RestT... rest)
        : base_(first, rest...) {}

    WAVEDICE_FN constexpr const DistributionT& base() const { return base_; }
    WAVEDICE_FN value_type(min)() const { return (base_.min)(); }
    WAVEDICE_FN value_type(max)() const { return (base_.max)(); }

    WAVEDICE_CONSTEXPR_FN bool valid() const {
        if constexpr (base_traits::has_valid) {
            return base_.valid();
        } else {
            return true;
        }
    }

    /// The distribution that gives the antithetic value from the same words.
    WAVEDICE_CONSTEXPR_FN antithetic_type antithetic() const {
        return antithetic_type(base_, inverse_);
    }

    /// The next value and its antithetic value, for the words of one draw.
    template <class EngineT>
    WAVEDICE_FN array<value_type, 2> draw_pair(EngineT&& engine) const {
        detail::check_draw<EngineT>(*this);
        return detail::antithetic_pair<inverse_transform_distribution>(*this)(engine);
    }

    template <class WordT>
    WAVEDICE_FN auto transform(array<WordT, traits::words_in> words) const {
        const auto point = traits::make_point(words);
        return array<decltype(invert(point)), 1>{{invert(point)}};
    }

    template <class PointT>
    WAVEDICE_FN auto invert(PointT point) const {
        if constexpr (kIsAntithetic) point = detail::reflect_point(point);
        if constexpr (traits::is_prepared) {
            return inverse_(point);
        } else {
            return detail::invert_point(base_, point);
        }
    }

    // The members that the checks of draws and fills detect, where DistributionT has them.
    template <class SameT = DistributionT>
    WAVEDICE_CONSTEXPR_FN detail::rules_of<SameT> parameter_rules() const {
        return base_.parameter_rules();
    }
    template <class SameT = DistributionT>
    WAVEDICE_FN detail::entry_check_of<SameT> has_valid_entries() const {
        return base_.has_valid_entries();
    }
    template <class SameT = DistributionT>
    WAVEDICE_FN decltype(detail::declval<const SameT&>().cholesky()) cholesky() const {
        return base_.cholesky();
    }
    WAVEDICE_FN constexpr auto data() const { return base_.data(); }
    WAVEDICE_FN constexpr auto size() const { return base_.size(); }

private:
    friend antithetic_type;
    using inverse_type =
        detail::detected_or<detail::list<>, detail::prepared_inverse_of, DistributionT>;

    WAVEDICE_CONSTEXPR_FN inverse_transform_distribution(DistributionT distribution,
                                                         inverse_type inverse)
        : base_(distribution), inverse_(inverse) {}

    WAVEDICE_CONSTEXPR_FN static inverse_type prepare_inverse(
        [[maybe_unused]] const DistributionT& distribution) {
        if constexpr (traits::is_prepared) {
            return distribution.make_inverse();
        } else {
            return {};
        }
    }

    DistributionT base_;
    inverse_type inverse_ = prepare_inverse(base_);
};

}  // namespace wavedice
