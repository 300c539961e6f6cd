// kCount values from a state, using the outputs that its vendor uses, in the vendor's order.
#pragma once

#include "conversions.hpp"
#include "state.hpp"

namespace wavedice::compat {

template <class EngineT>
using output_of =
    detail::conditional<detail::engine_traits<EngineT>::bits == 64, unsigned long long, uint32_t>;

template <int kCount, class StateT>
WAVEDICE_FN auto outputs(StateT* state) {
    borrowed<StateT> rng(state);
    array<typename engine_of<StateT>::result_type, kCount> values;
    if constexpr (detail::engine_traits<engine_of<StateT>>::has_batches) {
        values = rng.engine.template next<kCount>();
    } else {
        WAVEDICE_UNROLL
        for (int i = 0; i < kCount; ++i) values[i] = rng.engine();
    }
    return values;
}

template <int kCount, class StateT>
WAVEDICE_FN auto raw(StateT* state) {
    using engine = engine_of<StateT>;
    const auto z = outputs<kCount>(state);
    array<output_of<engine>, kCount> values;
    WAVEDICE_UNROLL
    for (int i = 0; i < kCount; ++i) {
        values[i] = z[i];
        if constexpr (is_mrg<engine>) values[i] = StateT::policy::template raw_mrg<engine>(z[i]);
    }
    return values;
}

template <class RealT, int kCount, class StateT>
WAVEDICE_FN array<RealT, kCount> uniform(StateT* state) {
    using engine = engine_of<StateT>;
    using policy = typename StateT::policy;
    constexpr bool two_words =
        sizeof(RealT) == 8 &&
        (detail::is_same<engine, xorwow> || (detail::is_same<engine, philox4x32> &&
                                             (kCount > 1 || policy::scalar_philox_double_is_wide)));
    const auto x = outputs<(two_words ? 2 * kCount : kCount)>(state);
    array<RealT, kCount> values;
    WAVEDICE_UNROLL
    for (int i = 0; i < kCount; ++i) {
        if constexpr (is_mrg<engine>) {
            values[i] = static_cast<RealT>(x[i] * mrg_unit<engine>);
        } else if constexpr (two_words) {
            values[i] = uniform_of_two<policy>(x[2 * i], x[2 * i + 1]);
        } else {
            values[i] = uniform_of<policy, RealT>(x[i]);
        }
    }
    return values;
}

// The vendors' log-normals do not always use the outputs or the spare that their normals would.
enum class gaussian_call { normal, log_normal };

// rocRAND makes these floats from the low halves of two 64-bit outputs, and wastes the rest.
template <class EngineT, gaussian_call kCall>
inline constexpr bool takes_low_halves =
    detail::is_same<EngineT, threefry4x64> ||
    (detail::is_same<EngineT, threefry2x64> &&
     kCall == gaussian_call::log_normal);  // NOLINT(modernize-avoid-c-style-cast): there is none

template <class RealT, int kPairs, gaussian_call kCall = gaussian_call::normal, class StateT>
WAVEDICE_FN array<polar<RealT>, kPairs> polar_points(StateT* state) {
    using engine = engine_of<StateT>;
    using policy = typename StateT::policy;
    array<polar<RealT>, kPairs> points;
    if constexpr (is_mrg<engine> && sizeof(RealT) == 8) {
        const auto u = uniform<double, 2 * kPairs>(state);
        WAVEDICE_UNROLL
        for (int i = 0; i < kPairs; ++i)
            points[i] = {u[2 * i], detail::truncated<uint64_t>(u[2 * i + 1] * 0x1p63) << 1};
    } else if constexpr (is_mrg<engine>) {
        // To a float's precision, the modulus is a power of two.
        constexpr int shift = 32 - detail::engine_traits<engine>::bits;
        const auto z = outputs<2 * kPairs>(state);
        WAVEDICE_UNROLL
        for (int i = 0; i < kPairs; ++i)
            points[i] = {static_cast<float>(z[2 * i] << shift) * 0x1p-32f, z[2 * i + 1] << shift};
    } else if constexpr (sizeof(RealT) == 4 && takes_low_halves<engine, kCall>) {
        const auto x = outputs<2 * kPairs>(state);
        WAVEDICE_UNROLL
        for (int i = 0; i < kPairs; ++i)
            points[i] = {unit_float<policy>(detail::low(x[2 * i])), detail::low(x[2 * i + 1])};
    } else {
        constexpr int per_pair = 2 * detail::words_in_one<RealT>;
        borrowed<StateT> rng(state);
        points = polar_points_of<policy, RealT>(detail::next_words<per_pair, kPairs>(rng.engine));
    }
    return points;
}

template <class RealT, int kCount, gaussian_call kCall = gaussian_call::normal, class StateT>
WAVEDICE_FN array<RealT, kCount> box_muller(StateT* state) {
    static_assert(
        !detail::engine_traits<engine_of<StateT>>::is_quasi_random,
        "a Sobol state gives one normal at a time: Box-Muller would spoil its uniformity");
    return normals_at(polar_points<RealT, kCount / 2, kCall>(state));
}

// Wide calls leave the spare alone. A state that keeps none inverts the CDF for a single value.
template <class RealT, int kCount, gaussian_call kCall = gaussian_call::normal, class StateT>
WAVEDICE_FN array<RealT, kCount> normal(StateT* state) {
    if constexpr (kCount > 1) {
        return box_muller<RealT, kCount, kCall>(state);
    } else if constexpr (!keeps_spare<StateT>) {
        return {{normal_of<RealT>(outputs<1>(state)[0])}};
    } else {
        constexpr int waiting = kCall == gaussian_call::normal ? 1 : StateT::policy::lognormal_flag;
        const auto spare = spare_of<RealT>(state);
        if (spare.flag == waiting) {
            spare.flag = 0;
            return {{spare.value}};
        }
        const auto pair = box_muller<RealT, 2>(state);
        spare.flag = waiting;
        spare.value = pair[1];
        return {{pair[0]}};
    }
}

// The vendors take a negative stddev, which mirrors the normal.
template <class RealT, int kCount, class StateT>
WAVEDICE_FN array<RealT, kCount> log_normal(StateT* state, RealT mean, RealT stddev) {
    // In a state that cuRAND saved, the spare is already a log-normal.
    bool is_finished = false;
    if constexpr (kCount == 1 && keeps_spare<StateT> &&
                  detail::is_same<typename StateT::policy, curand_policy>) {
        int& flag = spare_of<RealT>(state).flag;
        is_finished = flag == curand_policy::finished_lognormal_flag;
        if (is_finished) flag = curand_policy::lognormal_flag;
    }
    const lognormal_distribution<RealT> distribution(mean, detail::absolute(stddev));
    auto values = normal<RealT, kCount, gaussian_call::log_normal>(state);
    WAVEDICE_UNROLL
    for (int i = 0; i < kCount; ++i) {
        const RealT value = distribution.from_standard(stddev < 0 ? -values[i] : values[i]);
        values[i] = detail::select(is_finished, values[i], value);
    }
    return values;
}

// A vendor's call does not stop at a bad parameter, so in an unoptimised build neither does ours.
template <class EngineT>
struct unchecked_engine : detail::engine_base<unchecked_engine<EngineT>> {
    using traits = detail::engine_traits<EngineT>;
    static constexpr bool checks_parameters = false;
    static constexpr bool is_quasi_random = traits::is_quasi_random;

    EngineT& engine;

    WAVEDICE_FN static constexpr auto(min)() { return (EngineT::min)(); }
    WAVEDICE_FN static constexpr auto(max)() { return (EngineT::max)(); }
    WAVEDICE_FN auto operator()() { return engine(); }
};

template <int kCount, class DistributionT, class StateT>
WAVEDICE_FN auto native(const DistributionT& distribution, StateT* state) {
    borrowed<StateT> rng(state);
    if constexpr (detail::checks_draws) {
        return draw<kCount>(distribution,
                            unchecked_engine<working_engine_of<StateT>>{{}, rng.engine});
    } else {
        return draw<kCount>(distribution, rng.engine);
    }
}

}  // namespace wavedice::compat
