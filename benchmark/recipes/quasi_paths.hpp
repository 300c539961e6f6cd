// Paths from quasi-random points, as docs/quasi.md writes them, and the same on cuRAND.
#pragma once

#include <curand_kernel.h>

#include <support/device.hpp>
#include <wavedice/wavedice.hpp>

namespace bench::quasi {

namespace wd = wavedice;

using motion_type = wd::brownian_motion<double, wd::device_memory>;

// The consecutive paths of a thread that seeks once in each dimension, and then steps.
constexpr int batch_size = 8;

__device__ inline void advance_price(float& price, float z) {
    price += price * (0.001f + 0.02f * z);
}

template <class Points>
__global__ void integrate_by_point(Points points, int step_count, float* prices) {
    auto rng = points.point(support::thread_id());
    wd::normal_distribution<float> normal;
    float price = 1;
    for (int step = 0; step < step_count; ++step) advance_price(price, normal(rng));
    prices[support::thread_id()] = price;
}

struct owen_batches {
    wd::owen_sobol_stream<std::uint32_t> points;

    __device__ wd::array<float, batch_size> draw(unsigned dimension, unsigned first_path) const {
        return wd::draw<batch_size>(wd::normal_distribution<float>(),
                                    points.engine(dimension, first_path));
    }
};

struct curand_points {
    unsigned* directions;
    const unsigned* shifts;
    unsigned offset;

    __device__ curandStateScrambledSobol32_t seek(unsigned dimension, unsigned path) const {
        curandStateScrambledSobol32_t state;
        curand_init(directions + 32 * dimension, shifts[dimension], offset + path, &state);
        return state;
    }
    __device__ wd::array<float, batch_size> draw(unsigned dimension, unsigned first_path) const {
        auto state = seek(dimension, first_path);
        wd::array<float, batch_size> z;
        for (float& value : z) value = curand_normal(&state);
        return z;
    }
};

template <class Batches>
__global__ void integrate_by_batch(Batches batches, int step_count, float* prices) {
    float batch[batch_size];
    for (float& price : batch) price = 1;
    for (int step = 0; step < step_count; ++step) {
        const auto z = batches.draw(static_cast<unsigned>(step), support::thread_id() * batch_size);
        for (int i = 0; i < batch_size; ++i) advance_price(batch[i], z[i]);
    }
    for (int i = 0; i < batch_size; ++i) prices[support::thread_id() * batch_size + i] = batch[i];
}

template <class Points>
__device__ auto start_path(Points points, motion_type motion, unsigned path) {
    return motion.increments<2>(points.point(path));
}
// cuRAND has no bridge, so it gets ours.
__device__ inline auto start_path(curand_points points, motion_type motion, unsigned path) {
    return motion.increments_from_normals<2>([=](unsigned dimension) {
        auto state = points.seek(dimension, path);
        return curand_normal_double(&state);
    });
}

// Heston's model in doubles, by Euler steps with full truncation.
template <class Points>
__global__ void integrate_heston(Points points, motion_type motion, double* log_prices) {
    auto path = start_path(points, motion, support::thread_id());
    double log_price = 0;
    double variance = 0.04;
    for (int step = 0; step < motion.step_count(); ++step) {
        const auto dw = path.next();
        const double dt = motion.step_duration(step);
        const double positive = variance > 0 ? variance : 0;
        const double root = sqrt(positive);
        log_price += (0.03 - 0.5 * positive) * dt + root * dw[0];
        variance += 1.5 * (0.04 - positive) * dt + 0.3 * root * (-0.6 * dw[0] + 0.8 * dw[1]);
    }
    log_prices[support::thread_id()] = log_price;
}

}  // namespace bench::quasi
