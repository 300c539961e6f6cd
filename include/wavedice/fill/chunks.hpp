#pragma once

#include "../detail/integer.hpp"
#include "runs.hpp"

namespace wavedice::detail {

// A packet is the elements of one aligned 16-byte store, the widest that a GPU has.
inline constexpr int packet_bytes = 16;

template <class ValueT>
inline constexpr int packet_size =
    packet_bytes % sizeof(ValueT) == 0 ? int{packet_bytes / sizeof(ValueT)} : 1;

// Cuts each run into chunks. If a run's elements are adjacent, every cut is at an address that is a
// multiple of kPackets packets.
template <class ValueT, int kRank, int kPackets = 1>
class chunked_output {
public:
    struct chunk {
        ValueT* out;
        uint64_t index;  // from the first element's
        uint64_t element;
        uint64_t size;
    };

    chunked_output(ValueT* out, const runs<kRank>& layout, uint64_t packets_per_chunk)
        : out_(out),
          layout_(layout),
          chunk_size_(packets_per_chunk * packet_size<ValueT>),
          chunks_per_run_(
              (layout.length + (layout.count() == 1 ? skew(out) : boundary - 1) + chunk_size_ - 1) /
              chunk_size_) {}

    uint64_t count() const { return layout_.length == 0 ? 0 : layout_.count() * chunks_per_run_; }

    WAVEDICE_FN uint64_t stride() const {
        return runs<kRank>::may_have_stride ? layout_.stride : 1;
    }

    WAVEDICE_FN chunk operator[](uint64_t item) const {
        displacement run{};
        if (item >= chunks_per_run_) {
            const uint64_t number = item / chunks_per_run_;
            item -= number * chunks_per_run_;
            run = layout_.start_of(number);
        }
        ValueT* base = displaced(out_, run.memory);
        const uint64_t end = (item + 1) * chunk_size_ - skew(base);
        const uint64_t start = item == 0 ? 0 : at_most(end - chunk_size_, layout_.length);
        const uint64_t size = at_most(end, layout_.length) - start;
        return {size == 0 ? base : displaced(base, start * stride()), run.index + start,
                run.element + start, size};
    }

private:
    static constexpr uint64_t boundary = uint64_t{kPackets} * packet_size<ValueT>;

    WAVEDICE_FN static uint64_t skew(const ValueT* out) {
        return reinterpret_cast<std::uintptr_t>(out) / sizeof(ValueT) % boundary;
    }

    ValueT* out_;
    runs<kRank> layout_;
    uint64_t chunk_size_;
    uint64_t chunks_per_run_;
};

}  // namespace wavedice::detail
