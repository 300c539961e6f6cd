// This file is compiled twice. As in a vendor's header, a macro chooses the function that launches.
#include <hip/hip_runtime.h>

#if defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define MODE per_thread
#else
#define MODE legacy
#endif

namespace MODE {
int launch_count = 0;
}
#define hipLaunchKernelGGL(...) (++MODE::launch_count, hipLaunchKernelGGL(__VA_ARGS__))

#include <wavedice/fill_gpu.hpp>
#include <wavedice/sobol_directions.hpp>

namespace MODE {

// Calls every entry point, and returns how many launches used this file's function.
int count_launches() {
    namespace wd = wavedice;
    const wd::gpu where;
    const wd::bits_distribution<> bits;
    const wd::tensor_layout tensor({1}, {1});
    const auto directions = wd::sobol_directions<std::uint32_t>(1);
    wd::stream<> s(1);
    wd::generator<> gen;
    wd::mwc128x state;
    std::uint32_t out = 0;
    const float logit = 0;

    wd::fill(where, s, bits, &out, 1);
    wd::fill(where, s, bits, &out, tensor);
    wd::fill(where, &s, bits, &out, 1);
    wd::fill(where, &s, bits, &out, tensor);
    wd::fill(where, wd::sobol_stream<std::uint32_t>(directions.data(), 1), bits, &out, 1);
    wd::fill(where, wd::permutation(s, 1), &out, 1);
    wd::advance(where, &s, bits, 1);
    wd::seed_states(where, wd::stream<wd::mwc128x>(1), &state, 1);
    wd::sample_logits(where, s, &logit, 1, 1, 1, &out);
    wd::sample_logits(where, &s, &logit, 1, 1, 1, &out);
    gen.fill(where, bits, &out, 1);
    gen.fill(where, bits, &out, tensor);
    gen.fill(where, bits, &out, 1, 5);
    gen.seed_states(where, &state, 1);
    return std::exchange(launch_count, 0);
}

}  // namespace MODE
