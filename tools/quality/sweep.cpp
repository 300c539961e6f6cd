// Runs each one-word float transform on all 2^32 words, in a kernel, and prints the worst errors
// against the C library's double functions. The argument is a stride between words, for a quick
// run.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <support/device.hpp>
#include <wavedice/wavedice.hpp>

namespace wd = wavedice;

constexpr double pi = 3.141592653589793;
constexpr unsigned threads = 1U << 16;

// A computed value, the exact value for the same word, and the difference between their CDFs.
struct outcome {
    float value;
    double exact;
    double cdf_error;
};

// The midpoint of the interval in (0, 1) that a word represents. Both it and its complement are
// exact in a double.
__device__ double middle(std::uint32_t word) { return (word + 0.5) * 0x1p-32; }

#define TRANSFORM(name, value, exact, cdf)                          \
    template <class Math>                                           \
    struct name {                                                   \
        __device__ static outcome of(std::uint32_t word) {          \
            const double p = middle(word);                          \
            const double x = value;                                 \
            return {static_cast<float>(x), exact, fabs((cdf) - p)}; \
        }                                                           \
    }
#define INVERTED(name, ...) (wd::name##_distribution<float, Math>(__VA_ARGS__).invert(word))

template <class Math>
__device__ float radius_of(std::uint32_t word) {
    return wd::detail::gaussian<float, Math>{0, 1}.radius(wd::detail::unit_midpoint<float>(word));
}

TRANSFORM(uniform, wd::uniform_real_distribution<float>().invert(word), p, x);
TRANSFORM(radius, radius_of<Math>(word), sqrt(-2 * log(p)), exp(-x* x / 2));
TRANSFORM(exponential, INVERTED(exponential, 1), -log(1 - p), 1 - exp(-x));
TRANSFORM(cauchy, INVERTED(cauchy, 0), p < 0.5 ? -1 / tan(pi * p) : 1 / tan(pi * (1 - p)),
          0.5 + atan(x) / pi);
TRANSFORM(laplace, INVERTED(laplace, 0), p < 0.5 ? log(2 * p) : -log(2 - 2 * p),
          x < 0 ? exp(x) / 2 : 1 - exp(-x) / 2);
TRANSFORM(logistic, INVERTED(logistic, 0), log(p / (1 - p)), 1 / (1 + exp(-x)));
TRANSFORM(gumbel, INVERTED(extreme_value, 0), -log(-log(p)), exp(-exp(-x)));
TRANSFORM(weibull, INVERTED(weibull, 2), sqrt(-log(1 - p)), 1 - exp(-x * x));

// One step of Newton's method squares an error that is already below 1e-6.
template <class Math>
struct normal_quantile {
    __device__ static outcome of(std::uint32_t word) {
        const double p = middle(word);
        const double x = INVERTED(normal, 0);
        const double miss =
            p < 0.5 ? erfc(-x / sqrt(2.0)) / 2 - p : (1 - p) - erfc(x / sqrt(2.0)) / 2;
        return {static_cast<float>(x), x - miss * sqrt(2 * pi) * exp(x * x / 2), fabs(miss)};
    }
};

// Reports the worse of the sine and the cosine. The CDF error is the error in the angle.
template <class Math>
struct angle {
    __device__ static outcome of(std::uint32_t word) {
        const auto found = Math::sincos(word);
        const double sine = sin(2 * pi * middle(word));
        const double cosine = cos(2 * pi * middle(word));
        const double turn = fabs(found.sine * cosine - found.cosine * sine) / (2 * pi);
        return fabs(found.sine - sine) > fabs(found.cosine - cosine)
                   ? outcome{found.sine, sine, turn}
                   : outcome{found.cosine, cosine, turn};
    }
};

struct errors {
    double cdf = 0;
    double value = 0;
    double reach = 0;

    // A NaN counts as the largest error.
    __host__ __device__ static void raise(double& worst, double x) {
        if (!(x <= worst)) worst = x >= 0 ? x : HUGE_VAL;
    }
    __host__ __device__ void add(const errors& other) {
        raise(cdf, other.cdf);
        raise(value, other.value);
        raise(reach, other.reach);
    }
};

template <class Transform>
__global__ void sweep(std::uint64_t step, errors* out) {
    errors worst;
    const std::uint64_t first = std::uint64_t{support::thread_id()} << 16;
    for (std::uint64_t word = first; word < first + (1 << 16); word += step) {
        const outcome found = Transform::of(static_cast<std::uint32_t>(word));
        const double size = fabs(found.exact) > 1 ? fabs(found.exact) : 1;
        worst.add(
            {found.cdf_error, fabs(found.value - found.exact) / size, fabs(double{found.value})});
    }
    out[support::thread_id()] = worst;
}

// Returns whether the CDF is within the promised 1e-6.
template <class Transform>
bool print_row(const char* name, std::uint64_t step) {
    const support::device_vector<errors> out(threads);
    support::launch(sweep<Transform>, threads / 256, 256, step, out.data());
    errors worst;
    for (const errors& one : out.to_host()) worst.add(one);
    std::printf("| %s | %.1e | %.1e | %.3g |\n", name, worst.cdf, worst.value, worst.reach);
    std::fflush(stdout);
    return worst.cdf < 1e-6;
}

int main(int argc, char** argv) try {
    if (!support::has_device()) return 77;
    const std::uint64_t step = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 1;
    if (step == 0 || step > 1 << 16)
        throw std::invalid_argument("the step must be from 1 to 65536");
    std::puts("| transform | CDF error | value error | largest size |\n|---|--:|--:|--:|");
    bool within = print_row<uniform<wd::hardware>>("uniform", step);
    within &= print_row<radius<wd::hardware>>("Box-Muller's radius", step);
    within &= print_row<radius<wd::portable>>("the same, `wd::portable`", step);
    within &= print_row<angle<wd::hardware>>("Box-Muller's angle", step);
    within &= print_row<normal_quantile<wd::hardware>>("normal quantile", step);
    within &= print_row<exponential<wd::hardware>>("exponential", step);
    within &= print_row<cauchy<wd::hardware>>("Cauchy", step);
    within &= print_row<laplace<wd::hardware>>("Laplace", step);
    within &= print_row<logistic<wd::hardware>>("logistic", step);
    within &= print_row<gumbel<wd::hardware>>("Gumbel", step);
    within &= print_row<weibull<wd::hardware>>("Weibull, shape 2", step);
    return within ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
