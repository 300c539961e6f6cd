#pragma once

#include "../distribution/discrete.hpp"
#include "../quasi/owen_table_row.hpp"
#include "sobol_stream.hpp"

namespace wavedice {

/// The points of an owen_sobol_table or a device_owen_sobol_table, which must outlive it. They are
/// those of the owen_sobol_stream<uint32_t> with the same dimensions, seed and offset. MemoryT is
/// host_memory or device_memory.
template <class MemoryT>
struct owen_table_stream {
    using coordinate_type = uint32_t;
    using index_type = uint32_t;

    const detail::owen_table_row* rows;
    uint32_t dimensions;
    uint64_t seed;
    uint64_t offset;

    WAVEDICE_FN uint32_t get_unchecked_coordinate(uint32_t dimension, index_type index) const {
        return rows[dimension].get_coordinate(index);
    }

    WAVEDICE_FN owen_table_stream after(uint64_t points) const {
        return {rows, dimensions, seed, offset + points};
    }

    /// The engine whose draws are the dimensions of point k, in turn.
    WAVEDICE_FN sobol_point<owen_table_stream> point(uint64_t k) const { return {*this, k}; }

    WAVEDICE_FN friend bool operator==(const owen_table_stream& a, const owen_table_stream& b) {
        return a.dimensions == b.dimensions && a.seed == b.seed && a.offset == b.offset;
    }
    WAVEDICE_FN friend bool operator!=(const owen_table_stream& a, const owen_table_stream& b) {
        return !(a == b);
    }
};

}  // namespace wavedice
