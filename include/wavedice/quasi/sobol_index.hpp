// Random access to the coordinates of one Sobol point.
#pragma once

#include "../detail/platform/word_access.hpp"
#include "../detail/registers.hpp"
#include "sobol.hpp"

namespace wavedice::detail {

// A point's index, with a mask for each low bit of its Gray code. The masks serve every dimension,
// which then costs one logic instruction and a quarter of a load for each of those bits.
template <class WordT>
class sobol_index {
public:
    sobol_index() = default;
    WAVEDICE_FN explicit sobol_index(WordT index)
        : index_(index), masks_(collect<mask_count>([&](int bit) {
              return get_bit_mask(static_cast<uint32_t>(index ^ index >> 1), bit);
          })) {}

    // The first output of sobol_engine(directions + dimension * width, index).
    WAVEDICE_FN WordT get_coordinate(const WordT* directions, uint32_t dimension) const {
        const bool is_aligned = is_load_aligned(directions);
        directions += multiply_wide(dimension, bit_width<WordT>);
        if (!WAVEDICE_USUALLY(is_aligned)) return sobol_engine<WordT>(directions, index_).point();

        WordT coordinate = 0;
        const auto add_four_bits = [&](array<int32_t, 4> masks) WAVEDICE_INLINE_LAMBDA {
            const auto words = load_aligned<array<WordT, 4>>(directions);
            directions += 4;
            WAVEDICE_UNROLL
            for (int j = 0; j < 4; ++j) coordinate ^= words[j] & static_cast<WordT>(masks[j]);
        };
        // Only a GPU needs constant indices, and Clang cannot unroll this under the sanitizers.
        repeat<mask_count / 4, !is_device_code>([&](int group) WAVEDICE_INLINE_LAMBDA {
            add_four_bits(collect<4>([&](int j) { return masks_[4 * group + j]; }));
        });
        WAVEDICE_NO_UNROLL
        for (WordT rest = (index_ ^ index_ >> 1) >> mask_count; rest != 0; rest >>= 4)
            add_four_bits(
                collect<4>([&](int j) { return get_bit_mask(static_cast<uint32_t>(rest), j); }));
        return coordinate;
    }

private:
    // Enough for a million points. Each mask takes a register.
    static constexpr int mask_count = 20;

    WordT index_;
    array<int32_t, mask_count> masks_;
};

}  // namespace wavedice::detail
