// Six kernels as users write them: loop counts are known only at run time, each call draws one
// value, and states are in memory. A Source is one library's engine behind the same four calls.
#pragma once

#include <support/device.hpp>

namespace bench::kernels {

template <class Source>
struct arguments {
    typename Source::state_type* states;
    float4* data;  // one for each thread
    int step_count;
    float dt;
};

template <class Source>
__global__ void seed_states(unsigned long long seed, typename Source::state_type* states) {
    states[support::thread_id()] = Source::make_state(seed, support::thread_id());
}

// Euler-Maruyama steps of geometric Brownian motion.
template <class Source>
__device__ __forceinline__ void integrate_path(Source& random, const arguments<Source>& args) {
    const float drift = 0.05f * args.dt;
    const float diffusion = 0.2f * sqrtf(args.dt);
    float x = 1;
    for (int step = 0; step < args.step_count; ++step)
        x += x * (drift + diffusion * random.draw_normal());
    args.data[support::thread_id()].x = x;
}

template <class Source>
__global__ void integrate_sde(arguments<Source> args) {
    Source random{args.states[support::thread_id()]};
    integrate_path(random, args);
    args.states[support::thread_id()] = random.state;
}

template <class Source>
__global__ void integrate_sde_from_seed(arguments<Source> args) {
    Source random{Source::make_state(static_cast<unsigned>(args.step_count), support::thread_id())};
    integrate_path(random, args);
}

// Heston's model in doubles, with full truncation. The root is a float's, so that the draws remain
// most of a step.
template <class Source>
__global__ void integrate_heston(arguments<Source> args) {
    Source random{args.states[support::thread_id()]};
    const double dt = args.dt;
    double log_price = 0;
    double variance = 0.04;
    for (int step = 0; step < args.step_count; ++step) {
        const double first = random.draw_double_normal();
        const double second = -0.6 * first + 0.8 * random.draw_double_normal();
        const double positive = variance > 0 ? variance : 0;
        const double root = sqrtf(static_cast<float>(positive * dt));
        log_price += (0.03 - 0.5 * positive) * dt + root * first;
        variance += 1.5 * (0.04 - positive) * dt + 0.3 * root * second;
    }
    args.data[support::thread_id()].x = static_cast<float>(log_price);
    args.states[support::thread_id()] = random.state;
}

// Particles in a slab. A step takes one uniform if the particle escapes, and up to five if it
// collides.
template <class Source>
__global__ void transport_particles(arguments<Source> args) {
    Source random{args.states[support::thread_id()]};
    float depth = 0;
    float cosine = 1;
    float energy = 1;
    float deposited = 0;
    for (int step = 0; step < args.step_count; ++step) {
        depth -= cosine * logf(1.0001f - random.draw_uniform());
        bool is_alive = depth >= 0 && depth < 6;
        if (is_alive) {
            if (random.draw_uniform() < 0.2f) {
                deposited += energy;
                is_alive = false;
            } else {
                cosine = 2 * random.draw_uniform() - 1;
                energy *= 0.5f + 0.5f * random.draw_uniform();
                if (energy < 0.3f) is_alive = random.draw_uniform() < 0.5f;
            }
        }
        if (!is_alive) {
            depth = 0;
            cosine = energy = 1;
        }
    }
    args.data[support::thread_id()].x = deposited;
    args.states[support::thread_id()] = random.state;
}

// One step of a Langevin thermostat: load, three normals, store.
template <class Source>
__global__ void apply_langevin_step(arguments<Source> args) {
    Source random{args.states[support::thread_id()]};
    const float damping = 1 - args.dt;
    const float noise = sqrtf(2 * args.dt);
    float4 velocity = args.data[support::thread_id()];
    velocity.x = damping * velocity.x + noise * random.draw_normal();
    velocity.y = damping * velocity.y + noise * random.draw_normal();
    velocity.z = damping * velocity.z + noise * random.draw_normal();
    args.data[support::thread_id()] = velocity;
    args.states[support::thread_id()] = random.state;
}

// Tau leaping for production, dimerisation and decay. The three rates are near 8, 2 and 4.
template <class Source>
__global__ void leap_reactions(arguments<Source> args) {
    Source random{args.states[support::thread_id()]};
    float count = 400;
    for (int step = 0; step < args.step_count; ++step) {
        const float produced = random.draw_poisson(800 * args.dt);
        const float paired = random.draw_poisson(0.00125f * count * count * args.dt);
        const float decayed = random.draw_poisson(count * args.dt);
        count = fmaxf(count + produced - 2 * paired - decayed, 0);
    }
    args.data[support::thread_id()].x = count;
    args.states[support::thread_id()] = random.state;
}

// Metropolis updates of a ring of 32 Ising spins. Only a flip that raises the energy draws.
template <class Source>
__global__ void update_spins(arguments<Source> args) {
    Source random{args.states[support::thread_id()]};
    const float acceptance = expf(-100 * args.dt);
    unsigned spins = support::thread_id() * 0x9E3779B9U;
    for (int step = 0; step < args.step_count; ++step) {
        const unsigned neighbourhood = spins & 7;
        const bool raises_energy = neighbourhood == 0 || neighbourhood == 7;
        if (!raises_energy || random.draw_uniform() < acceptance) spins ^= 2;
        spins = spins >> 3 | spins << 29;
    }
    args.data[support::thread_id()].x = static_cast<float>(spins);
    args.states[support::thread_id()] = random.state;
}

inline constexpr int packed_trial_count = 128;

// Bernoulli trials as bits, with every loop unrolled. Since no draw waits for a branch, a compiler
// may start them all at once, and run out of registers.
template <class Source>
__global__ void pack_trials(arguments<Source> args) {
    Source random{Source::make_state(static_cast<unsigned>(args.step_count), support::thread_id())};
    unsigned words[packed_trial_count / 32] = {};
#pragma unroll
    for (int trial = 0; trial < packed_trial_count; ++trial) {
        if (random.draw_uniform() < args.dt) words[trial % 4] |= 1U << trial / 4;
    }
    reinterpret_cast<uint4*>(args.data)[support::thread_id()] =
        make_uint4(words[0], words[1], words[2], words[3]);
}

}  // namespace bench::kernels
