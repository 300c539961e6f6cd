// Prices an Asian call option in a kernel, once with each engine.
//
// Usage: asian_option [--all-engines] [PATHS]
//
// The payoff depends on the arithmetic mean of 64 prices, and the option's price has no closed
// form. The same paths also price the option on the geometric mean, which does have one, so each
// engine's error can be measured.
#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include <hip/hip_runtime.h>

#include <wavedice/sobol_directions.hpp>

#include "asian_paths.hpp"

constexpr unsigned block_size = 256;
constexpr unsigned most_threads = 1U << 18;
constexpr std::uint64_t most_paths = std::uint64_t{1} << 32;  // all of Sobol32's points

namespace {

void check(hipError_t status) {
    if (status == hipSuccess) return;
    std::fprintf(stderr, "HIP error: %s\n", hipGetErrorString(status));
    std::exit(EXIT_FAILURE);
}

// The log of the geometric mean is normal: A. Kemna and A. Vorst (1990), for discrete dates.
double closed_form_geometric_price() {
    const double variance_rate = double{volatility} * volatility * years;
    const double mean = std::log(double{spot}) +
                        (double{interest} * years - variance_rate / 2) * (steps + 1) / (2 * steps);
    const double variance = variance_rate * (steps + 1) * (2 * steps + 1) / (6 * steps * steps);
    const double d = (mean - std::log(double{strike})) / std::sqrt(variance);
    const auto cdf = [](double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; };
    return discount() *
           (std::exp(mean + variance / 2) * cdf(d + std::sqrt(variance)) - strike * cdf(d));
}

struct estimate {
    double price;
    double standard_error;

    estimate(const moments& payoff, double paths)
        : price(discount() * payoff.sum / paths),
          standard_error(discount() *
                         std::sqrt((payoff.sum_of_squares - payoff.sum * payoff.sum / paths) /
                                   (paths - 1) / paths)) {}

    // Sobol points are not independent, so the usual standard error says nothing about them.
    void print(bool independent, int width) const {
        std::printf(independent ? " %*.5f %10.5f" : " %*.5f          -", width, price,
                    standard_error);
    }
};

// Prints one row. Returns whether the geometric option's price is within six standard errors of its
// exact value.
template <class Source>
bool price(const char* engine, typename Source::argument argument, std::uint64_t paths,
           bool independent = true) {
    const std::uint64_t threads =
        std::min<std::uint64_t>((paths + batch - 1) / batch, most_threads);
    const auto blocks = static_cast<unsigned>((threads + block_size - 1) / block_size);
    std::vector<payoffs> results(std::size_t{blocks} * block_size);
    payoffs* out = nullptr;
    check(hipMalloc(&out, results.size() * sizeof(payoffs)));

    const auto run = [&](unsigned grid, std::uint64_t count) {
        hipLaunchKernelGGL(simulate<Source>, dim3(grid), dim3(block_size), 0, nullptr, argument,
                           count, out);
        check(hipGetLastError());
        check(hipDeviceSynchronize());
    };
    run(1, 1);  // loads the kernel, so that loading is not timed
    const auto start = std::chrono::steady_clock::now();
    run(blocks, paths);
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    check(hipMemcpy(results.data(), out, results.size() * sizeof(payoffs), hipMemcpyDeviceToHost));
    check(hipFree(out));

    payoffs total;
    for (const payoffs& thread : results) {
        total.arithmetic.add(thread.arithmetic);
        total.geometric.add(thread.geometric);
    }
    const auto count = static_cast<double>(paths);
    const estimate geometric(total.geometric, count);
    const double error = geometric.price - closed_form_geometric_price();
    std::printf("%-12s", engine);
    estimate(total.arithmetic, count).print(independent, 10);
    geometric.print(independent, 11);
    std::printf(" %+10.5f %11.3g\n", error, count * steps / seconds.count());
    return std::abs(error) < 6 * geometric.standard_error;
}

template <class Word, class Source = quasi_random<Word>>
bool price_with_sobol(const char* engine, std::uint64_t paths) {
    const std::vector<Word> directions = wd::sobol_directions<Word>(steps);
    Word* table = nullptr;
    check(hipMalloc(&table, directions.size() * sizeof(Word)));
    check(hipMemcpy(table, directions.data(), directions.size() * sizeof(Word),
                    hipMemcpyHostToDevice));
    const bool right = price<Source>(engine, table, paths, false);
    check(hipFree(table));
    return right;
}

bool parse_paths(const char* text, std::uint64_t& paths) {
    const char* end = text + std::strlen(text);
    const auto [rest, error] = std::from_chars(text, end, paths);
    return error == std::errc() && rest == end && paths >= 1000 && paths <= most_paths;
}

}  // namespace

int main(int argc, char** argv) try {
    std::uint64_t paths = 1 << 20;
    const bool all_engines = argc > 1 && std::strcmp(argv[1], "--all-engines") == 0;
    const int numbers = argc - (all_engines ? 2 : 1);
    if (numbers > 1 || (numbers == 1 && !parse_paths(argv[argc - 1], paths))) {
        std::fputs(
            "usage: asian_option [--all-engines] [PATHS], with PATHS a whole number from 1000 to "
            "4294967296\n",
            stderr);
        return 2;
    }
    hipDeviceProp_t device{};
    if (const hipError_t status = hipGetDeviceProperties(&device, 0); status != hipSuccess) {
        std::fprintf(stderr, "no GPU: %s\n", hipGetErrorString(status));
        return 77;
    }
    std::printf("Asian call: spot %g, strike %g, interest %g, volatility %g, %g year, %d steps\n",
                spot, strike, interest, volatility, years, steps);
    std::printf("Device: %s\nPaths: %llu\nClosed-form geometric price: %.5f\n\n", device.name,
                static_cast<unsigned long long>(paths), closed_form_geometric_price());
    std::puts("engine       arithmetic std. error   geometric std. error      error   samples/s");

    constexpr std::uint64_t seed = 2027;
    std::vector<bool> right{
        price<pseudo_random<wd::philox4x32>>("philox4x32", seed, paths),
        price<pseudo_random<wd::mwc128x>>("mwc128x", seed, paths),
        price<pseudo_random<wd::xorwow>>("xorwow", seed, paths),
        price<pseudo_random<wd::mrg32k3a>>("mrg32k3a", seed, paths),
        price<pseudo_random<wd::taus_lcg>>("taus_lcg", seed, paths),
        price_with_sobol<std::uint32_t>("sobol32", paths),
        price_with_sobol<std::uint64_t>("sobol64", paths),
    };
    if (all_engines) {
        right.insert(right.end(),
                     {
                         price<pseudo_random<wd::mrg31k3p>>("mrg31k3p", seed, paths),
                         price<pseudo_random<wd::lfsr113>>("lfsr113", seed, paths),
                         price<pseudo_random<wd::threefry2x32>>("threefry2x32", seed, paths),
                         price<pseudo_random<wd::threefry2x64>>("threefry2x64", seed, paths),
                         price<pseudo_random<wd::threefry4x32>>("threefry4x32", seed, paths),
                         price<pseudo_random<wd::threefry4x64>>("threefry4x64", seed, paths),
                         price_with_sobol<std::uint32_t, scrambled<std::uint32_t, seed>>(
                             "owen_sobol32", paths),
                         price_with_sobol<std::uint64_t, scrambled<std::uint64_t, seed>>(
                             "owen_sobol64", paths),
                     });
    }
    std::puts("\nerror: the geometric estimate less the closed form. A sample is one time step.");
    if (std::find(std::begin(right), std::end(right), false) == std::end(right)) return 0;
    std::fputs("an estimate is more than six standard errors from the closed form\n", stderr);
    return EXIT_FAILURE;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
