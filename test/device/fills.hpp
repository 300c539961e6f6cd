// Every kind of GPU fill, against `at` on the host.
#pragma once

#include <wavedice/device_discrete_table.hpp>
#include <wavedice/sobol_directions.hpp>
#include <wavedice/test_data.hpp>

#include "agreement.hpp"

#if defined(__CUDACC__)
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#elif __has_include(<hip/hip_fp8.h>)
#include <hip/hip_bf16.h>
#include <hip/hip_fp8.h>
#define HAS_HIP_FP8
#endif

namespace support {

// Every place in a packet, for the index and for the address.
template <class Engine = wd::philox4x32, class Source>
void expect_fill_agrees(const char* name, const Source& host, const Source& device,
                        double tolerance = 0) {
    for (std::uint64_t first = 0; first <= 16; ++first) {
        const wd::stream<Engine> s(1, 2, first / 6);
        const std::size_t n = first % 2 == 0 ? 16 : 1000 + first;
        const auto expected = at_on_host(s, host, n, first);
        for (const std::size_t skew : {std::uint64_t{0}, first}) {
            const auto found = filled(s, device, n, first, skew);
            EXPECT_TRUE(tolerance == 0
                            ? are_same(found, expected)
                            : are_close(numbers_of(found), numbers_of(expected), tolerance))
                << name << ", first " << first << ", skew " << skew;
        }
    }
}

#define EXPECT_FILL_AGREES(Engine, tolerance, ...) \
    expect_fill_agrees<wd::Engine>(#__VA_ARGS__, wd::__VA_ARGS__, wd::__VA_ARGS__, tolerance)

TEST(FillOnDevice, GivesTheHostsValuesForEachWayOfReading) {
    EXPECT_FILL_AGREES(philox4x32, 0, bits_distribution<std::uint8_t>());
    EXPECT_FILL_AGREES(philox4x32, 0, bits_distribution<std::uint16_t>());
    EXPECT_FILL_AGREES(philox4x32, 0, uniform_real_distribution<float>(-2, 5));
    EXPECT_FILL_AGREES(philox4x32, 0, uniform_int_distribution<int>(-3, 2'000'000'000));
    EXPECT_FILL_AGREES(philox4x32, 0, poisson_distribution<int>(45));
    EXPECT_FILL_AGREES(philox4x32, 0, gamma_distribution<float, wd::portable>(2.5f));
    EXPECT_FILL_AGREES(philox4x32, 0, bernoulli_mask_distribution<float>(0.3f));
    EXPECT_FILL_AGREES(philox4x32, 0, nan_distribution<wd::half>());
    EXPECT_FILL_AGREES(philox4x32, 2e-5, normal_distribution<float>());
    EXPECT_FILL_AGREES(philox4x32, 1e-13, normal_distribution<double>());
}

TEST(FillOnDevice, GivesTheHostsValuesOnEachKindOfEngine) {
    EXPECT_FILL_AGREES(threefry2x64, 0, uniform_real_distribution<double>());
    EXPECT_FILL_AGREES(mwc128x, 0, normal_distribution<float, wd::portable>());
    EXPECT_FILL_AGREES(xorwow, 0, bits_distribution<std::uint8_t>());
    EXPECT_FILL_AGREES(mrg31k3p, 0, uniform_real_distribution<double>());
    EXPECT_FILL_AGREES(lfsr113, 0, bits_distribution<std::uint32_t>());
}

TEST(FillOnDevice, ReadsTensorsAndTables) {
    const auto weights = on_host(1100, [](unsigned k) { return 0.37 * (k % 100); });
    const device_vector<double> copy(weights);
    using normal = wd::normal_distribution<double, wd::portable>;
    const wd::stream<> s(4);
    EXPECT_TRUE(are_same(filled(s, wd::per_element<normal>(1.0, copy.data()), 1100),
                         at_on_host(s, wd::per_element<normal>(1.0, weights.data()), 1100)));

    const wd::discrete_table table(weights.data(), weights.size());
    const wd::device_discrete_table on_gpu(table);
    EXPECT_TRUE(are_same(filled(s, on_gpu.distribution(), 1001),
                         at_on_host(s, table.distribution(), 1001)));
}

// fill(where, out) on the GPU and on the CPU.
template <class T, class Fill>
void expect_same_as_cpu_fill(std::size_t n, Fill fill) {
    std::vector<T> expected(n);
    std::memset(static_cast<void*>(expected.data()), untouched, n * sizeof(T));
    fill(wd::cpu{1, wd::instruction_set::scalar}, expected.data());
    EXPECT_TRUE(are_same(written<T>(n, 1, [&](T* out) { fill(wd::gpu{}, out); }), expected));
}

// Compares every 61st value, and all of those at both ends, with `at`.
template <class Source>
void expect_large_fill_agrees(const Source& source, std::size_t n, std::uint64_t offset,
                              std::uint64_t first) {
    const wd::stream<> s(7, 1, offset);
    const auto values = filled(s, source, n, first, 1);
    for (std::size_t k = 0; k < n; k += k < 64 || k + 128 > n ? 1 : 61)
        ASSERT_EQ(values[k], wd::at(s, source, first + k)) << "index " << k;
}

TEST(FillOnDevice, ThreadsWithSeveralUnalignedTilesKeepTheirIndex) {
    expect_large_fill_agrees(wd::normal_distribution<float, wd::portable>(), 1'700'001, 3, 2);
}

// The expected values come from fills that are too small to use a table.
template <class Source>
void expect_tabulated_fill_agrees(const Source& source, std::uint64_t offset) {
    constexpr std::size_t half = wd::detail::min_tabulated_fill_size / 2 + 3;
    const wd::stream<> s(7, 1, offset);
    auto expected = filled(s, source, half, 5);
    const auto second = filled(s, source, half, 5 + half);
    expected.insert(expected.end(), second.begin(), second.end());
    EXPECT_TRUE(are_same(filled(s, source, 2 * half, 5), expected));
}

TEST(FillOnDevice, CdfTablesGiveTheDistributionsCounts) {
    expect_tabulated_fill_agrees(wd::poisson_distribution<int>(4), 0);
    expect_tabulated_fill_agrees(wd::poisson_distribution<int>(16'000), 1);
    expect_tabulated_fill_agrees(wd::binomial_distribution<int>(30, 0.8), 2);
}

// Each threshold must be within half a unit of the step of the distribution's own quantile.
TEST(FillOnDevice, CdfThresholdsBracketTheQuantilesSteps) {
    using poisson = wd::poisson_distribution<int>;
    for (const double mean : {1e-9, 0.01, 4.0, 45.0, 800.0, 4100.0, 16'000.0}) {
        const auto steps = wd::detail::cdf_traits<poisson>::compute_steps(poisson(mean));
        for (std::uint32_t i = 0; i < steps.size; ++i) {
            const std::uint64_t threshold = steps.thresholds[i];
            const auto count = static_cast<int>(steps.first_count + i);
            if (threshold > 1) {
                ASSERT_LT(poisson(mean).invert(((threshold - 1) << 32) - 1), count) << mean;
            }
            if (threshold < 0xffffffff) {
                ASSERT_GE(poisson(mean).invert((threshold + 1) << 32), count) << mean;
            }
        }
    }
}

TEST(FillOnDevice, WritesTransposedTensorsOfOddShape) {
    expect_same_as_cpu_fill<float>(std::size_t{37} * 43, [](auto where, float* out) {
        wd::fill(where, wd::stream<>(1, 0, 3), wd::normal_distribution<float, wd::portable>(), out,
                 wd::tensor_layout({37, 43}, {1, 37}), 1);
    });
}

TEST(FillOnDevice, WritesMatricesPointsPermutationsAndStates) {
    const wd::uniform_real_distribution<float> uniform(-2, 5);
    expect_same_as_cpu_fill<float>(1000, [&](auto where, float* out) {
        wd::fill(where, wd::stream<>(1), uniform, out, wd::matrix_layout{35, 9, 41, 2, 403}, 3);
    });
    const auto directions = wd::sobol_directions<std::uint32_t>(7);
    const device_vector<std::uint32_t> copy(directions);
    for (const auto order : {wd::point_order::point_major, wd::point_order::dimension_major}) {
        expect_same_as_cpu_fill<float>(2331, [&](auto where, float* out) {
            const auto* table =
                std::is_same_v<decltype(where), wd::gpu> ? copy.data() : directions.data();
            wd::fill(where, wd::owen_sobol_stream<std::uint32_t>(table, 7, 9), uniform, out, 333,
                     order);
        });
    }
    expect_same_as_cpu_fill<int>(1001, [](auto where, int* out) {
        wd::fill(where, wd::permutation(wd::stream<>(4), 1001), out, 1001);
    });
    expect_same_as_cpu_fill<wd::mrg32k3a>(300, [](auto where, wd::mrg32k3a* out) {
        wd::seed_states(where, wd::stream<wd::mrg32k3a>(1, 2, 3), out, 300);
    });
}

// The value comes back as our type, since the vendor's may have no constructor for a kernel.
template <class Theirs, class Ours>
struct vendor_type_draw {
    HOST_DEVICE Ours operator()(unsigned id) const {
        wd::philox4x32 rng(1, id);
        wd::normal_distribution<Theirs, wd::portable> normal(0, 3);
        normal(rng);
        return wd::detail::bit_cast<Ours>(normal(rng));
    }
};

template <class Theirs, class Ours>
void expect_vendor_format() {
    const wd::stream<> s(5);
    const auto ours = at_on_host(s, wd::normal_distribution<Ours, wd::portable>(0, 3), 999);
    const auto theirs = filled(s, wd::normal_distribution<Theirs, wd::portable>(0, 3), 999);
    EXPECT_TRUE(are_same(theirs, ours));
    for (std::size_t k = 0; k < ours.size(); ++k)
        ASSERT_EQ(static_cast<float>(theirs[k]), static_cast<float>(ours[k]));
    EXPECT_TRUE(are_same(on_device(99, vendor_type_draw<Theirs, Ours>()),
                         on_host(99, vendor_type_draw<Ours, Ours>())));
}

TEST(FillOnDevice, WritesTheVendorsNarrowFloats) {
    expect_vendor_format<__half, wd::half>();
#if defined(__CUDACC__)
    expect_vendor_format<__nv_bfloat16, wd::bfloat16>();
    expect_vendor_format<__nv_fp8_e4m3, wd::fp8_e4m3>();
#elif defined(HAS_HIP_FP8)
    expect_vendor_format<__hip_bfloat16, wd::bfloat16>();
    expect_vendor_format<__hip_fp8_e4m3, wd::fp8_e4m3>();
    expect_vendor_format<__hip_fp8_e5m2, wd::fp8_e5m2>();
    expect_vendor_format<__hip_fp8_e4m3_fnuz, wd::fp8_e4m3_fnuz>();
    expect_vendor_format<__hip_fp8_e5m2_fnuz, wd::fp8_e5m2_fnuz>();
#endif
}

}  // namespace support
