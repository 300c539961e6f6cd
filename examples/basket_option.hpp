// Calls on a basket of correlated assets. The payoffs take any engine, so the same code is Monte
// Carlo on Philox and quasi-Monte Carlo on a Sobol point.
#pragma once

#include <support/device.hpp>
#include <wavedice/wavedice.hpp>

namespace basket {

namespace wd = wavedice;

constexpr int assets = 4;
constexpr float strike = 100;
constexpr unsigned paths_per_thread = 32;
constexpr int batch_size = 4;

// The law of the assets' log prices at expiry.
using market = wd::multivariate_normal_distribution<float, assets>;

struct payoffs {
    float arithmetic;
    float geometric;  // which has a closed form

    __device__ void add(wd::array<float, assets> log_prices) {
        constexpr float weight = 1.0f / assets;
        float mean = 0;
        float mean_log = 0;
        for (const float x : log_prices) {
            mean += weight * expf(x);
            mean_log += weight * x;
        }
        arithmetic += fmaxf(mean - strike, 0);
        geometric += fmaxf(expf(mean_log) - strike, 0);
    }
};

// Each path has an engine of its own.
template <class Points>
__device__ auto engine_for(Points points, unsigned path) {
    return points.point(path);
}
__device__ inline auto engine_for(wd::stream<> s, unsigned path) {
    return wd::philox4x32(s.seed, path);
}

template <class Stream>
__global__ void simulate(Stream s, market law, payoffs* sums) {
    payoffs sum{};
    for (unsigned i = 0; i < paths_per_thread; ++i)
        sum.add(law(engine_for(s, support::thread_id() * paths_per_thread + i)));
    sums[support::thread_id()] = sum;
}

// The same sums for less work. An engine for each dimension steps from one point to the next, where
// point(k) has to seek, and draw<N> shares that work between consecutive points.
template <class Points>
__global__ void walk(Points points, market law, payoffs* sums) {
    typename Points::point_engine engines[assets];
    for (unsigned d = 0; d < assets; ++d)
        engines[d] = points.engine(d, std::uint64_t{support::thread_id()} * paths_per_thread);
    payoffs sum{};
    for (unsigned first = 0; first < paths_per_thread; first += batch_size) {
        wd::array<float, batch_size> batches[assets];
        for (int d = 0; d < assets; ++d)
            batches[d] = wd::draw<batch_size>(wd::normal_distribution<float>(), engines[d]);
        WAVEDICE_UNROLL
        for (int i = 0; i < batch_size; ++i) {
            wd::array<float, assets> z;
            for (int d = 0; d < assets; ++d) z[d] = batches[d][i];
            sum.add(law.from_standard(z));
        }
    }
    sums[support::thread_id()] = sum;
}

// Each asset starts at 100, with a volatility of 0.2 and a correlation of 0.5 with each other one.
// The term is a year, and the interest rate is 0.
constexpr float volatility = 0.2f;
constexpr float correlation = 0.5f;

inline market make_market() {
    wd::array<float, assets> mean{};
    wd::array<wd::array<float, assets>, assets> cholesky{};
    for (int i = 0; i < assets; ++i) {
        mean[i] = logf(100) - volatility * volatility / 2;
        for (int j = 0; j <= i; ++j) {
            float rest = volatility * volatility * (i == j ? 1 : correlation);
            for (int k = 0; k < j; ++k) rest -= cholesky[i][k] * cholesky[j][k];
            cholesky[i][j] = i == j ? sqrtf(rest) : rest / cholesky[j][j];
        }
    }
    return {mean, cholesky};
}

}  // namespace basket
