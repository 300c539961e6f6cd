#pragma once

#include <cstdint>

#include <support/device.hpp>
#include <wavedice/device_discrete_table.hpp>
#include <wavedice/sobol_directions.hpp>
#include <wavedice/wavedice.hpp>

// Uses every table that a kernel can reach.
__host__ __device__ inline std::uint64_t use_tables(std::uint64_t n) {
    wavedice::mwc128x rng(1, n, n);
    return wavedice::poisson_distribution<>(1e12)(rng) + wavedice::xorwow(1, n, n)() +
           wavedice::mrg32k3a(1, n, n)() + wavedice::taus_lcg(1, n, n)();
}

__device__ std::uint64_t use_tables_in_second_file(std::uint64_t n);
