// The jobs of a GPU fill that can reach any value at no cost: on a counter-based engine, or from
// child streams.
#pragma once

#include "aligned_plan.hpp"
#include "general_plan.hpp"

namespace wavedice::detail {

template <class EngineT, class SourceT, class ValueT, int kRank>
struct aligned_job {
    stream<EngineT> from;
    SourceT source;
    aligned_plan<EngineT, SourceT, ValueT, kRank> plan;

    uint32_t blocks() const { return plan.blocks(); }
    WAVEDICE_FN void operator()(thread_place where) const { plan.write(from, source, where); }
};

// StreamT is a stream, or a pointer to one in device memory. For a pointer, only the kernel can
// test for an offset overflow.
template <class StreamT, class SourceT, class ValueT, int kRank>
class general_job {
    static constexpr bool is_pointer = std::is_pointer_v<StreamT>;
    using engine = typename std::remove_pointer_t<StreamT>::engine_type;
    using plan_type = general_plan<engine, SourceT, ValueT, kRank>;

public:
    general_job(const StreamT& from, const SourceT& source, ValueT* out, const runs<kRank>& layout,
                uint64_t first)
        : from_(from),
          source_(source),
          plan_(out, layout, first, allows_tiles(from, first + layout.index_span() - 1)) {}

    uint32_t blocks() const { return plan_.blocks(); }
    WAVEDICE_FN const SourceT& source() const { return source_; }

    WAVEDICE_FN stream<engine> get_stream() const {
        if constexpr (is_pointer) {
            return *from_;
        } else {
            return from_;
        }
    }

    template <class TileSourceT>
    WAVEDICE_FN void write(const TileSourceT& tile_source, thread_place where) const {
        plan_.template write<is_pointer>(get_stream(), source_, tile_source, where);
    }
    WAVEDICE_FN void operator()(thread_place where) const { write(source_, where); }

private:
    static bool allows_tiles([[maybe_unused]] const StreamT& from,
                             [[maybe_unused]] uint64_t last_index) {
        if constexpr (is_pointer) {
            return true;
        } else {
            return !plan_type::has_offset_overflow(from, last_index);
        }
    }

    StreamT from_;
    SourceT source_;
    plan_type plan_;
};

// If the stream is in device memory, only the kernel can tell whether it is aligned.
template <class GeneralJobT, class AlignedPlanT>
struct aligned_or_general_job {
    GeneralJobT general;
    AlignedPlanT aligned;

    uint32_t blocks() const { return at_least(general.blocks(), aligned.blocks()); }
    WAVEDICE_FN void operator()(thread_place where) const {
        const auto s = general.get_stream();
        if (aligned.is_aligned(s)) return aligned.write(s, general.source(), where);
        general(where);
    }
};

}  // namespace wavedice::detail
