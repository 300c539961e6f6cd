// A GPU fill on a recurrence engine. Each thread jumps ahead to a chunk of the output, and walks
// it.
#pragma once

#include "../../stream/stream.hpp"
#include "stores.hpp"
#include "tiling.hpp"

namespace wavedice::detail {

// A jump can cost as much as a thousand values. So a chunk is at least 128 bytes, and there are
// only as many threads as keep a large card's arithmetic units busy, until chunks are so long that
// the jumps do not matter. A length that is a power of two leaves the jumps few nonzero digits.
inline uint64_t packets_per_jump(uint64_t packets) {
    uint64_t count = 8;
    while (packets / count > threads_of_a_full_card / (count < 1024 ? 8 : 2)) count *= 2;
    return count;
}

template <class SourceT, class EngineT>
seeded_origin<EngineT> seeded_at(const stream<EngineT>& s, uint64_t index) {
    return {engine_at(s, addressing<EngineT, SourceT>::group_of(s.offset, index)), index};
}

template <class SourceT, class ValueT, int kRank>
struct recurrence_fill {
    SourceT source;
    chunked_output<ValueT, kRank> chunks;
    uint64_t first;

    template <class EngineT, class OriginT>
    WAVEDICE_FN void write(const stream<EngineT>& s, const OriginT& origin, uint64_t item) const {
        auto chunk = chunks[item];
        if (chunk.size == 0) return;
        reader<stream<EngineT>, SourceT, OriginT> values(s, source, first + chunk.index,
                                                         chunk.element, origin);
        constexpr int size = packet_size<ValueT>;
        WAVEDICE_NO_UNROLL
        while (chunk.size > 0) {
            if constexpr (size > 1) {
                if (chunks.stride() == 1 && starts_packet(chunk.out)) {
                    WAVEDICE_NO_UNROLL
                    for (; chunk.size >= size; chunk.size -= size, chunk.out += size)
                        store_packet(chunk.out, values);
                    if (chunk.size == 0) return;
                }
            }
            store_element(chunk.out, values.template take<1>()[0]);
            if (--chunk.size != 0) chunk.out = displaced(chunk.out, chunks.stride());
        }
    }
};

// The host seeds the engine, once for all threads.
template <class EngineT, class FillT>
struct recurrence_job {
    stream<EngineT> from;
    seeded_origin<EngineT> origin;
    FillT fill;

    uint64_t count() const { return fill.chunks.count(); }
    WAVEDICE_FN void operator()(uint64_t item) const { fill.write(from, origin, item); }
};

// If the stream is in device memory, each thread must seed its own.
template <class EngineT, class FillT>
struct recurrence_job_by_pointer {
    const stream<EngineT>* from;
    FillT fill;

    uint64_t count() const { return fill.chunks.count(); }
    WAVEDICE_FN void operator()(uint64_t item) const {
        const stream<EngineT> s = *from;
        fill.write(s, s, item);
    }
};

}  // namespace wavedice::detail
