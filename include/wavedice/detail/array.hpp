#pragma once

#include "platform/tuple_protocol.hpp"

namespace wavedice {

/// A fixed-size array that works in kernels.
template <class ValueT, int kCount>
struct array {
    static_assert(kCount > 0, "wavedice::array needs at least one element");
    using value_type = ValueT;

    ValueT values[static_cast<unsigned>(kCount)];

    WAVEDICE_FN static constexpr size_t size() { return kCount; }
    template <class IndexT>
    WAVEDICE_FN constexpr ValueT& operator[](IndexT i) {
        return values[i];
    }
    template <class IndexT>
    WAVEDICE_FN constexpr const ValueT& operator[](IndexT i) const {
        return values[i];
    }
    WAVEDICE_FN constexpr ValueT* data() { return values; }
    WAVEDICE_FN constexpr const ValueT* data() const { return values; }
    WAVEDICE_FN constexpr ValueT* begin() { return values; }
    WAVEDICE_FN constexpr const ValueT* begin() const { return values; }
    WAVEDICE_FN constexpr ValueT* end() { return values + kCount; }
    WAVEDICE_FN constexpr const ValueT* end() const { return values + kCount; }

    /// For structured bindings.
    template <size_t kIndex>
    WAVEDICE_FN constexpr ValueT& get() & {
        return values[kIndex];
    }
    template <size_t kIndex>
    WAVEDICE_FN constexpr const ValueT& get() const& {
        return values[kIndex];
    }
    template <size_t kIndex>
    WAVEDICE_FN constexpr ValueT&& get() && {
        return static_cast<ValueT&&>(values[kIndex]);
    }

    WAVEDICE_FN friend constexpr bool operator==(const array& a, const array& b) {
        bool equal = true;
        if constexpr (sizeof(values) > 1024) {  // which no registers hold
            WAVEDICE_NO_UNROLL
            for (int i = 0; i < kCount; ++i) equal = equal && a[i] == b[i];
        } else {
            WAVEDICE_UNROLL
            for (int i = 0; i < kCount; ++i) equal = equal && a[i] == b[i];
        }
        return equal;
    }
    WAVEDICE_FN friend constexpr bool operator!=(const array& a, const array& b) {
        return !(a == b);
    }
};

namespace detail {
template <class ValueT>
inline constexpr bool is_array = false;
template <class ValueT, int kCount>
inline constexpr bool is_array<array<ValueT, kCount>> = true;
}  // namespace detail

}  // namespace wavedice

// NOLINTBEGIN(bugprone-std-namespace-modification): specialisations for our own type
// The const forms are here too, since <utility> may not have been included.
template <class ValueT, int kCount>
struct std::tuple_size<wavedice::array<ValueT, kCount>> {
    static constexpr wavedice::size_t value = kCount;
};
template <class ValueT, int kCount>
struct std::tuple_size<const wavedice::array<ValueT, kCount>> {
    static constexpr wavedice::size_t value = kCount;
};
template <wavedice::size_t kIndex, class ValueT, int kCount>
struct std::tuple_element<kIndex, wavedice::array<ValueT, kCount>> {
    using type = ValueT;
};
template <wavedice::size_t kIndex, class ValueT, int kCount>
struct std::tuple_element<kIndex, const wavedice::array<ValueT, kCount>> {
    using type = const ValueT;
};
// NOLINTEND(bugprone-std-namespace-modification)
