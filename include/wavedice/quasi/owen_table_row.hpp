// One dimension of an owen_sobol_table.
#pragma once

#include "../detail/platform/word_access.hpp"
#include "owen_sobol.hpp"

namespace wavedice::detail {

// A Sobol coordinate is linear over GF(2) in the point's index, so it is the XOR of one entry for
// each byte of the index. The entries are bit-reversed, as the scramble takes them. A warp with
// consecutive indices reads consecutive entries for the low byte, and one entry for each other.
struct alignas(16) owen_table_row {
    uint32_t reversed_coordinates[4][256];
    array<uint32_t, 4> keys;
    uint32_t padding[28] = {};  // to a multiple of a cache line

    WAVEDICE_LARGE_FN owen_table_row(const uint32_t* directions, uint64_t seed, uint32_t dimension)
        : keys(get_owen_keys<uint32_t>(seed, dimension)) {
        for (int byte = 0; byte < 4; ++byte) {
            uint32_t* entries = reversed_coordinates[byte];
            entries[0] = 0;
            for (uint32_t bit = 1; bit < 256; bit *= 2) {
                const uint32_t entry = reverse_bits(sobol32(directions, bit << 8 * byte).point());
                for (uint32_t i = 0; i < bit; ++i) entries[bit + i] = entries[i] ^ entry;
            }
        }
    }

    WAVEDICE_FN uint32_t get_coordinate(uint32_t index) const {
        uint32_t reversed = 0;
        WAVEDICE_UNROLL
        for (int byte = 0; byte < 4; ++byte)
            reversed ^= reversed_coordinates[byte][index >> 8 * byte & 255];
        return reverse_bits(
            scramble_reversed(reversed, load_aligned<array<uint32_t, 4>>(keys.data())));
    }
};

}  // namespace wavedice::detail
