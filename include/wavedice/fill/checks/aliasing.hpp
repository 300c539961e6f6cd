// Refuses an output that overlaps what the fill reads. The one exception is a fill in place, where
// each element replaces its own parameter.
#pragma once

#include "../../stream/per_element.hpp"
#include "../runs.hpp"
#include "refusal.hpp"

namespace wavedice::detail {

// `count` rows of `width` bytes, which start `stride` bytes apart.
struct input_region {
    std::uintptr_t start;
    uint64_t width;
    uint64_t stride = 0;
    uint64_t count = 1;

    // Whether it has a byte from `first` up to `end`.
    bool intersects(std::uintptr_t first, std::uintptr_t end) const {
        if (end <= start || width == 0) return false;
        if (first < start + width) return true;
        const uint64_t row = stride == 0 ? count : (first - start - width) / stride + 1;
        return row < count && start + row * stride < end;
    }
};

template <class ValueT>
input_region get_array_region(const ValueT* values, uint64_t count) {
    return {reinterpret_cast<std::uintptr_t>(values), count * sizeof(ValueT)};
}

// How many entries a distribution reads from a pointer that is its argument number `index`, or 0 if
// its type does not say. A vector distribution reads one for each component, or a square matrix.
template <class ResultT>
inline constexpr uint64_t component_count = 0;
template <class ValueT, int kCount>
inline constexpr uint64_t component_count<array<ValueT, kCount>> = kCount;
template <class DistributionT>
using cholesky_of = decltype(declval<const DistributionT&>().cholesky());
template <class DistributionT>
uint64_t get_fixed_row_length(int index) {
    constexpr uint64_t count = component_count<typename DistributionT::result_type>;
    return is_detected<cholesky_of, DistributionT> && index == 1 ? count * count : count;
}

// Checks each input of one fill, which has at least one element.
template <int kRank>
class aliasing_checker {
public:
    template <class ValueT>
    aliasing_checker(const ValueT* out, const runs<kRank>& layout)
        : out_(reinterpret_cast<std::uintptr_t>(out)),
          element_bytes_(sizeof(ValueT)),
          layout_(layout) {}

    // The test of the output's whole range passes every ordinary input at once.
    void check_region(const input_region& input, const char* name) const {
        const runs<kRank> layout = layout_.with_no_stride();
        std::uintptr_t first = out_;
        std::uintptr_t end = out_ + layout.length * element_bytes_;
        for (int i = 0; i < layout.rank; ++i) {
            const uint64_t distance = (layout.axes[i].extent - 1) * layout.axes[i].step.memory;
            (static_cast<int64_t>(distance) < 0 ? first : end) += distance * element_bytes_;
        }
        if (!input.intersects(first, end)) return;
        for (uint64_t run = 0, count = layout.count(); run < count; ++run) {
            first = out_ + layout.start_of(run).memory * element_bytes_;
            if (input.intersects(first, first + layout.length * element_bytes_))
                refuse_fill("out overlaps ", name);
        }
    }

    template <class DistributionT>
    void check_source([[maybe_unused]] const DistributionT& distribution) const {
        if constexpr (distribution_traits<DistributionT>::only_stores_pointer)
            check_region(get_array_region(distribution.data(), distribution.size()),
                         "the distribution's data");
    }
    template <class DistributionT, class... ArgumentsT>
    void check_source(const element_wise<DistributionT, ArgumentsT...>& source) const {
        check_arguments<DistributionT>(source.arguments, 0);
    }

private:
    template <class DistributionT, class... ArgumentsT>
    void check_arguments([[maybe_unused]] const list<ArgumentsT...>& arguments,
                         [[maybe_unused]] int index) const {
        if constexpr (distribution_traits<DistributionT>::only_stores_pointer &&
                      sizeof...(ArgumentsT) == 2) {
            check_argument(arguments.first, get_row_length(arguments.rest.first));
            check_argument(arguments.rest.first, 0);
        } else if constexpr (sizeof...(ArgumentsT) > 0) {
            check_argument(arguments.first, get_fixed_row_length<DistributionT>(index));
            check_arguments<DistributionT>(arguments.rest, index + 1);
        }
    }

    // A categorical's scalar size is the length of its rows. 0 stands for a length that is not
    // known, and the stride is then taken for it.
    template <class ValueT>
    static uint64_t get_row_length([[maybe_unused]] ValueT size) {
        if constexpr (is_integer<ValueT>) {
            return static_cast<uint64_t>(size);
        } else {
            return 0;
        }
    }

    template <class ValueT>
    void check_argument(const ValueT& /*scalar*/, uint64_t /*row_length*/) const {}
    template <class ValueT>
    void check_argument(ValueT* tensor, uint64_t /*row_length*/) const {
        check_argument(rows<ValueT>(tensor, 1), 1);
    }
    template <class ValueT>
    void check_argument(rows<ValueT> matrix, uint64_t row_length) const {
        if (row_length == 0) row_length = at_least(uint64_t{matrix.stride}, uint64_t{1});
        const input_region input{reinterpret_cast<std::uintptr_t>(matrix.first),
                                 row_length * sizeof(ValueT), matrix.stride * sizeof(ValueT),
                                 layout_.elements()};
        if (!is_in_place(input))
            check_region(input,
                         "a per_element argument. A fill in place needs the same address, "
                         "elements of the same size, and no padding");
    }

    bool is_in_place(const input_region& input) const {
        bool is_dense = layout_.stride == 1 || layout_.length == 1;
        for (int i = 0; i < layout_.rank; ++i)
            is_dense &= layout_.axes[i].step.memory == layout_.axes[i].step.element;
        return is_dense && input.start == out_ && input.width <= element_bytes_ &&
               (input.stride == element_bytes_ || input.count == 1);
    }

    std::uintptr_t out_;
    uint64_t element_bytes_;
    const runs<kRank>& layout_;
};

}  // namespace wavedice::detail
