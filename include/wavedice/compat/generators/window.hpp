// The user's array, as a window on a row of slots. It may start and end inside a slot.
#pragma once

#include "../../detail/array.hpp"
#include "../../detail/integer.hpp"
#include "../../detail/platform/standard_library.hpp"

namespace wavedice::compat::generators {

static_assert(detail::is_little_endian, "the vendors' narrow values are in little-endian order");

struct window {
    char* out;
    uint64_t bytes;
    uint32_t skipped = 0;  // the bytes of slot 0 that come before the array

    uint64_t slots(unsigned slot_bytes) const {
        return (skipped + bytes + slot_bytes - 1) / slot_bytes;
    }

    // Stores a slot in one piece if it can, and otherwise by words, or at the ends by bytes.
    template <class SlotT>
    WAVEDICE_FN void store(uint64_t slot, const SlotT& values) const {
        constexpr int count = sizeof(SlotT) / 4;
        const auto words = detail::bit_cast<array<uint32_t, count>>(values);
        const uint64_t start = slot * sizeof(SlotT) - skipped;  // wraps if before the array
        if (WAVEDICE_USUALLY(try_store(start, words))) return;
        WAVEDICE_UNROLL
        for (int i = 0; i < count; ++i) {
            const uint64_t place = start + 4 * static_cast<uint64_t>(i);
            if (count > 1 && try_store(place, array<uint32_t, 1>{{words[i]}})) continue;
            WAVEDICE_NO_UNROLL
            for (unsigned byte = 0; byte < 4; ++byte) {
                if (place + byte < bytes)
                    out[place + byte] = static_cast<char>(words[i] >> 8 * byte);
            }
        }
    }

private:
    template <int kCount>
    struct WAVEDICE_MAY_ALIAS alignas(kCount < 4 ? 4 * kCount : 16) aligned_words {
        array<uint32_t, kCount> words;
    };

    template <int kCount>
    WAVEDICE_FN bool try_store(uint64_t place, array<uint32_t, kCount> words) const {
        using piece = aligned_words<kCount>;
        const bool fits = place < bytes && bytes - place >= sizeof(piece) &&
                          (reinterpret_cast<std::uintptr_t>(out) + place) % alignof(piece) == 0;
        if (fits) *reinterpret_cast<piece*>(out + place) = piece{words};
        return fits;
    }
};

}  // namespace wavedice::compat::generators
