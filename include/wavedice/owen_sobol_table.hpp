// Host code: a table for fast access to Owen-scrambled Sobol points. device_owen_sobol_table.hpp
// copies one to a GPU.
#pragma once

#include "detail/platform/standard_library.hpp"
#include "sobol_directions.hpp"
#include "stream/owen_table_stream.hpp"

namespace wavedice {

/// Owns, in host memory, what the coordinates of a dimension have in common: the scramble's keys
/// and the XORs of the direction numbers. It takes 4,224 bytes a dimension.
class owen_sobol_table {
public:
    template <class CountT, class SeedT, class = detail::if_any_is_real<CountT, SeedT>>
    owen_sobol_table(CountT integer_dimensions, SeedT integer_seed) = delete;

    /// Throws std::invalid_argument if `dimensions` exceeds sobol_max_dimensions.
    owen_sobol_table(std::size_t dimensions, std::uint64_t seed) : seed_(seed) {
        const auto directions = sobol_directions<std::uint32_t>(dimensions);
        rows_.reserve(dimensions);
        for (std::uint32_t dimension = 0; dimension < dimensions; ++dimension)
            rows_.emplace_back(&directions[std::size_t{32} * dimension], seed, dimension);
    }

    /// A stream for host code. It points into this table.
    owen_table_stream<host_memory> points() const& {
        return {rows_.data(), static_cast<std::uint32_t>(rows_.size()), seed_, 0};
    }
    owen_table_stream<host_memory> points() const&& = delete;

private:
    std::vector<detail::owen_table_row> rows_;
    std::uint64_t seed_;
};

}  // namespace wavedice
