// Where a fill's elements go.
#pragma once

#include "../detail/platform/compiler.hpp"
#include "../detail/platform/standard_library.hpp"

namespace wavedice {

namespace detail {
[[noreturn]] inline void refuse_layout(const std::string& reason) {
    throw std::invalid_argument("wavedice::tensor_layout: " + reason);
}
}  // namespace detail

/// A batch of column-major matrices, as in BLAS. Element (row, column, matrix) is at
/// row + column * leading_dimension + matrix * batch_stride, and its logical index is what that
/// would be with no padding. For row-major matrices, swap rows and columns.
struct matrix_layout {
    std::size_t rows;
    std::size_t columns;
    std::size_t leading_dimension;
    std::size_t batches;
    std::size_t batch_stride;

    /// Takes BLAS's signed sizes too. A negative one overflows, so a fill refuses it.
    template <class RowsT, class ColumnsT, class LeadingT, class BatchesT = int,
              class StrideT = int>
    matrix_layout(RowsT height, ColumnsT width, LeadingT leading, BatchesT count = 1,
                  StrideT stride = 0)
        : rows(static_cast<std::size_t>(height)),
          columns(static_cast<std::size_t>(width)),
          leading_dimension(static_cast<std::size_t>(leading)),
          batches(static_cast<std::size_t>(count)),
          batch_stride(static_cast<std::size_t>(stride)) {}
};

/// The size argument of a fill: a number of elements, or a matrix_layout.
class fill_size {
public:
    fill_size(std::size_t n) : layout_{n, 1, n} {}
    fill_size(const matrix_layout& layout) : layout_(layout) {}
    template <class... SizesT, class = std::enable_if_t<sizeof...(SizesT) >= 3>>
    fill_size(SizesT... sizes) : layout_(sizes...) {}
    const matrix_layout& layout() const { return layout_; }

private:
    matrix_layout layout_;
};

/// One number for each axis: a list in braces, or any array or container of integers.
class axis_list {
    struct number {
        int64_t value;

        template <class IntT, class = std::enable_if_t<std::is_integral_v<IntT>>>
        number(IntT integer) : value(static_cast<int64_t>(integer)) {}
    };

public:
    static constexpr std::size_t max_size = 8;

    axis_list(std::initializer_list<number> numbers) { assign(numbers); }
    template <class RangeT, class = decltype(number(*std::begin(std::declval<const RangeT&>())))>
    axis_list(const RangeT& numbers) {
        assign(numbers);
    }

    std::size_t size() const { return size_; }
    int64_t operator[](std::size_t axis) const { return numbers_[axis]; }

private:
    template <class RangeT>
    void assign(const RangeT& numbers) {
        for (const number next : numbers) {
            if (size_ == max_size) detail::refuse_layout("there are more than 8 axes");
            numbers_[size_++] = next.value;
        }
    }

    int64_t numbers_[max_size] = {};
    std::size_t size_ = 0;
};

/// A tensor of up to 8 axes, with strides in elements. Strides may be negative, but no two elements
/// may share an address. An element's logical index is its row-major index. Throws
/// std::invalid_argument if the lists differ in length, or a shard does not fit.
class tensor_layout {
public:
    tensor_layout(const axis_list& shape, const axis_list& strides)
        : shape_(shape), strides_(strides), whole_shape_(shape), origin_(zeros(shape.size())) {
        if (strides.size() != shape.size())
            detail::refuse_layout("shape and strides differ in length");
        for (std::size_t i = 0; i < shape.size(); ++i) {
            if (shape[i] < 0) detail::refuse_layout("an entry of shape is negative");
        }
    }

    /// The same elements, as the block of a larger tensor that starts at `origin`. They get the
    /// values that a fill of the whole tensor gives them.
    [[nodiscard]] tensor_layout shard_of(const axis_list& whole_shape,
                                         const axis_list& origin) const {
        if (whole_shape.size() != shape_.size() || origin.size() != shape_.size())
            detail::refuse_layout("whole_shape and origin need an entry for each axis");
        std::vector<int64_t> start(shape_.size());
        // A shard with no elements fits anywhere, as after a division that rounds up.
        bool is_empty = false;
        for (std::size_t i = 0; i < start.size(); ++i) is_empty |= shape_[i] == 0;
        for (std::size_t i = 0; i < start.size(); ++i) {
            if (origin[i] < 0 || whole_shape[i] < 0 ||
                (!is_empty && whole_shape_[i] > whole_shape[i] - origin[i]))
                detail::refuse_layout("the shard does not fit in whole_shape along axis " +
                                      std::to_string(i));
            start[i] = is_empty ? origin[i] : origin[i] + origin_[i];
        }
        tensor_layout shard = *this;
        shard.whole_shape_ = whole_shape;
        shard.origin_ = start;
        return shard;
    }

    const axis_list& shape() const { return shape_; }
    const axis_list& strides() const { return strides_; }
    const axis_list& whole_shape() const { return whole_shape_; }
    const axis_list& origin() const { return origin_; }

private:
    static axis_list zeros(std::size_t count) { return std::vector<int>(count); }

    axis_list shape_;
    axis_list strides_;
    axis_list whole_shape_;
    axis_list origin_;
};

/// How a fill stores Sobol points: each point's coordinates together, or each dimension's values.
enum class point_order { point_major, dimension_major };

}  // namespace wavedice
