// The kernel that simulates the option's paths, and its sources of normals.
#pragma once

#include <cstdint>

#include <hip/hip_runtime.h>

#include <wavedice/wavedice.hpp>

#include "asian_option.hpp"

namespace wd = wavedice;

constexpr int batch = 8;  // paths that a thread advances together

using normal = wd::normal_distribution<float>;

// Each thread has a subsequence of its own.
template <class Engine>
struct pseudo_random {
    using argument = std::uint64_t;
    Engine rng;

    __device__ pseudo_random(std::uint64_t seed, unsigned thread) : rng(seed, thread) {}
    __device__ auto draw(normal& shock, std::uint64_t /*first_path*/, int /*step*/) {
        return wd::draw<batch>(shock, rng);
    }
};

// A path is a point of the sequence, and a time step is a dimension.
template <class Word>
struct quasi_random {
    using argument = const Word*;
    const Word* directions;

    __device__ quasi_random(const Word* table, unsigned /*thread*/) : directions(table) {}
    __device__ auto draw(normal& shock, std::uint64_t first_path, int step) {
        wd::sobol_engine<Word> points(directions + 8 * sizeof(Word) * static_cast<unsigned>(step),
                                      first_path);
        return wd::draw<batch>(shock, points);
    }
};

// The same points under an Owen scramble.
template <class Word, std::uint64_t Seed>
struct scrambled {
    using argument = const Word*;
    wd::owen_sobol_stream<Word> points;

    __device__ scrambled(const Word* table, unsigned /*thread*/) : points(table, steps, Seed) {}
    __device__ auto draw(normal& shock, std::uint64_t first_path, int step) {
        auto dimension = points.engine(static_cast<unsigned>(step), first_path);
        return wd::draw<batch>(shock, dimension);
    }
};

struct moments {
    double sum = 0;
    double sum_of_squares = 0;

    __host__ __device__ void add(double x) {
        sum += x;
        sum_of_squares += x * x;
    }
    void add(const moments& other) {
        sum += other.sum;
        sum_of_squares += other.sum_of_squares;
    }
};

struct payoffs {
    moments arithmetic;
    moments geometric;
};

template <class Source>
__global__ void simulate(typename Source::argument argument, std::uint64_t paths, payoffs* out) {
    const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    const std::uint64_t stride = std::uint64_t{gridDim.x} * blockDim.x * batch;
    constexpr float dt = years / steps;
    normal log_return((interest - volatility * volatility / 2) * dt, volatility * sqrtf(dt));
    Source source(argument, id);
    payoffs total;

    for (std::uint64_t first = std::uint64_t{id} * batch; first < paths; first += stride) {
        float log_growth[batch] = {};
        float growth_sum[batch] = {};
        float log_growth_sum[batch] = {};
        for (int step = 0; step < steps; ++step) {
            const auto returns = source.draw(log_return, first, step);
            for (int i = 0; i < batch; ++i) {
                log_growth[i] += returns[i];
                growth_sum[i] += expf(log_growth[i]);
                log_growth_sum[i] += log_growth[i];
            }
        }
        for (int i = 0; i < batch; ++i) {
            if (first + static_cast<unsigned>(i) >= paths) continue;
            total.arithmetic.add(fmaxf(spot * growth_sum[i] / steps - strike, 0));
            total.geometric.add(fmaxf(spot * expf(log_growth_sum[i] / steps) - strike, 0));
        }
    }
    out[id] = total;
}
