// Counts the Philox of NVIDIA's CCCL, which has raw outputs and uniforms.
#include <cuda/std/__random_>

#include <support/device.hpp>

#include "report.hpp"

namespace bench {
namespace {

constexpr unsigned threads = 64;
constexpr int draws = 1024;

template <bool IsUniform>
__global__ void draw_loop(unsigned seed, int count, double* sums) {
    cuda::std::philox4x32 rng(seed);
    rng.set_counter({support::thread_id(), 0, 0, 0});
    cuda::std::uniform_real_distribution<float> uniform;
    std::conditional_t<IsUniform, float, unsigned> sum = 0;
#pragma unroll 8
    for (int i = 0; i < count; ++i) {
        if constexpr (IsUniform) {
            sum += uniform(rng);
        } else {
            sum += static_cast<unsigned>(rng());
        }
    }
    sums[support::thread_id()] = sum;
}

}  // namespace

void count_cccl(comparison& table) {
    const support::device_vector<double> sums(threads);
    const auto add = [&](const char* row, auto kernel) {
        const auto counted = interpreter::profile_of(
            [&] { support::launch(kernel, 1, threads, 1234, draws, sums.data()); });
        table.add(row, "CCCL", {counted, std::size_t{threads} * draws});
    };
    add("philox4x32 bits", draw_loop<false>);
    add("philox4x32 uniform_float", draw_loop<true>);
}

}  // namespace bench
