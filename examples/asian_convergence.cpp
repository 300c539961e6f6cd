// Prints the error of asian_option's price against the number of paths: for Philox, for Sobol, and
// for Owen-scrambled Sobol with a Brownian bridge. scripts/plot-convergence draws it.
//
// Usage: asian_convergence [--quick]
#include <cstdio>
#include <cstring>
#include <numeric>
#include <vector>

#include <support/device.hpp>
#include <wavedice/fill.hpp>
#include <wavedice/sobol_directions.hpp>

#include "asian_option.hpp"

namespace wd = wavedice;

namespace {

// The number of paths in one block, which is also the smallest number that is reported.
constexpr unsigned chunk = 256;
constexpr unsigned replicates = 16;
using normal = wd::normal_distribution<float>;

// Coordinate d of path p is at normals[d * paths + p].
template <bool Bridged>
__global__ void pay(const float* normals, unsigned paths, float* payoffs) {
    const unsigned id = support::thread_id();
    constexpr float dt = years / steps;
    wd::array<float, steps> motion;
    WAVEDICE_UNROLL
    for (int d = 0; d < steps; ++d) motion[d] = normals[static_cast<std::size_t>(d) * paths + id];
    if constexpr (Bridged) {
        motion = wd::brownian_bridge(motion, years);
    } else {
        float position = 0;
        WAVEDICE_UNROLL
        for (int i = 0; i < steps; ++i) motion[i] = position += sqrtf(dt) * motion[i];
    }
    float sum = 0;
    WAVEDICE_UNROLL
    for (int i = 0; i < steps; ++i) {
        sum += expf((interest - volatility * volatility / 2) * dt * static_cast<float>(i + 1) +
                    volatility * motion[i]);
    }
    payoffs[id] = fmaxf(spot * sum / steps - strike, 0);
}

using curve = std::vector<double>;  // at 256, 512, 1024... paths

template <bool Bridged, class Fill>
curve prices(unsigned paths, Fill fill) {
    const support::device_vector<float> normals(std::size_t{paths} * steps);
    const support::device_vector<float> on_gpu(paths);
    fill(normals.data());
    support::launch(pay<Bridged>, paths / chunk, chunk, normals.data(), paths, on_gpu.data());
    const std::vector<float> payoffs = on_gpu.to_host();
    curve found;
    for (unsigned n = chunk; n <= paths; n *= 2)
        found.push_back(discount() * std::accumulate(payoffs.begin(), payoffs.begin() + n, 0.0) /
                        n);
    return found;
}

// The root mean square error of the runs, at one number of paths.
double error_of(const std::vector<curve>& runs, std::size_t size, double truth) {
    double sum = 0;
    for (const curve& run : runs) sum += std::pow(run[size] - truth, 2);
    return std::sqrt(sum / static_cast<double>(runs.size()));
}

}  // namespace

int main(int argc, char** argv) try {
    const bool quick = argc == 2 && std::strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !quick) throw std::invalid_argument("usage: asian_convergence [--quick]");
    if (!support::has_device()) {
        std::fputs("no GPU found\n", stderr);
        return 77;
    }
    const unsigned paths = quick ? 1 << 14 : 1 << 18;
    const support::device_vector<std::uint32_t> directions(
        wd::sobol_directions<std::uint32_t>(steps));
    const auto filler = [&](auto points) {
        return [=](float* out) {
            wd::fill(wd::gpu{}, points, normal(), out, paths, wd::point_order::dimension_major);
        };
    };
    const std::vector<curve> sobol{
        prices<false>(paths, filler(wd::sobol_stream<std::uint32_t>(directions.data(), steps)))};
    std::vector<curve> philox;
    std::vector<curve> owen;
    // The reference price is the mean of the longest Owen-scrambled runs. Its error is a quarter of
    // the error of one such run.
    double truth = 0;
    for (unsigned seed = 0; seed < replicates; ++seed) {
        philox.push_back(prices<false>(paths, [&](float* out) {
            wd::fill(wd::gpu{}, wd::stream<>(seed), normal(), out, std::size_t{paths} * steps);
        }));
        owen.push_back(prices<true>(
            paths, filler(wd::owen_sobol_stream<std::uint32_t>(directions.data(), steps, seed))));
        truth += owen.back().back() / replicates;
    }

    // Philox's error is c / sqrt(paths), so each row estimates c.
    const std::size_t rows = owen[0].size();
    double c_squared = 0;
    std::printf("# price %.5f\npaths Philox Sobol Owen+bridge\n", truth);
    for (std::size_t row = 0; row < rows; ++row) {
        std::printf("%u %.3g %.3g %.3g\n", chunk << row, error_of(philox, row, truth),
                    error_of(sobol, row, truth), error_of(owen, row, truth));
        c_squared +=
            std::pow(error_of(philox, row, truth), 2) * (chunk << row) / static_cast<double>(rows);
    }
    const double goal = std::sqrt(c_squared / 0x1p22);
    std::size_t enough = rows;
    while (enough > 0 && error_of(owen, enough - 1, truth) <= goal) --enough;
    if (enough == rows) throw std::runtime_error("the scrambled run never reached Philox's error");
    const unsigned saving = (1U << 22) / (chunk << enough);
    std::printf(
        "# Philox's error at 2^22 paths is %.2g. Owen+bridge needs %u paths: %u times fewer.\n",
        goal, chunk << enough, saving);
    return saving >= 100 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
