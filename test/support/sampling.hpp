// Samples a distribution as users do: each thread loads a state, draws in a loop and stores it.
#pragma once

#include "engines.hpp"

namespace support {

constexpr unsigned values_per_thread = 128;

// On the CPU runner, the kernel and the host share the code.
#if defined(__CUDACC__) || defined(__HIP__)
#define ONE_COPY
#else
#define ONE_COPY [[gnu::noinline]]
#endif

enum class calls { single, batched };

template <class Engine, class Distribution, class Out>
ONE_COPY HOST_DEVICE void draw_values(Engine* state, Distribution distribution, calls how,
                                      Out* out) {
    Engine rng = *state;
    WAVEDICE_NO_UNROLL
    for (unsigned i = 0; i < values_per_thread;) {
        // Each batch of six follows one or two single draws, so that batches start at every
        // position within a block.
        if (how == calls::batched && i % 15 >= 2 && i % 15 != 8 && i + 6 <= values_per_thread) {
            const auto batch = wd::draw<6>(distribution, rng);
            WAVEDICE_UNROLL
            for (int j = 0; j < 6; ++j) out[i++] = batch[j];
        } else {
            out[i++] = distribution(rng);
        }
    }
    *state = rng;
}

template <class Engine, class Distribution, class Out>
__global__ void sample_kernel(Engine* states, Distribution distribution, calls how, Out* out) {
    draw_values(states + thread_id(), distribution, how,
                out + std::size_t{thread_id()} * values_per_thread);
}

template <class Engine, class Distribution>
auto sample_on_device(const Distribution& distribution, unsigned threads, calls how = calls::single,
                      unsigned block_size = 64) {
    using value = stored<typename Distribution::result_type>;
    const engine_source<Engine> source;
    const device_vector<Engine> states(on_device(threads, source.device(values_per_thread)));
    const device_vector<value> out(std::size_t{threads} * values_per_thread);
    launch(sample_kernel<Engine, Distribution, value>, threads / block_size, block_size,
           states.data(), distribution, how, out.data());
    return out.to_host();
}

template <class Engine, class Distribution>
auto sample_on_host(const Distribution& distribution, unsigned threads) {
    const engine_source<Engine> source;
    auto states = on_host(threads, source.host(values_per_thread));
    std::vector<stored<typename Distribution::result_type>> out(std::size_t{threads} *
                                                                values_per_thread);
    for (std::size_t id = 0; id < threads; ++id) {
        draw_values(&states[id], distribution, calls::single, &out[id * values_per_thread]);
    }
    return out;
}

}  // namespace support
