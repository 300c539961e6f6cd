#pragma once

#include "../detail/philox_block.hpp"
#include "detail/counter_engine.hpp"

namespace wavedice {

namespace detail {

template <int kRounds>
struct philox_cipher {
    static_assert(kRounds > 0, "Philox needs at least one round; 7 is the least that tests well");
    using word = uint32_t;
    static constexpr int words = 4;
    static constexpr uint32_t identity = kRounds << 16;

    template <class WordT>
    WAVEDICE_FN static array<WordT, 4> block(array<WordT, 4> counter, uint64_t seed) {
        return philox_block<kRounds>(counter, seed);
    }
};

}  // namespace detail

/// The counter-based Philox4x32, with the seed as key. Subsequences are 2^66 outputs apart.
template <int kRounds>
using philox4x32_engine = detail::counter_engine<detail::philox_cipher<kRounds>>;

/// The default engine. Its outputs are those of rocRAND's and cuRAND's Philox.
using philox4x32 = philox4x32_engine<10>;

}  // namespace wavedice
