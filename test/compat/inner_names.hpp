// Part of calls.cpp: uses the names beneath the documented ones, and records what they give.
#pragma once

#include <cstddef>

#include <support/device.hpp>
#include <wavedice/sobol_directions.hpp>

#include "api.hpp"
#include "calls.hpp"

namespace calls::SIDE {
namespace {

struct recorder {
    reading* next;

    __host__ __device__ void add(int line, double tolerance, double x) {
        *next++ = {line, tolerance, x};
    }
    __host__ __device__ void add(int line, double tolerance, double2 v) {
        add(line, tolerance, v.x);
        add(line, tolerance, v.y);
    }
    __host__ __device__ void add(int line, double tolerance, float2 v) {
        add(line, tolerance, double2{v.x, v.y});
    }
    __host__ __device__ void add(int line, double tolerance, float4 v) {
        add(line, tolerance, double2{v.x, v.y});
        add(line, tolerance, double2{v.z, v.w});
    }
    __host__ __device__ void add(int line, double tolerance, uint4 v) {
        add(line, tolerance, double2{1.0 * v.x, 1.0 * v.y});
        add(line, tolerance, double2{1.0 * v.z, 1.0 * v.w});
    }
    __host__ __device__ void add_bits(int line, unsigned long long bits) {
        add(line, 0, double2{static_cast<double>(bits >> 32), 1.0 * static_cast<unsigned>(bits)});
    }
};
#define EXACT(...) out.add(__LINE__, 0, __VA_ARGS__)
#define BITS(...) out.add_bits(__LINE__, __VA_ARGS__)
#define AS_FLOAT(...) out.add(__LINE__, 1e-4, __VA_ARGS__)
#define AS_DOUBLE(...) out.add(__LINE__, 1e-12, __VA_ARGS__)

template <class... States>
void record_layouts(recorder& out) {
    (BITS(sizeof(States) << 32 | alignof(States)), ...);
}

#if defined(API_curand)

// cuRAND's inverse CDFs work only in a kernel, and the interpreter cannot run the one for doubles.
__device__ void record_in_kernel(recorder& out, uint4 v, unsigned long long wide) {
    EXACT(_curand_uniform(v.x));
    EXACT(_curand_uniform(wide));
    EXACT(_curand_uniform4(v));
    EXACT(_curand_uniform_double(v.x));
    EXACT(_curand_uniform_double(wide));
    EXACT(_curand_uniform_double_hq(v.x, v.y));
    AS_FLOAT(_curand_box_muller(v.x, v.y));
    AS_DOUBLE(_curand_box_muller_double(v.x, v.y, v.z, v.w));
    AS_FLOAT(_curand_normal_icdf(v.x));
    AS_FLOAT(_curand_normal_icdf(wide));
    EXACT(_curand_poisson(v.x, 30));
    EXACT(_philox4x32round(v, uint2{v.w, v.x}));

    curandStatePhilox4_32_10_t philox = {0};
    EXACT(curand4(&philox));
    philox.ctr = v;
    Philox_State_Incr(&philox);
    Philox_State_Incr(&philox, wide);
    Philox_State_Incr_hi(&philox, wide);
    EXACT(philox.ctr);
    AS_FLOAT(curand_box_muller4(&philox));
    EXACT(philox.output);
    EXACT(curand_poisson(&philox, -1.0 * v.x));
}

void record_on_host(recorder& out, uint4 /*v*/, unsigned long long wide) {
    record_layouts<curandStateXORWOW, curandStateMRG32k3a, curandStatePhilox4_32_10,
                   curandStateSobol32, curandStateScrambledSobol32, curandStateSobol64,
                   curandStateScrambledSobol64>(out);
    curandStateMRG32k3a mrg;
    curand_init(wide, 0, 0, &mrg);
    EXACT(curand_MRG32k3a(&mrg) * MRG32K3A_NORM);
    AS_DOUBLE(curand_box_muller_mrg_double(&mrg));
    for (const double constant : std::initializer_list<double>{
             CURAND_2POW32, CURAND_2POW32_DOUBLE, CURAND_2POW32_INV, CURAND_2POW32_INV_DOUBLE,
             CURAND_2POW53_INV_DOUBLE, CURAND_PI_DOUBLE, CURAND_2PI, CURAND_2PI_DOUBLE,
             CURAND_2POW32_INV_2PI, CURAND_2POW53_INV_2PI_DOUBLE, CURAND_SQRT2, CURAND_SQRT2_DOUBLE,
             EXTRA_FLAG_NORMAL, EXTRA_FLAG_LOG_NORMAL, PHILOX_W32_0, PHILOX_W32_1, PHILOX_M4x32_0,
             PHILOX_M4x32_1})
        EXACT(constant);
}

#elif defined(HAS_ROCRAND_6)

__device__ void record_in_kernel(recorder& out, uint4 v, unsigned long long wide) {
    using namespace rocrand_device::detail;
    EXACT(uniform_distribution(v.x));
    EXACT(uniform_distribution(wide));
    EXACT(uniform_distribution4(v));
    EXACT(uniform_distribution_double(v.x));
    EXACT(uniform_distribution_double(wide));
    EXACT(uniform_distribution_double(v.x, v.y));
    EXACT(uniform_distribution_double2(v));
    AS_FLOAT(box_muller(v.x, v.y));
    AS_FLOAT(normal_distribution2(v.z, v.w));
    AS_FLOAT(normal_distribution4(v));
    AS_DOUBLE(normal_distribution_double2(v));

    rocrand_device::philox4x32_10_engine philox(wide, v.x, v.y);
    EXACT(philox.next4());
    philox.discard(wide);
    EXACT(philox());
    EXACT(rocrand_poisson(&philox, -1.0 * v.x));
    rocrand_device::threefry2x64_20_engine threefry(wide, v.x, v.y);
    AS_FLOAT(rocrand_log_normal2(&threefry, 0, 1));
    BITS(threefry.next2().y);
}

template <class Engine>
void record_members(recorder& out, Engine engine, unsigned distance) {
    BITS(engine.next());
    engine.discard(distance);
    BITS(engine());
    engine.discard_subsequence(distance);
    BITS(engine.next());
}

template <class Engine>
void record_restart(recorder& out, unsigned long long seed) {
    Engine engine;
    BITS(engine.next());
    engine.seed(seed, 1, 2);
    engine.restart(3, 4);
    record_members(out, engine, 1001);
}

template <class Engine>
void record_sobol(recorder& out, Engine engine) {
    engine.discard();
    engine.discard(1001);
    engine.discard_stride(256);
    BITS(engine.current());
    BITS(engine.next() + engine());
}

// rocRAND's rounds for four words are not the published ones, so only the other fields compare.
template <class Engine>
void record_threefry4_fields(recorder& out, unsigned long long wide) {
    struct subclass : Engine {
        using Engine::Engine;
        using Engine::m_state;
    } engine(wide, wide, wide);
    engine.next4();
    rocrand_log_normal2(&engine, 0, 1);
    rocrand_normal_double2(&engine);
    for (const auto& v : {engine.m_state.counter, engine.m_state.key}) {
        for (const auto word : {v.x, v.y, v.z, v.w}) BITS(word);
    }
    EXACT(engine.m_state.substate);
    BITS(offsetof(typename Engine::state_type, key));
}

void record_on_host(recorder& out, uint4 v, unsigned long long wide) {
    using namespace rocrand_device;
    record_layouts<xorwow_engine, philox4x32_10_engine, mrg32k3a_engine, mrg31k3p_engine,
                   lfsr113_engine, threefry2x32_20_engine, threefry2x64_20_engine,
                   threefry4x32_20_engine, threefry4x64_20_engine, sobol32_engine<false>,
                   sobol64_engine<false>, scrambled_sobol32_engine<false>,
                   scrambled_sobol64_engine<false>, sobol32_engine<true>,
                   scrambled_sobol64_engine<true> >(out);
    BITS(offsetof(xorwow_engine::xorwow_state, x));
    record_members(out, xorwow_engine(), v.x);
    record_members(out, lfsr113_engine(), v.x);
    record_members(out, threefry2x32_20_engine(wide), v.x);
    record_restart<philox4x32_10_engine>(out, wide);
    record_restart<mrg32k3a_engine>(out, wide);
    record_restart<mrg31k3p_engine>(out, wide);
    record_threefry4_fields<threefry4x32_20_engine>(out, wide);
    record_threefry4_fields<threefry4x64_20_engine>(out, wide);
    const auto directions = wavedice::sobol_directions<unsigned long long>(2);
    record_sobol(out, sobol64_engine<true>(&directions[64], v.x));
    record_sobol(out, scrambled_sobol64_engine<false>(&directions[64], wide, v.x));
    for (const double constant : std::initializer_list<double>{
             ROCRAND_2POW16_INV, ROCRAND_2POW32_INV, ROCRAND_2POW32_INV_DOUBLE,
             ROCRAND_2POW53_INV_DOUBLE, ROCRAND_2POW64_INV, ROCRAND_2POW64_INV_DOUBLE, ROCRAND_PI,
             ROCRAND_PI_DOUBLE, ROCRAND_2PI, ROCRAND_2POW16_INV_2PI, ROCRAND_2POW32_INV_2PI,
             ROCRAND_SQRT2, ROCRAND_SQRT2_DOUBLE, ROCRAND_MRG32K3A_M1, ROCRAND_MRG31K3P_M1,
             ROCRAND_MRG32K3A_NORM_DOUBLE, ROCRAND_MRG31K3P_NORM_DOUBLE})
        EXACT(constant);
}

#endif

#if defined(API_curand) || defined(HAS_ROCRAND_6)
#define HAS_INNER_NAMES 1
__global__ void record_kernel(recorder out, uint4 v, unsigned long long wide) {
    record_in_kernel(out, v, wide);
}
#endif

}  // namespace

// NOLINTNEXTLINE(misc-definitions-in-headers): only calls.cpp includes this
std::vector<reading> read_inner_names([[maybe_unused]] unsigned long long first,
                                      [[maybe_unused]] unsigned long long second,
                                      [[maybe_unused]] bool on_device) {
#if defined(HAS_INNER_NAMES)
    std::vector<reading> readings(256);
    const uint4 v{static_cast<unsigned>(first), static_cast<unsigned>(first >> 32),
                  static_cast<unsigned>(second), static_cast<unsigned>(second >> 32)};
    if (on_device) {
        const support::device_vector<reading> out(readings);
        support::launch(record_kernel, 1, 1, recorder{out.data()}, v, first ^ second);
        return out.to_host();
    }
    recorder out{readings.data()};
    record_on_host(out, v, first ^ second);
    return readings;
#else
    return {};
#endif
}

}  // namespace calls::SIDE
