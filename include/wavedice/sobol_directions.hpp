// Host code: Joe and Kuo's direction numbers for the Sobol engines.
#pragma once

#include "detail/platform/standard_library.hpp"
#include "quasi/detail/direction_numbers.hpp"
#include "quasi/sobol.hpp"

namespace wavedice {

inline constexpr std::size_t sobol_max_dimensions = detail::tables::sobol_dimensions;

/// The directions of the first `dimensions` dimensions: 32 words each for a 32-bit WordT, 64 for a
/// 64-bit one. Throws std::invalid_argument past sobol_max_dimensions.
template <class WordT>
std::vector<WordT> sobol_directions(std::size_t dimensions) {
    if (dimensions > sobol_max_dimensions) {
        throw std::invalid_argument("wavedice::sobol_directions: dimensions is " +
                                    std::to_string(dimensions) + ", but the most is " +
                                    std::to_string(sobol_max_dimensions));
    }
    return detail::read_sobol_directions<typename sobol_engine<WordT>::result_type>(dimensions);
}

}  // namespace wavedice
