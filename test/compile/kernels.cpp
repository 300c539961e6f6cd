// Kernels for every GPU target and both run-time compilers, which have no standard headers.
#include "user_macros.hpp"
//
#include <curand_kernel.h>
#include <hiprand/hiprand_kernel.h>
#include <rocrand/rocrand_kernel.h>
#include <wavedice/wavedice.hpp>

#include "user_macros_stand.hpp"

namespace wd = wavedice;

template <class EngineT>
__device__ double sum(EngineT rng, double p) {
    return wd::draw<3>(wd::normal_distribution<float>(), rng)[2] +
           wd::lognormal_distribution<double, wd::portable>(0, p)(rng) +
           wd::uniform_real_distribution<wd::half>()(rng) + wd::exponential_distribution<>(p)(rng) +
           static_cast<double>(wd::uniform_int_distribution<long long>(1, 6)(rng)) +
           wd::bernoulli_distribution<>(p)(rng) + wd::poisson_distribution<int>(p)(rng);
}

extern "C" __global__ void drop_in(double* out, curandDiscreteDistribution_t table, unsigned id) {
    curandStatePhilox4_32_10_t a;
    hiprandStateMRG32k3a_t b;
    rocrand_state_threefry2x64_20 c;
    curand_init(1, id, 0, &a);
    hiprand_init(1, id, 0, &b);
    rocrand_init(1, id, 0, &c);
    *out = double{curand_normal4(&a).w} + curand_discrete(&a, table) +
           hiprand_log_normal(&b, 0, 1) + rocrand_uniform_double(&c);
}

extern "C" __global__ void kernel(double* out, const unsigned* directions, unsigned long long n) {
    *out = sum(wd::philox4x32(n, n, n), *out) + sum(wd::sobol32(directions, n), *out) +
           wd::mwc128x(n, n, n)() + wd::xorwow(n, n, n)() + wd::mrg32k3a(n, n, n)() +
           wd::taus_lcg(n, n, n)() + wd::mrg31k3p(n, n, n)() + wd::lfsr113(n, n, n)() +
           wd::owen_sobol32(directions, n, 1, n)();
}

__constant__ const wd::gamma_distribution<float> constant_gamma(2.5f);

extern "C" __global__ void conventions(float* out, unsigned id) {
    const auto [first, second] = wd::draw<2>(constant_gamma, wd::philox4x32(1, id));
    *out = first + second + (constant_gamma.min)() +
           (constant_gamma == wd::gamma_distribution<float>(*out) ? 1.0f : 0.0f);
}

extern "C" __global__ void by_index(double* out, const float* weights, wd::stream<> s, unsigned k) {
    const float x = weights[0];
    *out = wd::at<4>(s, wd::cauchy_distribution<float>(x), k)[3] +
           wd::at(s.fold_in(k), wd::beta_distribution<double>(x, 2), k) +
           wd::at(s, wd::truncated_normal_distribution<float>(x, 1, -2, 2), k) +
           wd::at(s, wd::binomial_distribution<int>(100, x), k) +
           wd::at(s, wd::bernoulli_mask_distribution<float>(x), k) +
           wd::at(s, wd::logit_categorical_distribution<float>(weights, k), k) +
           wd::at(s, wd::per_element<wd::stochastic_rounding<wd::bfloat16>>(weights), k) +
           wd::brownian_bridge(wd::at<4>(s, wd::normal_distribution<float>(), k))[1] +
           static_cast<double>(wd::permutation(s, k)(0));
}

__constant__ const wd::truncated_normal_distribution<wd::half> constant_weights(0, 1, -2, 2);

extern "C" __global__ void by_key(float* out, wd::owen_sobol_stream<unsigned> points, unsigned k) {
    wd::keyed rng(1, k, wd::unordered_pair(k, 7));
    *out = wd::ball_distribution<float>()(wd::split(rng))[0] + wd::owen_point<4>(1, k, k)[3] +
           wd::truncated_normal_distribution<float>()(points.point(k)) + constant_weights(rng) +
           wd::normal_quantile(*out);
}
