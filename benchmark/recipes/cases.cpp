// This file is built with --use_fast_math, which helps the peers and the code that both sides
// share.
#include "cases.hpp"

#include <wavedice/device_brownian_bridge_plan.hpp>
#include <wavedice/device_owen_sobol_table.hpp>
#include <wavedice/fill_gpu.hpp>
#include <wavedice/sobol_directions.hpp>

#include "equal_error.hpp"
#include "peers.hpp"
#include "quasi_paths.hpp"

namespace bench {
namespace {

namespace wd = wavedice;
using support::device_vector;
using support::launch;
using table_points = wd::owen_table_stream<wd::device_memory>;
using visitor = std::function<void(const recipe_case&)>;

// Unlike hipMemcpy, this can copy in place.
__global__ void copy_packets(const uint4* from, uint4* to) {
    to[support::thread_id()] = from[support::thread_id()];
}

// The traffic of a kernel that reads and writes `item_size` bytes for each item.
memory_traffic make_copy(const void* from, void* to, std::size_t item_count,
                         std::size_t item_size) {
    const auto block_count = static_cast<unsigned>(item_count * item_size / sizeof(uint4) / 256);
    return {2.0 * static_cast<double>(item_size), [=] {
                launch(copy_packets, block_count, 256, static_cast<const uint4*>(from),
                       static_cast<uint4*>(to));
            }};
}

memory_traffic make_memset(void* to, std::size_t item_count, std::size_t item_size) {
    return {static_cast<double>(item_size),
            [=] { support::check(hipMemsetAsync(to, 0, item_count * item_size, nullptr)); }};
}

void thermostats(unsigned scale, const visitor& visit) {
    using namespace thermostat;
    const unsigned blocks = 16 * scale;
    std::vector<particle> start(std::size_t{blocks} * 256);
    for (unsigned i = 0; i < start.size(); ++i) start[i].tag = i;
    const device_vector now(start);
    const device_vector next(start);
    const bath heat{1, 2, 0.5f, 1};
    visit({"thermostats", "Langevin, a particle", start.size(),
           [&] { launch(langevin<>, blocks, 256, heat, now.data()); },
           [&] { launch(langevin<peer::noise>, blocks, 256, heat, now.data()); }, 1,
           make_copy(now.data(), now.data(), start.size(), sizeof(particle))});
    visit({"thermostats", "DPD, a particle", start.size(),
           [&] { launch(dpd<>, blocks, 256, heat, 4, 1, now.data(), next.data()); },
           [&] { launch(dpd<peer::noise>, blocks, 256, heat, 4, 1, now.data(), next.data()); }, 1,
           make_copy(now.data(), next.data(), start.size(), sizeof(particle))});
}

void epidemics(unsigned scale, const visitor& visit) {
    using namespace epidemic;
    const unsigned blocks = 2 * scale;
    const std::vector<town> start(std::size_t{blocks} * 64, {99'000, 1000, 0, 0});
    const device_vector initial_towns(start);
    const device_vector towns(start);
    const device_vector<wd::mwc128x> ours(start.size());
    const device_vector<peer::counts::engine> theirs(start.size());
    wd::seed_states(wd::gpu{}, wd::stream<wd::mwc128x>(1), ours.data(), start.size());
    launch(peer::seed_towns, blocks, 64, theirs.data());
    const auto run = [&](auto kernel, auto* engines) {
        support::check(hipMemcpy(towns.data(), initial_towns.data(), start.size() * sizeof(town),
                                 hipMemcpyDeviceToDevice));
        launch(kernel, blocks, 64, disease{0.5, 0.24, 0.01}, 100, towns.data(), engines);
    };
    visit({"epidemic", "a day of a town", 100 * start.size(), [&] { run(advance<>, ours.data()); },
           [&] { run(advance<peer::counts>, theirs.data()); }});
}

void baskets(unsigned scale, const visitor& visit) {
    using namespace basket;
    const unsigned blocks = 8 * scale;
    const device_vector directions(wd::sobol_directions<unsigned>(assets));
    const device_vector<payoffs> sums(std::size_t{blocks} * 256);
    const wd::owen_sobol_stream<std::uint32_t> points(directions.data(), assets, 1);
    const wd::device_owen_sobol_table table(wd::owen_sobol_table(assets, 1));
    const market law = make_market();
    const auto add = [&](const char* job, const char* name, auto kernel, auto source) {
        visit({job, name, std::size_t{blocks} * 256 * paths_per_thread,
               [&] { launch(kernel, blocks, 256, source, law, sums.data()); },
               [&] {
                   launch(peer::price_basket, blocks, 256, directions.data(), uint4{1, 2, 3, 4},
                          law, sums.data());
               },
               basket_peer_path_ratio});
    };
    add("basket option", "a path", walk<wd::owen_sobol_stream<std::uint32_t>>, points);
    add("", "the same by `point(k)`", simulate<table_points>, table.points());
}

void transformers(unsigned scale, const visitor& visit) {
    using namespace transformer;
    const unsigned blocks = 2048 * std::min(scale, 64U);
    const std::size_t n = std::size_t{blocks} * 256 * 8;
    const device_vector<wd::bfloat16> values(n);
    auto* packets = reinterpret_cast<packet*>(values.data());
    const wd::stream<> s(1);
    visit({"transformer", "a weight", n,
           [&] {
               wd::fill(wd::gpu{}, s,
                        wd::truncated_normal_distribution<wd::bfloat16>(0, 0.02f, -0.04f, 0.04f),
                        values.data(), n);
           },
           [&] { launch(peer::initialise, blocks, 256, 1, 0.9545f, 0.02828f, 0.04f, packets); }, 1,
           make_memset(packets, n, sizeof(wd::bfloat16))});
    const dropout_key key{1, 2, wd::bernoulli16_distribution(0.9f)};
    visit({"transformer", "dropout of a value", n,
           [&] { launch(drop_out<>, blocks, 256, key, packets); },
           [&] { launch(drop_out<peer::mask>, blocks, 256, key, packets); }, 1,
           make_copy(packets, packets, n, sizeof(wd::bfloat16))});

    constexpr unsigned rows = 8;
    constexpr unsigned columns = 128'000;
    wd::fill(wd::gpu{}, s, wd::normal_distribution<wd::bfloat16>(0, 3), values.data(),
             std::size_t{rows} * columns);
    const device_vector<unsigned> tokens(rows);
    visit(
        {"transformer", "a logit", std::size_t{rows} * columns,
         [&] { wd::sample_logits(wd::gpu{}, s, values.data(), rows, columns, 0.8, tokens.data()); },
         [&] {
             launch(peer::sample_tokens, rows, 1024, 1,
                    reinterpret_cast<std::uint16_t*>(values.data()), columns, 1.8f, tokens.data());
         },
         1,
         // Reading a logit's two bytes is as much traffic as copying one.
         make_copy(packets, packets + n / 16, std::size_t{rows} * columns, 1)});
}

void pictures(unsigned scale, const visitor& visit) {
    using namespace tracer;
    const scene view{scale == 1 ? 64U : 1024U, tracer_sample_count, tracer_ball_albedo,
                     tracer_floor_albedo, 1};
    const device_vector<float> image(std::size_t{view.width} * view.width);
    const unsigned blocks = view.width * view.width / 256;
    visit({"path tracer", "a path", std::size_t{blocks} * 256 * view.samples,
           [&] { launch(render<owen_directions>, blocks, 256, view, image.data()); },
           [&] { launch(render<peer::directions>, blocks, 256, view, image.data()); },
           tracer_peer_path_ratio});
}

}  // namespace

void for_each_recipe(unsigned scale, const visitor& visit) {
    for (const auto job : {thermostats, epidemics, baskets, transformers, pictures})
        job(scale, visit);
}

void for_each_quasi_case(unsigned scale, const std::function<void(const quasi_case&)>& visit) {
    using namespace quasi;
    constexpr int step_count = 64;
    constexpr unsigned dimension_count = 2 * step_count;
    const unsigned path_count = 2048 * scale;
    // A seek's cost depends on the index, so a small run takes the last of 2^20 points.
    const unsigned offset = std::max(1U << 20, path_count) - path_count;

    const device_vector directions(wd::sobol_directions<unsigned>(dimension_count));
    const device_vector<unsigned> shifts(dimension_count);
    wd::fill(wd::gpu{}, wd::stream<>(1), wd::bits_distribution<>(), shifts.data(), dimension_count);
    const curand_points peer_points{directions.data(), shifts.data(), offset};
    using plain_points = wd::owen_sobol_stream<std::uint32_t>;
    const plain_points plain(directions.data(), dimension_count, 1, offset);
    const wd::device_owen_sobol_table table(wd::owen_sobol_table(dimension_count, 1));
    const table_points tabulated = table.points().after(offset);

    const device_vector<float> prices(path_count);
    const auto bind_steps = [&](auto kernel, auto points, unsigned paths_per_thread) {
        return [=, out = prices.data()] {
            launch(kernel, path_count / paths_per_thread / 256, 256, points, step_count, out);
        };
    };
    const std::size_t total_steps = std::size_t{path_count} * step_count;
    const auto peer_steps = bind_steps(integrate_by_batch<curand_points>, peer_points, batch_size);
    visit({"a step by `point(k)` of a table", total_steps, 100,
           bind_steps(integrate_by_point<table_points>, tabulated, 1), peer_steps});
    visit({"a step by `point(k)` with no table", total_steps, 132,
           bind_steps(integrate_by_point<plain_points>, plain, 1), peer_steps});
    visit({"a step of eight paths by `engine(d, k)`", total_steps, 60,
           bind_steps(integrate_by_batch<owen_batches>, owen_batches{plain}, batch_size),
           peer_steps});

    std::vector<double> times(step_count);
    for (std::size_t i = 0; i < times.size(); ++i)
        times[i] = static_cast<double>(i + 1) / step_count;
    const wd::device_brownian_bridge_plan plan(
        wd::brownian_bridge_plan<double>(times.data(), step_count, 2));
    const device_vector<double> log_prices(path_count);
    const auto bind_heston = [&](auto points) {
        return [=, motion = plan.motion(), out = log_prices.data()] {
            launch(integrate_heston<decltype(points)>, path_count / 256, 256, points, motion, out);
        };
    };
    visit({"a Heston path by a plan and a table", path_count, 20'000, bind_heston(tabulated),
           bind_heston(peer_points)});
}

}  // namespace bench
