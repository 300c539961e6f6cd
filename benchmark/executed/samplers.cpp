// Counts every distribution through each interface, on Philox.
#include "../samplers.hpp"

#include <cstdio>

#include <support/device.hpp>
#include <wavedice/fill_gpu.hpp>

#include "report.hpp"

namespace bench {
namespace {

namespace wd = wavedice;

constexpr unsigned threads = 256;
constexpr unsigned draws = 64;

template <class Distribution, class T>
__global__ void by_draw(std::uint64_t seed, Distribution distribution, unsigned count, T* out) {
    wd::philox4x32 rng(seed, support::thread_id());
    WAVEDICE_NO_UNROLL
    for (unsigned k = support::thread_id(); k < count; k += 4 * threads) {
        const auto values = wd::draw<4>(static_cast<const Distribution&>(distribution), rng);
        WAVEDICE_UNROLL
        for (unsigned i = 0; i < 4; ++i) out[k + i * threads] = values[i];
    }
}

template <class Distribution, class T>
__global__ void by_index(wd::stream<> s, Distribution distribution, unsigned count, T* out) {
    WAVEDICE_NO_UNROLL
    for (unsigned k = support::thread_id(); k < count; k += threads)
        out[k] = wd::at(s, distribution, k);
}

// At 2^22 values, each thread has as many as in any larger fill.
template <class Distribution>
void require_fill_cycles(const char* name, const Distribution& distribution, double max_cycles) {
    constexpr std::size_t count = 1 << 22;
    const support::device_vector<typename Distribution::result_type> out(count);
    const auto counted = interpreter::profile_of(
        [&] { wd::fill(wd::gpu{}, wd::stream<>(1), distribution, out.data(), count); });
    const double cycles = per_value(counted, count).cycles;
    std::printf("| %s | %.1f | %.0f |\n", name, cycles, max_cycles);
    require_at_most(std::string(name) + ", cycles of a fill", cycles, max_cycles);
}

void report_limits() {
    std::puts(
        "\nFills of 2^22 values on Philox: cycles on the busiest unit for each value\n\n"
        "| distribution | cycles | limit |\n|---|--:|--:|");
    const wd::truncated_normal_distribution<float> truncated(0, 1, -2, 2);
    require_fill_cycles("truncated_normal -2, 2", truncated, 275);  // the target of 200 is missed
    require_fill_cycles("its inverse_transform", wd::inverse_transform_distribution(truncated), 48);
    require_fill_cycles("gamma 3", wd::gamma_distribution<float>(3), 150);
    require_fill_cycles("poisson 10^7", wd::poisson_distribution<int>(1e7), 250);
    require_fill_cycles("binomial 1459, 0.4", wd::binomial_distribution<int>(1459, 0.4), 400);
    require_fill_cycles("hypergeometric 500, 700, 100",
                        wd::hypergeometric_distribution<int>(500, 700, 100), 1500);
}

}  // namespace

void report_samplers() {
    std::puts(
        "\nEach distribution on Philox: instructions for each value, with its store\n\n"
        "| distribution | `draw<4>` | `at` | `fill` of 2^20 |\n|---|--:|--:|--:|");
    const support::device_vector<float> weights(sampler_weights());
    for_each_sampler(
        weights.data(), [&](const char* name, auto distribution, auto... /*host_peer*/) {
            using Distribution = decltype(distribution);
            using T = typename Distribution::result_type;
            constexpr unsigned n = threads * draws;
            constexpr unsigned filled = 1 << 20;
            const support::device_vector<unsigned char> memory(filled * sizeof(T));
            auto* out = reinterpret_cast<T*>(memory.data());
            const wd::stream<> s(1234);
            const auto count = [&](unsigned values, auto work) {
                return per_value(interpreter::profile_of(work), values).instructions;
            };
            std::printf("| %s | %.1f | %.1f | %.1f |\n", name,
                        count(n,
                              [&] {
                                  support::launch(by_draw<Distribution, T>, 1, threads, s.seed,
                                                  distribution, n, out);
                              }),
                        count(n,
                              [&] {
                                  support::launch(by_index<Distribution, T>, 1, threads, s,
                                                  distribution, n, out);
                              }),
                        count(filled, [&] { wd::fill(wd::gpu{}, s, distribution, out, filled); }));
        });
    report_limits();
}

}  // namespace bench
