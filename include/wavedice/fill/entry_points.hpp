// The fills. Every function here throws std::invalid_argument, naming the cause, before it writes
// anything. A failed launch throws std::runtime_error with the runtime's own text.
#pragma once

#include "checks/aliasing.hpp"
#include "checks/output.hpp"
#include "checks/per_element.hpp"
#include "checks/stream.hpp"
#include "jobs.hpp"

namespace wavedice {

namespace detail {

template <class WhereT>
using memory_of = typename back_end<WhereT, false>::memory;

// Returns the number of values in the whole tensor.
template <bool kPerThread, class WhereT, class StreamOrPointerT, class SourceT, class ValueT,
          class LayoutT>
WAVEDICE_HOST_FN uint64_t fill_layout(WhereT where, const StreamOrPointerT& from,
                                      const SourceT& source, ValueT* out, const LayoutT& size,
                                      uint64_t first) {
    if constexpr (std::is_pointer_v<StreamOrPointerT>) {
        if (from == nullptr) refuse_fill("the stream pointer is null");
    }
    const auto plan = checked_plan(out, size, first);
    const uint64_t elements = plan.layout.elements();
    check_source<memory_of<WhereT>>(source, elements);
    if constexpr (!std::is_pointer_v<StreamOrPointerT>)
        check_within_subsequence<SourceT>(from, first, plan.whole_size);
    if (elements == 0) return plan.whole_size;
    const auto& drawn = static_cast<const as_drawn<SourceT>&>(source);
    const aliasing_checker inputs(out, plan.layout);
    inputs.check_source(drawn);
    if constexpr (std::is_pointer_v<StreamOrPointerT>)
        inputs.check_region(get_array_region(from, 1), "the stream");
    back_end<WhereT, kPerThread>::write(where, from, drawn, out, plan.layout, plan.first);
    return plan.whole_size;
}

}  // namespace detail

/// at(s, source, first + k) goes to out[k], for each logical index k. `where` is a cpu or a gpu;
/// `size` is a number of elements or a matrix_layout. With per_element, the parameters are element
/// k's, and `out` may be one of its tensors.
template <class WhereT, class EngineT, class SourceT, class ValueT,
          bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
void fill(WhereT where, stream<EngineT> s, const SourceT& source, ValueT* out, fill_size size,
          uint64_t first = 0) {
    detail::fill_layout<kPerThread>(where, s, source, out, size, first);
}

/// The same for a tensor. In a shard, k is the index in the whole tensor, but per_element's tensors
/// follow the shard's own row-major index.
template <class WhereT, class EngineT, class SourceT, class ValueT,
          bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
void fill(WhereT where, stream<EngineT> s, const SourceT& source, ValueT* out,
          const tensor_layout& layout, uint64_t first = 0) {
    detail::fill_layout<kPerThread>(where, s, source, out, layout, first);
}

/// Both on a GPU, with a stream in device memory that is read when the kernel runs.
template <class WhereT, class EngineT, class SourceT, class ValueT,
          bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
void fill(WhereT where, const stream<EngineT>* on_device, const SourceT& source, ValueT* out,
          fill_size size, uint64_t first = 0) {
    detail::fill_layout<kPerThread>(where, on_device, source, out, size, first);
}
template <class WhereT, class EngineT, class SourceT, class ValueT,
          bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
void fill(WhereT where, const stream<EngineT>* on_device, const SourceT& source, ValueT* out,
          const tensor_layout& layout, uint64_t first = 0) {
    detail::fill_layout<kPerThread>(where, on_device, source, out, layout, first);
}

/// at(s, source, point, dimension) for the first `points` points and all of the stream's
/// dimensions.
template <class WhereT, class PointsT, class SourceT, class ValueT,
          class = typename PointsT::point_engine, bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
void fill(WhereT where, PointsT s, const SourceT& source, ValueT* out, std::size_t points,
          point_order order = point_order::point_major) {
    const uint64_t elements = detail::checked_sum(0, points, s.dimensions, "points * dimensions");
    detail::check_output(out, elements);
    if (elements != 0 && s.directions == nullptr) detail::refuse_fill("directions is null");
    detail::check_source<detail::memory_of<WhereT>>(source, elements);
    if (elements == 0) return;
    const detail::runs<2> layout{elements};
    const detail::aliasing_checker inputs(out, layout);
    inputs.check_source(source);
    inputs.check_region(
        detail::get_array_region(s.directions, uint64_t{s.dimensions} * 8 * sizeof(*s.directions)),
        "directions");
    detail::back_end<WhereT, kPerThread>::write_points(where, s, source, out, points, order);
}

/// out[k] = order(first + k): a shuffle of the indices, or a sample of them without replacement.
template <class WhereT, class ValueT, bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
void fill(WhereT where, const permutation& order, ValueT* out, std::size_t n, uint64_t first = 0) {
    static_assert(detail::is_integer<ValueT>, "a permutation fills integers");
    if (!order.valid()) detail::refuse_fill("the permutation's size must be at most 2^63");
    if (n != 0 && (first > order.size() || n > order.size() - first))
        detail::refuse_fill("first + n is past the permutation's size");
    if (n != 0 && order.size() - 1 > static_cast<uint64_t>(detail::integer_max<ValueT>))
        detail::refuse_fill("the element type cannot hold the permutation's last index");
    detail::check_output(out, n);
    detail::back_end<WhereT, kPerThread>::run(where,
                                              detail::permuting_job<ValueT>{order, out, n, first});
}

/// states[k] = EngineT(s.seed, s.subsequence + k, s.offset): a state for each thread.
template <class WhereT, class EngineT, bool kPerThread = WAVEDICE_PER_THREAD_STREAM>
void seed_states(WhereT where, stream<EngineT> s, EngineT* states, std::size_t n) {
    detail::check_subsequences(s, n);
    detail::check_output(states, n);
    detail::back_end<WhereT, kPerThread>::run(where, detail::seeding_job<EngineT>{s, states, n});
}

}  // namespace wavedice
