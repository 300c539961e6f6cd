// Times MKL's fills for the rows of host_fills.cpp, with whichever generator and method is fastest.
#include <array>
#include <chrono>
#include <cstdio>
#include <memory>

#include <mkl.h>

#include "host_fills.hpp"

namespace bench {
namespace {

struct generator {
    const char* name;
    int id;
};
constexpr generator generators[] = {
    {"MCG31", VSL_BRNG_MCG31},         {"MCG59", VSL_BRNG_MCG59},
    {"R250", VSL_BRNG_R250},           {"MT19937", VSL_BRNG_MT19937},
    {"MT2203", VSL_BRNG_MT2203},       {"SFMT19937", VSL_BRNG_SFMT19937},
    {"MRG32k3a", VSL_BRNG_MRG32K3A},   {"ARS5", VSL_BRNG_ARS5},
    {"Philox", VSL_BRNG_PHILOX4X32X10}};

std::shared_ptr<void> new_stream(int id, unsigned seed) {
    VSLStreamStatePtr stream = nullptr;
    vslNewStream(&stream, id, seed);
    return {stream, [](VSLStreamStatePtr old) { vslDeleteStream(&old); }};
}

// The least of 20 tries, or a year if MKL refuses.
template <class T, class Generate>
double seconds_of(Generate generate, int id, int method) {
    const auto stream = new_stream(id, 1);
    std::vector<T> out(cached_elements);
    double least = 3e7;
    for (int i = 0; i < 20 && stream != nullptr; ++i) {
        const auto start = std::chrono::steady_clock::now();
        if (generate(method, stream.get(), int{cached_elements}, out.data()) != 0) break;
        least = std::min(
            least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return least;
}

// MKL numbers a distribution's methods from 0. Its streams are set up outside the timing.
template <class T, class Generate>
void add(const std::string& name, int methods, Generate generate) {
    generator best = generators[0];
    int method = 0;
    double least = 3e7;
    for (const generator& one : generators) {
        for (int other = 0; other < methods; ++other) {
            if (const double seconds = seconds_of<T>(generate, one.id, other); seconds < least) {
                least = seconds;
                best = one;
                method = other;
            }
        }
    }
    std::printf("MKL for %s: %s, method %d\n", name.c_str(), best.name, method);
    const std::array streams{new_stream(best.id, 1), new_stream(best.id, 2)};
    const auto add_row = [&](const char* table, const std::string& row, fill_size size) {
        add_fill<T>(table, row, "MKL", size.elements, [=](std::uint32_t, T* out, std::size_t n) {
            share_out(size.threads, out, n, [&](int thread, T* share, std::size_t count) {
                generate(method, streams[static_cast<std::size_t>(thread)].get(),
                         static_cast<int>(count), share);
            });
        });
    };
    add_row(in_cache, name, {cached_elements});
    if (name != "bits" && name != "uniform" && name != "normal") return;
    for (const fill_size size : sizes) add_row(by_size, size.row(name), size);
    for (const fill_size size : largest_sizes) add_row(out_of_cache, size.row(name), size);
}

// Only the inverse CDF keeps the points quasi-random. MKL's own direction numbers reach 40
// dimensions.
void add_sobol() {
    for (const std::uint32_t dimensions : sobol_dimensions) {
        if (dimensions > 40) continue;
        const auto add_row = [&](const char* name, auto generate) {
            add_fill<float>(quasi_random, sobol_row(name, dimensions), "MKL", sobol_elements,
                            [=, stream = std::shared_ptr<void>()](std::uint32_t call, float* out,
                                                                  std::size_t n) mutable {
                                if (call % 1024 == 0)
                                    stream = new_stream(VSL_BRNG_SOBOL, dimensions);
                                generate(stream.get(), static_cast<int>(n), out);
                            });
        };
        add_row("uniform",
                [](void* stream, int n, float* out) { vsRngUniform(0, stream, n, out, 0, 1); });
        add_row("normal", [](void* stream, int n, float* out) {
            vsRngGaussian(VSL_RNG_METHOD_GAUSSIAN_ICDF, stream, n, out, 0, 1);
        });
    }
}

}  // namespace

void register_mkl() {
    MKLVersion version;
    mkl_get_version(&version);
    std::printf("MKL %d.%d, on its code path for: %s\n", version.MajorVersion,
                version.UpdateVersion, version.Processor);
#define ADD(name, T, methods, function, ...)                               \
    add<T>(name, methods, [](int method, void* stream, int n, auto* out) { \
        return function(method, stream, n, out, ##__VA_ARGS__);            \
    })
    ADD("bits", unsigned, 1, viRngUniformBits32);
    ADD("uniform", float, 1, vsRngUniform, -1, 3);
    ADD("uniform, double", double, 1, vdRngUniform, -1, 3);
    ADD("uniform_int", int, 1, viRngUniform, 1, 7);
    ADD("bernoulli", int, 1, viRngBernoulli, 0.3);
    ADD("normal", float, 3, vsRngGaussian, 0, 1);
    ADD("normal, double", double, 3, vdRngGaussian, 0, 1);
    ADD("lognormal", float, 2, vsRngLognormal, 0, 1, 0, 1);
    ADD("exponential", float, 1, vsRngExponential, 0, 1);
    ADD("poisson 4", int, 2, viRngPoisson, 4);
    ADD("poisson 45", int, 2, viRngPoisson, 45);
    ADD("poisson 800", int, 2, viRngPoisson, 800);
    ADD("binomial 30, 0.2", int, 1, viRngBinomial, 30, 0.2);
    ADD("binomial 1459, 0.4", int, 1, viRngBinomial, 1459, 0.4);
    ADD("geometric 0.1", int, 1, viRngGeometric, 0.1);
    ADD("negative_binomial 5, 0.3", int, 1, viRngNegbinomial, 5, 0.3);
    static const auto rates = tensor<double>(100);
    ADD("poisson, a tensor of rates", int, 1, viRngPoissonV, rates.data());
    add_sobol();
    ADD("cauchy", float, 1, vsRngCauchy, 0, 1);
    ADD("laplace", float, 1, vsRngLaplace, 0, 1);
    ADD("extreme_value", float, 1, vsRngGumbel, 0, 1);
    ADD("weibull 1.5", float, 1, vsRngWeibull, 1.5f, 0, 1);
    ADD("gamma 0.4", float, 1, vsRngGamma, 0.4f, 0, 1);
    ADD("gamma 3", float, 1, vsRngGamma, 3, 0, 1);
    ADD("gamma 3, double", double, 1, vdRngGamma, 3, 0, 1);
    ADD("chi_squared 5", float, 1, vsRngChiSquare, 5);
    ADD("beta 0.5, 3", float, 1, vsRngBeta, 0.5f, 3, 0, 1);
}

}  // namespace bench
