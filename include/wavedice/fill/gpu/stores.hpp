// Stores a reader's next values.
#pragma once

#include "../../detail/registers.hpp"
#include "../chunks.hpp"
#include "../element.hpp"

namespace wavedice::detail {

template <class ValueT, class SourceValueT>
WAVEDICE_FN void store_element(ValueT* out, SourceValueT value) {
    *reinterpret_cast<element<ValueT>*>(out) = to_element<ValueT>(value);
}

template <class ValueT>
WAVEDICE_FN bool starts_packet(const ValueT* out) {
    return reinterpret_cast<std::uintptr_t>(out) % packet_bytes == 0;
}

// Whether a packet can hold whole elements. A complex type is aligned only for its parts.
template <class ValueT>
bool is_aligned_to_size(const ValueT* out) {
    return reinterpret_cast<std::uintptr_t>(out) % sizeof(ValueT) == 0;
}

// The number of elements before the first address that is kRemainder modulo kBytes.
template <uint32_t kBytes, uint32_t kRemainder = 0, class ValueT>
WAVEDICE_FN uint32_t get_head_size(const ValueT* out) {
    return (kRemainder - low(reinterpret_cast<std::uintptr_t>(out))) % kBytes /
           uint32_t{sizeof(ValueT)};
}

template <class ValueT, class SourceValueT, int kCount>
WAVEDICE_FN auto to_words(const array<SourceValueT, kCount>& values) {
    return detail::bit_cast<array<uint32_t, kCount* int{sizeof(ValueT)} / 4>>(
        collect<kCount>([&](int i) { return to_element<ValueT>(values[i]); }));
}

WAVEDICE_FN void store_words(void* out, array<uint32_t, packet_bytes / 4> words) {
    store_wide(out, words[0], words[1], words[2], words[3]);
}

template <class ValueT, class ReaderT>
WAVEDICE_FN void store_packet(ValueT* out, ReaderT& values) {
    store_words(out, to_words<ValueT>(values.template take<packet_size<ValueT>>()));
}

// Stores two packets that start in the middle of a 32-byte sector. Adjacent threads have adjacent
// pairs, and store them in opposite orders. So the two halves of each sector come from the same
// instruction, with no exchange between threads.
template <class ValueT, class PairT>
WAVEDICE_FN void store_packet_pair(ValueT* out, const PairT& values, bool is_reversed) {
    const auto words = to_words<ValueT>(values);
    WAVEDICE_UNROLL
    for (int store = 0; store < 2; ++store) {
        const bool is_second = is_reversed == (store == 0);
        store_words(out + (is_second ? packet_size<ValueT> : 0),
                    collect<4>([&](int i) { return select(is_second, words[4 + i], words[i]); }));
    }
}

}  // namespace wavedice::detail
