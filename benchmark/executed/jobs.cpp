// Counts small whole kernels, each beside the same job written by hand on the bare engine.
#include <cstdio>

#include <support/device.hpp>
#include <wavedice/wavedice.hpp>

#include "report.hpp"

namespace bench {
namespace {

namespace wd = wavedice;
using wd::detail::bit_cast;
using wd::detail::bits_of;

constexpr unsigned threads = 256;

struct alignas(16) eight_floats : wd::array<float, 8> {};
struct buffers {
    wd::stream<> s;
    float keep;
    eight_floats* x;
    eight_floats* y;
};

template <bool IsByHand>
__global__ void langevin_step(buffers io) {
    const unsigned id = support::thread_id();
    const wd::normal_distribution<float> normal;
    const auto kick = IsByHand ? wd::draw<3>(normal, wd::philox4x32(io.s.seed, id, 4 * io.s.offset))
                               : wd::at<3>(io.s, normal, std::uint64_t{4} * id);
    WAVEDICE_UNROLL
    for (int i = 0; i < 3; ++i) io.y[id][i] = io.keep * io.x[id][i] + kick[i];
}

__global__ void keyed_langevin_step(buffers io) {
    const unsigned id = support::thread_id();
    const auto kick =
        wd::draw<3>(wd::normal_distribution<float>(), wd::keyed(io.s.seed, io.s.offset, id));
    WAVEDICE_UNROLL
    for (int i = 0; i < 3; ++i) io.y[id][i] = io.keep * io.x[id][i] + kick[i];
}

template <bool IsByHand>
__global__ void round_eight(buffers io) {
    const unsigned id = support::thread_id();
    const eight_floats x = io.x[id];
    wd::philox4x32 rng(io.s.seed, id);
    wd::array<std::uint32_t, 4> pairs;
    if constexpr (IsByHand) {
        pairs = rng.next<4>();
        WAVEDICE_UNROLL
        for (int i = 0; i < 4; ++i)
            pairs[i] = (bits_of(x[2 * i]) + (pairs[i] & 0xffff)) >> 16 |
                       ((bits_of(x[2 * i + 1]) + (pairs[i] >> 16)) & 0xffff0000);
    } else {
        pairs = bit_cast<decltype(pairs)>(wd::stochastic_round16<wd::bfloat16>(x, rng));
    }
    wd::detail::store_wide(io.y + id, pairs[0], pairs[1], pairs[2], pairs[3]);
}

template <bool IsByHand>
__global__ void drop_out_eight(buffers io, wd::bernoulli16_distribution trial, unsigned threshold) {
    const unsigned id = support::thread_id();
    eight_floats x = io.x[id];
    wd::philox4x32 rng(io.s.seed, id);
    wd::array<bool, 8> kept;
    if constexpr (IsByHand) {
        const auto words = rng.next<4>();
        WAVEDICE_UNROLL
        for (int i = 0; i < 8; ++i) kept[i] = (words[i / 2] >> i % 2 * 16 & 0xffff) < threshold;
    } else {
        kept = wd::draw<8>(static_cast<const wd::bernoulli16_distribution&>(trial), rng);
    }
    WAVEDICE_UNROLL
    for (int i = 0; i < 8; ++i) x[i] = kept[i] ? x[i] * io.keep : 0;
    io.y[id] = x;
}

}  // namespace

void report_jobs() {
    std::puts(
        "\nWhole kernels: instructions for each thread\n\n| kernel | wavedice | by hand "
        "|\n|---|--:|--:|");
    const support::device_vector<eight_floats> x(threads);
    const support::device_vector<eight_floats> y(threads);
    const buffers io{wd::stream<>(1234, 0, 4096), 0.9f, x.data(), y.data()};
    const auto add = [&](const char* name, double most, auto ours, auto by_hand, auto... more) {
        const auto count = [&](auto kernel) {
            return per_value(interpreter::profile_of(
                                 [&] { support::launch(kernel, 1, threads, io, more...); }),
                             threads)
                .instructions;
        };
        std::printf("| %s | %.0f | %.0f |\n", name, count(ours), count(by_hand));
        require_at_most(std::string(name) + ", over by hand", count(ours) / count(by_hand), most);
    };
    add("a Langevin step by `at<3>`", 1.5, langevin_step<false>, langevin_step<true>);
    add("a Langevin step by `keyed`", 1.02, keyed_langevin_step, langevin_step<true>);
    add("8 roundings by `stochastic_round16`", 1.15, round_eight<false>, round_eight<true>);
    add("dropout of 8 by `bernoulli16_distribution`", 1.15, drop_out_eight<false>,
        drop_out_eight<true>, wd::bernoulli16_distribution(0.9f), 58982U);
}

}  // namespace bench
