#pragma once

#include "detail/cached_values.hpp"
#include "detail/inversion.hpp"

namespace wavedice {

namespace detail {

template <class DistributionT, int kWords>
WAVEDICE_FN auto transform_each_group(const DistributionT& distribution,
                                      array<uint32_t, kWords> words) {
    constexpr int words_in = DistributionT::words_in;
    constexpr int values_out = DistributionT::values_out;
    constexpr int groups = kWords / words_in;
    static_assert(groups * words_in == kWords);
    auto values = zeroed<array<typename DistributionT::result_type, values_out * groups>>();
    WAVEDICE_UNROLL
    for (int group = 0; group < groups; ++group) {
        array<uint32_t, words_in> in;
        WAVEDICE_UNROLL
        for (int i = 0; i < words_in; ++i) in[i] = words[group * words_in + i];
        const auto out = distribution.transform(in);
        WAVEDICE_UNROLL
        for (int i = 0; i < values_out; ++i) values[group * values_out + i] = out[i];
    }
    return values;
}

template <class DistributionT>
using unit_interval_test_of = decltype(declval<const DistributionT&>().is_unit_interval());

// A uniform skips its scaling on the unit interval. With a copy of the batch for each case, a GPU
// tests that once, and not for each value.
template <class DistributionT, int kWords>
WAVEDICE_FN auto transform_groups(const DistributionT& distribution,
                                  array<uint32_t, kWords> words) {
    if constexpr (is_device_code && kWords > DistributionT::words_in &&
                  is_detected<unit_interval_test_of, DistributionT>) {
        if (distribution.is_unit_interval()) return transform_each_group(distribution, words);
    }
    return transform_each_group(distribution, words);
}

template <int kGroups, class DistributionT, class EngineT>
WAVEDICE_FN auto transform_words(const DistributionT& distribution, EngineT& engine) {
    check_draw<EngineT>(distribution);
    return transform_groups(distribution, next_words<DistributionT::words_in, kGroups>(engine));
}

// kCount values from new words. What is left of the last transform is dropped.
template <int kCount, class DistributionT, class EngineT>
WAVEDICE_FN auto fresh_values(const DistributionT& distribution, EngineT& engine) {
    if constexpr (engine_traits<EngineT>::is_quasi_random) {
        return invert_points<kCount>(distribution, engine);
    } else {
        constexpr int groups = (kCount + DistributionT::values_out - 1) / DistributionT::values_out;
        return slice<kCount>(transform_words<groups>(distribution, engine), 0);
    }
}

template <class DistributionT, class EngineT>
struct transformer {
    const DistributionT& distribution;
    EngineT& engine;

    template <int kGroups>
    WAVEDICE_FN auto operator()(constant<kGroups> /*groups*/) const {
        return transform_words<kGroups>(distribution, engine);
    }
};

}  // namespace detail

/// The base of a distribution that turns kWordsIn 32-bit words into kValuesOut values.
/// DistributionT supplies the arithmetic as const members, and this class runs it on any engine:
///
///     array<ResultT, kValuesOut> transform(array<uint32_t, kWordsIn> words);
///     template <class PointT> ResultT invert(PointT point);  // only for quasi-random engines
///
/// If kValuesOut is above 1, the functor caches the values that a draw does not return, for the
/// next draw from the same engine. A draw neither uses nor keeps cached values if the functor is
/// const or temporary, or the engine is temporary.
template <class DistributionT, class ResultT, int kWordsIn, int kValuesOut = 1>
class fixed_cost_distribution : public detail::distribution_base<DistributionT, ResultT> {
public:
    using call_owner = fixed_cost_distribution;
    static constexpr auto usage = detail::word_use::fixed_cost;
    static constexpr int words_in = kWordsIn;
    static constexpr int values_out = kValuesOut;

    WAVEDICE_CONSTEXPR_FN fixed_cost_distribution() : cache_(detail::zeroed<cache_type>()) {}

    template <class EngineT>
    WAVEDICE_FN ResultT operator()(EngineT&& engine) & {
        return next<1>(static_cast<EngineT&&>(engine))[0];
    }
    template <class EngineT>
    WAVEDICE_FN ResultT operator()(EngineT&& engine) const& {
        return next<1>(engine)[0];
    }

    /// The next kCount values.
    template <int kCount, class EngineT>
    WAVEDICE_FN array<ResultT, kCount> next(EngineT&& engine) & {
        using engine_type = detail::remove_reference<EngineT>;
        if constexpr (detail::engine_traits<engine_type>::is_quasi_random ||
                      !detail::is_lvalue<EngineT>) {
            return detail::fresh_values<kCount>(this->self(), engine);
        } else {
            return cache_.template take<kCount>(
                engine, detail::transformer<DistributionT, engine_type>{this->self(), engine});
        }
    }
    template <int kCount, class EngineT>
    WAVEDICE_FN array<ResultT, kCount> next(EngineT&& engine) const& {
        return detail::fresh_values<kCount>(this->self(), engine);
    }

    /// Drops the cached values, so that the next value depends only on the engine.
    WAVEDICE_FN void reset() { cache_.clear(); }

    using cache_type = detail::cached_values<ResultT, kValuesOut>;
    WAVEDICE_FN const cache_type& get_cache() const { return cache_; }
    WAVEDICE_FN void set_cache(const cache_type& cache) { cache_ = cache; }

private:
    cache_type cache_;
};

/// With one value from each transform, nothing is cached.
template <class DistributionT, class ResultT, int kWordsIn>
class fixed_cost_distribution<DistributionT, ResultT, kWordsIn, 1>
    : public detail::distribution_base<DistributionT, ResultT> {
public:
    using call_owner = fixed_cost_distribution;
    static constexpr auto usage = detail::word_use::fixed_cost;
    static constexpr int words_in = kWordsIn;

    template <class EngineT>
    WAVEDICE_FN ResultT operator()(EngineT&& engine) const& {
        return next<1>(engine)[0];
    }

    template <int kCount, class EngineT>
    WAVEDICE_FN array<ResultT, kCount> next(EngineT&& engine) const {
        return detail::fresh_values<kCount>(this->self(), engine);
    }
};

}  // namespace wavedice
