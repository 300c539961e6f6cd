// Two thermostats for particles of unit mass. Neither keeps any random state: the noise is keyed by
// the seed, the time step and the particles' tags, so it does not change if particles are
// reordered.
#pragma once

#include <support/device.hpp>
#include <wavedice/wavedice.hpp>

namespace thermostat {

namespace wd = wavedice;

struct alignas(16) particle {
    float velocity[3];
    unsigned tag;
};

struct bath {
    std::uint64_t seed;
    std::uint64_t step;
    float keep;  // exp(-friction * time step)
    float kick;  // sqrt((1 - keep^2) * temperature)
};

struct keyed_noise {
    __device__ static wd::array<float, 3> for_particle(bath heat, unsigned tag) {
        return wd::draw<3>(wd::normal_distribution<float>(), wd::keyed(heat.seed, heat.step, tag));
    }
    // Both particles of a pair get the same number, so momentum is conserved.
    __device__ static float for_pair(bath heat, unsigned tag, unsigned other) {
        return wd::normal_distribution<float>()(
            wd::keyed(heat.seed, heat.step, wd::unordered_pair(tag, other)));
    }
};

// The exact Ornstein-Uhlenbeck step of a Langevin integrator.
template <class Noise = keyed_noise>
__global__ void langevin(bath heat, particle* particles) {
    particle own = particles[support::thread_id()];
    const auto z = Noise::for_particle(heat, own.tag);
    for (int i = 0; i < 3; ++i) own.velocity[i] = heat.keep * own.velocity[i] + heat.kick * z[i];
    particles[support::thread_id()] = own;
}

// A step of dissipative particle dynamics, split by pairs as in T. Shardlow (2003). It relaxes the
// relative velocity of two neighbours on a lattice, along the axis that joins them. Each particle
// has one partner in a step, and works out the pair's impulse for itself.
template <class Noise = keyed_noise>
__global__ void dpd(bath heat, unsigned partner_bit, int axis, const particle* before,
                    particle* after) {
    particle own = before[support::thread_id()];
    const particle other = before[support::thread_id() ^ partner_bit];
    const float sign = own.tag < other.tag ? 1.0f : -1.0f;
    const float noise = sign * 1.41421356f * heat.kick * Noise::for_pair(heat, own.tag, other.tag);
    for (int i = 0; i < 3; ++i) {
        if (i == axis)
            own.velocity[i] +=
                ((heat.keep - 1) * (own.velocity[i] - other.velocity[i]) + noise) / 2;
    }
    after[support::thread_id()] = own;
}

}  // namespace thermostat
