// Each kind of GPU fill, beside a plain kernel that writes the same values. gpu_fill_timings times
// them, and executed/ counts their instructions.
#pragma once

#include <string>

#include <support/device.hpp>
#include <wavedice/fill_gpu.hpp>
#include <wavedice/sobol_directions.hpp>

namespace bench {

namespace wd = wavedice;

constexpr unsigned plain_block_size = 256;

// Each thread draws 16 packets of 16 bytes from a subsequence of its own.
template <class T, class Source>
__global__ void draw_packets(std::uint64_t seed, Source source, T* out) {
    constexpr int size = 16 / sizeof(T);
    wd::philox4x32 rng(seed, support::thread_id());
    std::size_t k = std::size_t{support::thread_id()} * size;
    WAVEDICE_NO_UNROLL
    for (int packet = 0; packet < 16; ++packet, k += std::size_t{gridDim.x} * blockDim.x * size) {
        wd::array<T, size> values;
        if constexpr (wd::detail::source_traits<Source>::varies) {
            WAVEDICE_UNROLL
            for (unsigned i = 0; i < size; ++i) values[i] = static_cast<T>(source[k + i](rng));
        } else {
            const auto drawn = wd::draw<size>(static_cast<const Source&>(source), rng);
            WAVEDICE_UNROLL
            for (int i = 0; i < size; ++i) values[i] = static_cast<T>(drawn[i]);
        }
        const auto words = wd::detail::bit_cast<wd::array<std::uint32_t, 4>>(values);
        wd::detail::store_wide(out + k, words[0], words[1], words[2], words[3]);
    }
}

// Each thread walks `steps` points of one dimension, and stores them so that a warp's stores
// coalesce.
template <class Points, class Distribution>
__global__ void walk_points(Points points, Distribution distribution, unsigned steps, float* out) {
    const unsigned id = support::thread_id();
    auto engine =
        points.engine(id % points.dimensions, std::uint64_t{id / points.dimensions} * steps);
    out += id;
    WAVEDICE_NO_UNROLL
    for (; steps > 0; --steps, out += std::size_t{gridDim.x} * blockDim.x)
        *out = distribution(engine);
}

// Calls visit(name, values, fill, plain), where fill() and plain(1) each write that many values,
// and plain(d) launches a d-th of the blocks. `memory` holds n floats, and n is a multiple of 2^16.
// plain is nullptr for a fill that has no plain kernel.
template <class Visit>
void for_each_fill(void* memory, std::size_t n, Visit visit) {
    const wd::stream<> s(1234);
    const auto dense = [&](const char* name, auto source, auto* out) {
        using T = std::remove_pointer_t<decltype(out)>;
        const auto blocks = static_cast<unsigned>(n * sizeof(T) / 256 / plain_block_size);
        visit(
            name, n, [=] { wd::fill(wd::gpu{}, s, source, out, n); },
            [=](unsigned divisor) {
                support::launch(draw_packets<T, decltype(source)>, blocks / divisor,
                                plain_block_size, s.seed, source, out);
            });
    };
    auto* floats = static_cast<float*>(memory);
    auto* words = static_cast<unsigned*>(memory);
    auto* bytes = static_cast<std::uint8_t*>(memory);
    const wd::normal_distribution<float> normal;
    const wd::uniform_real_distribution<float> uniform;

    dense("bits", wd::bits_distribution<>(), words);
    dense("uniform", uniform, floats);
    dense("normal", normal, floats);
    const auto padded = [&](const char* name, wd::matrix_layout layout) {
        visit(
            name, layout.rows * layout.columns * layout.batches,
            [=] { wd::fill(wd::gpu{}, s, normal, floats, layout); }, nullptr);
    };
    padded("normal, 1000 rows padded to 1024", {1000, n / 1024, 1024});
    padded("normal, a batch of 60 x 64 padded to 64", {60, 64, 64, n / 4096, 4096});
    padded("normal, 1001 rows padded to 1024", {1001, n / 1024, 1024});
    const auto shard = [&](const char* name, const wd::tensor_layout& layout) {
        visit(name, n, [=] { wd::fill(wd::gpu{}, s, normal, floats, layout); }, nullptr);
    };
    const std::size_t sheets = n >> 16;
    shard("normal, a shard of 4 axes",
          wd::tensor_layout({sheets, 8, 16, 512}, {65536, 8192, 512, 1})
              .shard_of({sheets, 16, 64, 2048}, {0, 8, 16, 512}));
    shard("normal, transposed", wd::tensor_layout({4096, n / 4096}, {1, 4096}));
    visit(
        "normal, from index 1", n, [=] { wd::fill(wd::gpu{}, s, normal, floats, n, 1); }, nullptr);
    visit(
        "normal, after 1,001 values", n,
        [=] { wd::fill(wd::gpu{}, s.after(normal, 1001), normal, floats, n); }, nullptr);
    visit(
        "normal, at address + 4", n - 1, [=] { wd::fill(wd::gpu{}, s, normal, floats + 1, n - 1); },
        nullptr);

    dense("normal, bfloat16", wd::normal_distribution<wd::bfloat16>(),
          static_cast<wd::bfloat16*>(memory));
    dense("normal, half", wd::normal_distribution<wd::half>(), static_cast<wd::half*>(memory));
    dense("uniform, bfloat16", wd::uniform_real_distribution<wd::bfloat16>(),
          static_cast<wd::bfloat16*>(memory));
    dense("bits, 8-bit", wd::bits_distribution<std::uint8_t>(), bytes);
    dense("bernoulli, 8-bit", wd::bernoulli_distribution<float>(0.3f), bytes);
    const auto counts = [&](const char* name, auto distribution) {
        visit(name, n, [=] { wd::fill(wd::gpu{}, s, distribution, words, n); }, nullptr);
    };
    counts("poisson 4", wd::poisson_distribution<unsigned>(4));
    counts("poisson 45", wd::poisson_distribution<unsigned>(45));
    counts("poisson 10^4", wd::poisson_distribution<unsigned>(1e4));
    counts("binomial 30, 0.2", wd::binomial_distribution<unsigned>(30, 0.2));

    const support::device_vector<float> tensor(n);
    wd::fill(wd::gpu{}, s, uniform, tensor.data(), n);
    dense("per_element bernoulli, 8-bit",
          wd::per_element<wd::bernoulli_distribution<float>>(tensor.data()), bytes);
    dense("per_element exponential",
          wd::per_element<wd::exponential_distribution<float>>(tensor.data()), floats);
    dense("per_element rounding, bfloat16",
          wd::per_element<wd::stochastic_rounding<wd::bfloat16>>(tensor.data()),
          static_cast<wd::bfloat16*>(memory));

    const support::device_vector<std::uint32_t> directions(
        wd::sobol_directions<std::uint32_t>(100));
    const auto quasi = [&](const std::string& name, auto points, auto distribution) {
        const std::size_t count = n / points.dimensions;
        const auto steps = static_cast<unsigned>(std::min<std::size_t>(n >> 16, 256));
        for (const auto order : {wd::point_order::point_major, wd::point_order::dimension_major}) {
            visit(
                name + ", " + std::to_string(points.dimensions) +
                    (order == wd::point_order::point_major ? " dimensions by point"
                                                           : " dimensions by dimension"),
                count * points.dimensions,
                [=] { wd::fill(wd::gpu{}, points, distribution, floats, count, order); },
                [=](unsigned divisor) {
                    support::launch(walk_points<decltype(points), decltype(distribution)>,
                                    static_cast<unsigned>(n / steps / plain_block_size) / divisor,
                                    plain_block_size, points, distribution, steps, floats);
                });
        }
    };
    quasi("sobol uniform", wd::sobol_stream<std::uint32_t>(directions.data(), 3), uniform);
    quasi("sobol normal", wd::sobol_stream<std::uint32_t>(directions.data(), 100), normal);
    quasi("owen normal", wd::owen_sobol_stream<std::uint32_t>(directions.data(), 7, 1234), normal);

    const auto recurrence = [&](const std::string& name, auto from) {
        for (const std::size_t count : {std::min<std::size_t>(n, 1 << 20), n})
            visit(
                name + " normal, " + std::to_string(count), count,
                [=] { wd::fill(wd::gpu{}, from, normal, floats, count); }, nullptr);
    };
    recurrence("mwc128x", wd::stream<wd::mwc128x>(1234, 5));
    recurrence("xorwow", wd::stream<wd::xorwow>(1234, 5));
}

}  // namespace bench
