// Refuses an output that is null, misaligned, too large or overlaps itself.
#pragma once

#include "../layout.hpp"
#include "overlap.hpp"

namespace wavedice::detail {

inline void check_address(const void* out, uint64_t extent, std::size_t size,
                          std::size_t alignment) {
    if (extent == 0) return;
    if (out == nullptr) refuse_fill("out is null");
    const auto address = reinterpret_cast<std::uintptr_t>(out);
    if (address % alignment != 0) refuse_fill("out is not aligned for its element type");
    if (checked_sum(address, extent, size, "the size of out") - address > PTRDIFF_MAX)
        refuse_fill("the size of out overflows");
}

template <class ValueT>
void check_output(ValueT* out, uint64_t extent) {
    static_assert(!std::is_const_v<ValueT> && !std::is_void_v<ValueT>,
                  "out must point to the elements' own type, and not to const");
    check_address(out, extent, sizeof(ValueT), alignof(ValueT));
}

// Checks where a tensor's elements are, and joins the axes that continue each other. The axes come
// in logical order, the fastest first, and none is empty.
template <int kMaxRank, class ValueT>
runs<kMaxRank> checked_axes(ValueT* out, const axis* axes, size_t rank, const char* overlap) {
    runs<axis_list::max_size> joined{1};
    uint64_t below = 0;
    uint64_t above = 1;
    for (const axis* next = axes; next != axes + rank; ++next) {
        if (next->extent == 1) continue;
        uint64_t& side = static_cast<int64_t>(next->step.memory) < 0 ? below : above;
        side =
            checked_sum(side, next->extent - 1, magnitude_of(next->step.memory), "the size of out");
        axis& last = joined.axes[at_least(joined.rank - 1, 0)];
        if (joined.rank > 0 && next->step.memory == last.extent * last.step.memory &&
            next->step.index == last.extent * last.step.index) {
            last.extent *= next->extent;
        } else {
            joined.axes[joined.rank++] = *next;
        }
    }
    check_output(out, checked_sum(below, above, 1, "the size of out"));
    if (below > reinterpret_cast<std::uintptr_t>(out) / sizeof(ValueT))
        refuse_fill("the size of out overflows");

    runs<axis_list::max_size> sorted{1};
    runs<kMaxRank> layout{1};
    for (int i = 0; i < joined.rank; ++i) {
        const axis& next = joined.axes[i];
        sorted.insert(next);
        if (i == 0 && next.step.index == 1 &&
            (next.step.memory == 1 || runs<kMaxRank>::may_have_stride)) {
            layout.length = next.extent;
            layout.stride = next.step.memory;
        } else {
            layout.insert(next);
        }
    }
    if (overlap_search(sorted.axes.data(), sorted.rank).finds_any()) refuse_fill(overlap);
    return layout;
}

// What a fill writes: the runs, and the index of the first element's value.
template <int kMaxRank>
struct fill_plan {
    runs<kMaxRank> layout;
    uint64_t first;
    uint64_t whole_size;  // the values of the whole tensor
};

template <class ValueT>
fill_plan<2> checked_matrices(ValueT* out, const matrix_layout& m, uint64_t first) {
    const char* size = "the size of out";
    const uint64_t matrix = checked_sum(0, m.rows, m.columns, size);
    const uint64_t elements = checked_sum(0, matrix, m.batches, size);
    if ((m.columns > 1 && m.leading_dimension > PTRDIFF_MAX) ||
        (m.batches > 1 && m.batch_stride > PTRDIFF_MAX))
        refuse_fill(size, " overflows");
    const axis axes[] = {{m.rows, {1, 1, 1}},
                         {m.columns, {m.leading_dimension, m.rows, m.rows}},
                         {m.batches, {m.batch_stride, matrix, matrix}}};
    return {checked_axes<2>(out, axes, 3,
                            m.columns > 1 && m.leading_dimension < m.rows
                                ? "leading_dimension is less than rows, so columns overlap"
                                : "batch_stride makes matrices overlap"),
            first, elements};
}

template <class ValueT>
WAVEDICE_HOST_FN fill_plan<2> checked_plan(ValueT* out, const fill_size& size, uint64_t first) {
    const matrix_layout& m = size.layout();
    fill_plan<2> plan{{m.rows}, first, m.rows};
    if (m.rows == 0 || m.columns == 0 || m.batches == 0) {
        plan.layout.length = plan.whole_size = 0;
    } else if (m.columns == 1 && m.batches == 1) {
        check_output(out, m.rows);
    } else {
        plan = checked_matrices(out, m, first);
    }
    if (plan.whole_size != 0)
        checked_sum(first, plan.whole_size - 1, 1, "first + the number of elements");
    return plan;
}

template <class ValueT>
fill_plan<axis_list::max_size> checked_plan(ValueT* out, const tensor_layout& tensor,
                                            uint64_t first) {
    const size_t rank = tensor.shape().size();
    axis axes[axis_list::max_size] = {};
    uint64_t whole_size = 1;
    uint64_t elements = 1;
    uint64_t start = 0;
    for (size_t i = rank; i-- > 0;) {
        const auto extent = static_cast<uint64_t>(tensor.shape()[i]);
        axes[rank - 1 - i] = {extent,
                              {static_cast<uint64_t>(tensor.strides()[i]), whole_size, elements}};
        start += static_cast<uint64_t>(tensor.origin()[i]) * whole_size;
        elements *= extent;
        whole_size = checked_sum(0, whole_size, static_cast<uint64_t>(tensor.whole_shape()[i]),
                                 "the size of the whole tensor");
    }
    if (elements == 0) return {{0}, first, whole_size};
    checked_sum(first, whole_size - 1, 1, "first + the number of elements");
    return {checked_axes<axis_list::max_size>(out, axes, rank, "the strides make elements overlap"),
            first + start, whole_size};
}

}  // namespace wavedice::detail
