// Samples tokens with a block of threads for each row.
#pragma once

#include "../token_job.hpp"

namespace wavedice::detail {

inline constexpr uint32_t most_token_threads = 1024;

// The best of all the block's values, for every thread. The block's size is a multiple of 32. It
// uses no shuffles, so that it does not depend on the size of a wave.
template <class ValueT, class BetterT>
__device__ __forceinline__ ValueT best_in_block(ValueT own, ValueT* shared, BetterT better_of) {
    const uint32_t thread = threadIdx.x;
    shared[thread] = own;
    WAVEDICE_NO_UNROLL
    for (uint32_t left = blockDim.x, kept = 32; left > 1; left = kept, kept = 1) {
        __syncthreads();
        if (thread >= kept) continue;
        WAVEDICE_NO_UNROLL
        for (uint32_t other = thread + kept; other < left; other += kept)
            own = better_of(own, shared[other]);
        shared[thread] = own;
    }
    __syncthreads();
    return shared[0];
}

// Each shared array is read before a barrier of the other's, so rows need no barrier between them.
template <class JobT>
__global__ void __launch_bounds__(most_token_threads, 1) token_kernel(JobT job) {
    __shared__ float floors[most_token_threads];
    __shared__ token_candidate candidates[most_token_threads];
    const chunk_share own{threadIdx.x, blockDim.x};
    WAVEDICE_NO_UNROLL
    for (uint64_t number = blockIdx.x; number < job.rows; number += gridDim.x) {
        const auto row = job.row(number);
        const token_survey found = row.survey(own);
        const float floor =
            best_in_block(found.floor, floors, [](float a, float b) { return at_least(a, b); });
        const token_candidate winner =
            best_in_block(row.best(own, found, floor), candidates,
                          [](token_candidate a, token_candidate b) { return better(a, b); });
        if (threadIdx.x == 0) job.tokens[number] = winner.column;
    }
}

// A thread takes 64 columns, or up to 512 if there are rows enough to fill a card without it.
inline uint32_t token_threads(uint64_t rows, uint32_t columns) {
    return at_most((columns - 1) / (rows < 1024 ? 2048 : 16384) * 32 + 32,
                   uint32_t{most_token_threads});
}

}  // namespace wavedice::detail
