// Engines and distributions in a kernel, against the host.
#pragma once

#include <cfloat>

#include "../support/distribution_list.hpp"
#include "../support/engines.hpp"
#include "../support/scripted.hpp"
#include "agreement.hpp"

namespace support {

template <class Engine>
struct after_long_skips {
    engine_maker<Engine> make;

    HOST_DEVICE auto operator()(unsigned id) const {
        Engine rng = make(id * 0x9E3779B9U);
        rng.discard(id * 0xD6E8FEB86659FD93 >> id % 64);
        return first_outputs(rng);
    }
};

template <class Case>
class EngineOnDevice : public testing::Test {};
TYPED_TEST_SUITE(EngineOnDevice, all_engines, case_names);

TYPED_TEST(EngineOnDevice, GivesTheHostsOutputs) {
    using skips = after_long_skips<typename TypeParam::type>;
    const engine_source<typename TypeParam::type> source;
    EXPECT_TRUE(agrees(skips{source.host(3, 5)}, skips{source.device(3, 5)}, 0, 256));
}

template <class Distribution>
struct two_draws {
    Distribution distribution;

    HOST_DEVICE auto operator()(unsigned id) const {
        wd::mwc128x rng(7, id);
        Distribution own = distribution;
        return wd::draw<2>(own, rng);
    }
};

template <class HostDistribution, class DeviceDistribution>
void expect_draws_agree(const char* name, HostDistribution host, DeviceDistribution device,
                        double tolerance) {
    EXPECT_TRUE(are_within(on_device(compared_threads, two_draws<DeviceDistribution>{device}),
                           on_host(compared_threads, two_draws<HostDistribution>{host}), tolerance))
        << name;
}

TEST(DrawsOnDevice, ArePortable) {
    for_each_entry([](auto entry) {
        const entry_instance<decltype(entry), wd::portable> instance;
        expect_draws_agree(decltype(entry)::name, instance.host(), instance.device(), 0);
    });
}

// The tolerance of an entry is for a single transform. Some distributions combine several.
TEST(DrawsOnDevice, AreCloseWithHardwareMath) {
    for_each_entry([](auto entry) {
        using Entry = decltype(entry);
        if constexpr (has_math_policy<Entry>) {
            const entry_instance<Entry, wd::hardware> instance;
            expect_draws_agree(Entry::name, instance.host(), instance.device(),
                               std::max(2 * get_tolerance<Entry>(), 1e-13));
        }
    });
}

template <class Real, class Math, class Word>
void expect_quantile_agrees(double tolerance) {
    using draws =
        scripted_draws<wd::normal_distribution<Real, Math>, scripted_engine<Word, true>, 1>;
    const auto points = sweep_words<Word>(compared_threads);
    const device_vector<Word> copy(points);
    EXPECT_TRUE(agrees(draws{{}, {points.data(), 1}}, draws{{}, {copy.data(), 1}}, tolerance));
}

TEST(DrawsOnDevice, InvertQuasiRandomPoints) {
    expect_quantile_agrees<float, wd::hardware, std::uint32_t>(2e-6);
    expect_quantile_agrees<double, wd::hardware, std::uint64_t>(1e-14);
    expect_quantile_agrees<float, wd::portable, std::uint64_t>(0);
    expect_quantile_agrees<double, wd::portable, std::uint32_t>(0);
}

// Each thread has parameters of its own, of any magnitude.
struct counts_at_every_scale {
    HOST_DEVICE wd::array<std::uint64_t, 4> operator()(unsigned id) const {
        wd::philox4x32 rng(3, id);
        const std::uint64_t n = wd::bits_distribution<std::uint64_t>()(rng) >> id % 64;
        const double p = static_cast<double>(rng() >> id % 13) * 0x1p-32;
        return {{wd::poisson_distribution<>(static_cast<double>(n) * 0x1p-4)(rng),
                 wd::binomial_distribution<>(n, p)(rng),
                 wd::uniform_int_distribution<std::uint64_t>(0, n)(rng),
                 wd::permutation(wd::stream<>(id), n / 2 + 1)(n / 4)}};
    }
};

TEST(DrawsOnDevice, CountAsTheHostDoesAtEveryScale) {
    EXPECT_TRUE(agrees(counts_at_every_scale(), 0, 8192));
}

// Zeros, subnormals, the largest floats, infinities and NaNs, in every pair.
struct edge_parameters {
    static constexpr unsigned edges = 24;

    HOST_DEVICE static float edge(unsigned k) {
        constexpr wd::array<std::uint32_t, edges / 2> bits{{0, 1, 2, 0x7fffff, 0x800000, 0x33000000,
                                                            0x3f000000, 0x3f800000, 0x477ff000,
                                                            0x7f7fffff, 0x7f800000, 0x7fc00000}};
        return wd::detail::bit_cast<float>(wd::detail::slice<1>(bits, k / 2)[0] | k << 31);
    }

    // A NaN's payload is the hardware's.
    HOST_DEVICE static float plain(float x) { return wd::detail::is_nan(x) ? 12345 : x; }

    HOST_DEVICE wd::array<float, 9> operator()(unsigned id) const {
        wd::philox4x32 rng(3, id);
        const float a = edge(id % edges);
        const float b = edge(id / edges % edges);
        using wd::portable;
        return {
            {plain(wd::uniform_real_distribution<float>(a, b)(rng)),
             plain(wd::uniform_real_distribution<float, wd::open_closed>(a, b)(rng)),
             plain(wd::uniform_real_distribution<wd::half, wd::open_open>(a, b)(rng)),
             plain(wd::normal_distribution<float, portable>(a, b)(rng)),
             plain(wd::lognormal_distribution<float, portable>(a, b)(rng)),
             plain(wd::exponential_distribution<float, portable>(a)(rng)),
             plain(wd::gamma_distribution<float, portable>(a, b)(rng)),
             plain(wd::laplace_distribution<float, portable>(a, b)(rng)),
             plain(wd::truncated_normal_distribution<float, portable>(0, 0x1p-148f, a, b)(rng))}};
    }
};

TEST(DrawsOnDevice, KeepTheHostsBitsAtTheEdgesOfTheFloats) {
    EXPECT_TRUE(agrees(edge_parameters(), 0, 32 * edge_parameters::edges * edge_parameters::edges));
}

template <class T>
struct roundings {
    HOST_DEVICE wd::array<T, 2> operator()(unsigned id) const {
        // Every exponent and sign, with many ties and no NaN.
        const auto x =
            wd::detail::bit_cast<float>(id * 0x9E3779B9U & (id % 2 == 0 ? 0xffff9000 : ~0U));
        const float number = wd::detail::is_nan(x) ? 1 : x;
        return {{T(number), wd::stochastic_round<T>(number, id * 0x85EBCA6BU)}};
    }
};

TEST(DrawsOnDevice, RoundAsTheHostDoes) {
    EXPECT_TRUE(agrees(roundings<wd::half>(), 0, 1 << 15));
    EXPECT_TRUE(agrees(roundings<wd::bfloat16>(), 0, 1 << 15));
    EXPECT_TRUE(agrees(roundings<wd::fp8_e4m3>(), 0, 1 << 15));
    EXPECT_TRUE(agrees(roundings<wd::fp8_e5m2_fnuz>(), 0, 1 << 15));
}

}  // namespace support
