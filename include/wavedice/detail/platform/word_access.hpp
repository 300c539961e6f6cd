// Reads groups of words and single bits, where NVIDIA's compiler needs a particular form.
#pragma once

#include "compiler.hpp"

namespace wavedice::detail {

// On NVIDIA, load_aligned() needs an address that is a multiple of 16.
WAVEDICE_FN bool is_load_aligned(const void* address) {
    return !is_nvidia_code || reinterpret_cast<size_t>(address) % 16 == 0;
}

// Reads an array<WordT, N> from words in memory, by 16-byte loads on NVIDIA.
template <class ArrayT, class WordT>
WAVEDICE_FN ArrayT load_aligned(const WordT* words) {
#if defined(WAVEDICE_NVIDIA_GPU)
    struct alignas(16) packet {
        ArrayT values;
    };
    const packet loaded = *reinterpret_cast<const packet*>(words);
    return loaded.values;
#else
    ArrayT values;
    WAVEDICE_UNROLL
    for (int i = 0; i < static_cast<int>(sizeof(ArrayT) / sizeof(WordT)); ++i) values[i] = words[i];
    return values;
#endif
}

// -1 if that bit of the word is set, and otherwise 0. nvcc would compute the plain form again at
// each use, to save a register.
WAVEDICE_FN int32_t get_bit_mask(uint32_t word, int bit) {
#if defined(WAVEDICE_NVIDIA_GPU)
    int32_t mask;
    asm("bfe.s32 %0, %1, %2, 1;" : "=r"(mask) : "r"(word), "r"(bit));
    return mask;
#else
    return -static_cast<int32_t>(word >> bit & 1);
#endif
}

}  // namespace wavedice::detail
