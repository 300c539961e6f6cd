// Where cuRAND and rocRAND differ: how they seed, and how they turn outputs into numbers.
#pragma once

#include "../../wavedice.hpp"

namespace wavedice::compat {

template <class EngineT>
inline constexpr bool is_mrg = detail::is_one_of<EngineT, mrg32k3a, mrg31k3p>;

// 1 / m1, which turns an MRG's output into a uniform in (0, 1].
template <class EngineT>
inline constexpr double mrg_unit =
    detail::is_same<EngineT, mrg32k3a> ? 2.3283065498378288e-10 : 4.656612875245796923e-10;

// The 53 bits that both vendors give to a double's Box-Muller.
WAVEDICE_FN uint64_t overlapped_53_bits(uint32_t x, uint32_t y) {
    return x ^ uint64_t { y } << 21;
}

WAVEDICE_FN xorwow marsaglia_xorwow(uint32_t t0, uint32_t t1) {
    return xorwow::from_state({{123456789 + t0, 362436069 ^ t0, 521288629 + t1, 88675123 ^ t1,
                                5783321 + t0, 6615241 + t0 + t1}});
}

// Both vendors start an MRG from (f1(x), f1(y), f1(x)) and (f2(y), f2(x), f2(y)), for the two
// halves of the seed. That reads the same oldest first and newest first.
template <class EngineT, class FirstT, class SecondT>
WAVEDICE_FN EngineT alternating_mrg(uint64_t seed, FirstT f1, SecondT f2) {
    const uint32_t x = detail::low(seed) ^ 0x55555555;
    const uint32_t y = detail::high(seed) ^ 0xAAAAAAAA;
    return EngineT::from_state({{f1(x), f1(y), f1(x), f2(y), f2(x), f2(y)}});
}

// A policy's `start` gives a recurrence engine at the start of a seed's stream. The pointer that it
// takes only selects the overload.
struct curand_policy {
    static constexpr double cell_offset = 0.5;  // a word x stands for (x + cell_offset) / 2^width
    static constexpr bool scalar_philox_double_is_wide = false;

    // A normal and a log-normal never share a pair, so their spares have different flags. cuRAND
    // itself keeps the finished log-normal, where we keep the standard normal.
    static constexpr int lognormal_flag = 3;
    static constexpr int finished_lognormal_flag = 2;

    WAVEDICE_FN static uint64_t uniform_53_bits(uint32_t x, uint32_t y) {
        return overlapped_53_bits(x, y);
    }

    template <class MrgT>
    WAVEDICE_FN static uint32_t raw_mrg(uint32_t z) {
        return static_cast<uint32_t>(detail::at_most(z, (MrgT::max)() - 1) * 1.000000048662);
    }

    WAVEDICE_FN static xorwow start(uint64_t seed, const xorwow* /*tag*/) {
        return marsaglia_xorwow((detail::low(seed) ^ 0xaad26b49) * 1099087573,
                                (detail::high(seed) ^ 0xf7dcefdd) * 2591861531U);
    }

    WAVEDICE_FN static mrg32k3a start(uint64_t seed, const mrg32k3a* /*tag*/) {
        using recurrence = detail::mrg32k3a_recurrence;
        const auto times_12345 = [=](uint32_t i) {
            return detail::multiply_wide(seed == 0 ? 1 : i, 12345);
        };
        return alternating_mrg<mrg32k3a>(
            seed, [&](uint32_t i) { return recurrence::m1::reduce_small(times_12345(i)); },
            [&](uint32_t i) { return recurrence::m2::reduce_small(times_12345(i)); });
    }
};

struct rocrand_policy {
    static constexpr double cell_offset = 1;
    static constexpr bool scalar_philox_double_is_wide = true;
    static constexpr int lognormal_flag = 1;

    WAVEDICE_FN static uint64_t uniform_53_bits(uint32_t x, uint32_t y) {
        return detail::join(x, y >> 11);
    }

    template <class MrgT>
    WAVEDICE_FN static uint32_t raw_mrg(uint32_t z) {
        constexpr double scale =
            detail::is_same<MrgT, mrg32k3a> ? 1.000000048661607 : 2.000000001396983862;
        return static_cast<uint32_t>((z - 1) * scale);
    }

    WAVEDICE_FN static xorwow start(uint64_t seed, const xorwow* /*tag*/) {
        return marsaglia_xorwow((detail::low(seed) ^ 0x2c7f967f) * 1228688033,
                                (detail::high(seed) ^ 0xa03697cb) * 2073658381);
    }

    // i times the seed, in two parts that each wrap at 64 bits. rocRAND reduces the first component
    // incompletely, and its streams depend on that.
    WAVEDICE_FN static mrg32k3a start(uint64_t seed, const mrg32k3a* /*tag*/) {
        using m1 = detail::mrg32k3a_recurrence::m1;
        using m2 = detail::mrg32k3a_recurrence::m2;
        if (seed == 0) seed = 12345;
        const auto partly = [](uint64_t p) {
            return m1::fold(p) - (m1::fold(p) >= m1::value ? m1::value : 0);
        };
        const auto fully = [](uint64_t p) { return p % m2::value; };
        return alternating_mrg<mrg32k3a>(
            seed, [&](uint32_t i) { return split_product(i, seed, partly); },
            [&](uint32_t i) { return split_product(i, seed, fully); });
    }

    WAVEDICE_FN static mrg31k3p start(uint64_t seed, const mrg31k3p* /*tag*/) {
        using recurrence = detail::mrg31k3p_recurrence;
        if (seed == 0) seed = 12345;
        return alternating_mrg<mrg31k3p>(
            seed, [=](uint32_t i) { return detail::low(i * seed % recurrence::m1::value); },
            [=](uint32_t i) { return detail::low(i * seed % recurrence::m2::value); });
    }

private:
    template <class ReduceT>
    WAVEDICE_FN static uint32_t split_product(uint32_t i, uint64_t seed, ReduceT reduce) {
        return detail::low(reduce((reduce((i >> 17) * seed) << 17) + reduce((i & 0x1ffff) * seed)));
    }
};

template <class PolicyT, class EngineT>
WAVEDICE_FN EngineT seeded(uint64_t seed, uint64_t subsequence, uint64_t offset) {
    if constexpr (detail::engine_traits<EngineT>::is_counter_based) {
        // The native counter-based engines already have the vendors' streams. rocRAND's
        // Threefry2x32 drops the upper half of the subsequence.
        return EngineT(seed, subsequence & detail::engine_traits<EngineT>::last_subsequence,
                       offset);
    } else {
        EngineT engine = PolicyT::start(seed, static_cast<const EngineT*>(nullptr));
        if (subsequence != 0) engine.discard_subsequences(subsequence);
        if (offset != 0) engine.discard(offset);
        return engine;
    }
}

}  // namespace wavedice::compat
