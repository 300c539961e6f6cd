// Dropout of bfloat16 activations. No mask is stored: the backward pass is the same kernel, with
// the same key, on the gradient.
#pragma once

#include <support/device.hpp>
#include <wavedice/wavedice.hpp>

namespace transformer {

namespace wd = wavedice;

// Eight bfloat16 values, two to a word.
struct alignas(16) packet {
    std::uint32_t pairs[4];
};

struct dropout_key {
    std::uint64_t seed;
    std::uint64_t call;  // a number for the training step and the layer
    wd::bernoulli16_distribution keeps;
};

// Eight decisions of 16 bits each are one Philox block.
struct keyed_mask {
    __device__ static wd::array<bool, 8> of(const dropout_key& key, unsigned packet_number) {
        return wd::draw<8>(key.keeps, wd::keyed(key.seed, key.call, packet_number));
    }
};

// The factor 1 / p is left to the next layer's weights.
template <class Mask = keyed_mask>
__global__ void drop_out(dropout_key key, packet* values) {
    packet own = values[support::thread_id()];
    const auto kept = Mask::of(key, support::thread_id());
    for (int i = 0; i < 4; ++i)
        own.pairs[i] &= (kept[2 * i] ? 0xffffU : 0) | (kept[2 * i + 1] ? 0xffff0000 : 0);
    values[support::thread_id()] = own;
}

}  // namespace transformer
