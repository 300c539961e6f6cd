// A fill is a job. A job has count() independent items, and operator()(item) writes one of them.
// Any thread of either back end may run any item, in any order.
#pragma once

#include "../detail/platform/default_stream.hpp"
#include "../stream/permutation.hpp"
#include "../stream/stream.hpp"
#include "element.hpp"
#include "layout.hpp"

namespace wavedice::detail {

// Specialised for cpu and gpu. Each has the `memory` that it reads, `run` for any job, `write` for
// a stream's values, `write_points` for Sobol points, and `sample_rows` for tokens.
//
// The meaning of a null stream depends on how a file is compiled, and the linker keeps only one
// copy of each template's code. So every template from a fill's entry point to its launch has
// kPerThread.
template <class WhereT, bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
struct back_end;

template <class ValueT>
struct permuting_job {
    permutation order;
    ValueT* out;
    uint64_t size;
    uint64_t first;

    uint64_t count() const { return size; }
    WAVEDICE_FN void operator()(uint64_t item) const {
        out[item] = static_cast<ValueT>(order(first + item));
    }
};

template <class EngineT>
struct seeding_job {
    stream<EngineT> from;
    EngineT* states;
    uint64_t size;

    uint64_t count() const { return size; }
    WAVEDICE_FN void operator()(uint64_t item) const {
        states[item] = seed_engine(from, from.subsequence + item, from.offset);
    }
};

}  // namespace wavedice::detail
