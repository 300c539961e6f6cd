// Each recipe's random numbers as an expert would get them from cuRAND. Where Philox serves, that
// is its bare block function, which costs what Random123's and CCCL's do.
#pragma once

#include <curand_kernel.h>

#include "../../examples/basket_option.hpp"
#include "../../examples/epidemic.hpp"
#include "../../examples/path_tracer.hpp"
#include "../../examples/thermostat.hpp"
#include "../../examples/transformer.hpp"

namespace bench::peer {

namespace wd = wavedice;
using wd::detail::high;
using wd::detail::low;

__device__ inline uint4 block(std::uint64_t seed, std::uint64_t a, std::uint64_t b) {
    return curand_Philox4x32_10({low(a), high(a), low(b), high(b)}, {low(seed), high(seed)});
}

struct noise {
    __device__ static wd::array<float, 3> for_particle(thermostat::bath heat, unsigned tag) {
        const uint4 words = block(heat.seed, heat.step, tag);
        const float2 pair = _curand_box_muller(words.x, words.y);
        return {{pair.x, pair.y, _curand_box_muller(words.z, words.w).x}};
    }
    __device__ static float for_pair(thermostat::bath heat, unsigned tag, unsigned other) {
        const uint4 words =
            block(heat.seed, heat.step, wd::detail::join(min(tag, other), max(tag, other)));
        return _curand_box_muller(words.x, words.y).x;
    }
};

// No peer has a binomial. This is the exact method of libc++, on which CCCL's standard library is
// based: a search outwards from the mode, by C. D. Kemp (1986).
struct counts {
    using engine = curandStateXORWOW_t;

    __device__ static int infections(engine& rng, int n, double p) {
        if (n == 0 || p <= 0) return 0;
        const int mode = static_cast<int>((n + 1) * p);
        const double odds = p / (1 - p);
        double up = exp(lgamma(n + 1.0) - lgamma(mode + 1.0) - lgamma(n - mode + 1.0) +
                        mode * log(p) + (n - mode) * log1p(-p));
        double down = up;
        double u = curand_uniform_double(&rng) - up;
        for (int step = 1; u > 0 && up + down > 1e-30; ++step) {
            down *= max(mode - step + 1, 0) / (odds * (n - mode + step));
            if ((u -= down) <= 0) return mode - step;
            up *= odds * max(n - mode - step + 1, 0) / (mode + step);
            if ((u -= up) <= 0) return mode + step;
        }
        return mode;
    }
    __device__ static wd::array<int, 3> fates(engine& rng, int infected, epidemic::disease d) {
        const int died = infections(rng, infected, d.death);
        const int recovered = infections(rng, infected - died, d.recovery / (1 - d.death));
        return {{died, recovered, infected - died - recovered}};
    }
};

__global__ void seed_towns(counts::engine* engines) {
    curand_init(1, support::thread_id(), 0, engines + support::thread_id());
}

// A state for each dimension walks the thread's paths. Each seed gives a digital shift. The
// cost is the same with cuRAND's scrambled direction numbers, which equal_error.hpp assumes.
__global__ void price_basket(unsigned* directions, uint4 shifts, basket::market law,
                             basket::payoffs* sums) {
    const unsigned shift[] = {shifts.x, shifts.y, shifts.z, shifts.w};
    curandStateScrambledSobol32_t states[basket::assets];
#pragma unroll
    for (int d = 0; d < basket::assets; ++d)
        curand_init(directions + 32 * d, shift[d], support::thread_id() * basket::paths_per_thread,
                    &states[d]);
    basket::payoffs sum{};
    for (unsigned i = 0; i < basket::paths_per_thread; ++i) {
        wd::array<float, basket::assets> z;
#pragma unroll
        for (int d = 0; d < basket::assets; ++d) z[d] = curand_normal(&states[d]);
        sum.add(law.from_standard(z));
    }
    sums[support::thread_id()] = sum;
}

__device__ inline unsigned two_bfloat16(float a, float b) {
    const auto rounded = [](float x) {
        return __float_as_uint(x) + 0x7fff + (__float_as_uint(x) >> 16 & 1);
    };
    return rounded(a) >> 16 | (rounded(b) & 0xffff0000);
}

// The inverse error function of a uniform between the ends' values, as PyTorch does it.
__global__ void initialise(std::uint64_t seed, float reach, float scale, float end,
                           transformer::packet* out) {
    const auto weight = [&](unsigned word) {
        return fminf(fmaxf(scale * erfinvf(reach * (2 * _curand_uniform(word) - 1)), -end), end);
    };
    const uint4 a = block(seed, support::thread_id(), 0);
    const uint4 b = block(seed, support::thread_id(), 1);
    out[support::thread_id()] = {
        {two_bfloat16(weight(a.x), weight(a.y)), two_bfloat16(weight(a.z), weight(a.w)),
         two_bfloat16(weight(b.x), weight(b.y)), two_bfloat16(weight(b.z), weight(b.w))}};
}

// With 16 bits for a decision, as ours has.
struct mask {
    __device__ static wd::array<bool, 8> of(const transformer::dropout_key& key, unsigned number) {
        const uint4 w = block(key.seed, key.call, number);
        const unsigned words[] = {w.x, w.y, w.z, w.w};
        wd::array<bool, 8> kept;
        for (int i = 0; i < 8; ++i) kept[i] = (words[i / 2] >> i % 2 * 16 & 0xffff) < 58982;
        return kept;
    }
};

// Gumbel-max in floats, with a block for each row. It cannot draw a token whose probability is much
// below 1e-7 at its rate.
__global__ void sample_tokens(std::uint64_t seed, const std::uint16_t* logits, unsigned columns,
                              float scale, unsigned* tokens) {
    __shared__ float scores[1024];
    __shared__ unsigned winners[1024];
    logits += std::size_t{blockIdx.x} * columns;
    float best = -INFINITY;
    unsigned winner = 0;
    for (unsigned first = threadIdx.x; first < columns; first += 4 * blockDim.x) {
        const uint4 w = block(seed, blockIdx.x, first);
        const unsigned words[] = {w.x, w.y, w.z, w.w};
        for (unsigned i = 0; i < 4; ++i) {
            const unsigned column = first + i * blockDim.x;
            if (column >= columns) break;
            const float score = __uint_as_float(unsigned{logits[column]} << 16) * scale -
                                log2f(-log2f(_curand_uniform(words[i])));
            if (score > best) winner = column;
            best = fmaxf(best, score);
        }
    }
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
        scores[threadIdx.x] = best;
        winners[threadIdx.x] = winner;
        __syncthreads();
        if (threadIdx.x < half && scores[threadIdx.x + half] > best) {
            best = scores[threadIdx.x + half];
            winner = winners[threadIdx.x + half];
        }
        __syncthreads();
    }
    if (threadIdx.x == 0) tokens[blockIdx.x] = winner;
}

// No peer has a scrambled sequence for each pixel, so this is plain Monte Carlo. A block serves two
// bounces.
struct directions {
    std::uint64_t seed;
    unsigned pixel;
    uint4 words = {};

    __device__ tracer::vector draw(unsigned sample, unsigned bounce) {
        const bool is_even = bounce % 2 == 0;
        if (is_even) words = block(seed, sample, pixel * tracer::most_bounces + bounce);
        const float u = _curand_uniform(is_even ? words.x : words.z);
        const float angle = 6.2831853f * _curand_uniform(is_even ? words.y : words.w);
        return {{sqrtf(u) * cosf(angle), sqrtf(u) * sinf(angle), sqrtf(1 - u)}};
    }
};

}  // namespace bench::peer
