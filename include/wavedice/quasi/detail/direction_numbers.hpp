// Host code: expands Sobol's packed initial direction numbers into the full set for each dimension.
#pragma once

#include "../../detail/math/real.hpp"
#include "../../detail/platform/standard_library.hpp"
#include "tables/sobol_numbers.hpp"

namespace wavedice::detail {

// Reads the bit stream that sobol_numbers.hpp describes.
class initial_number_reader {
public:
    uint32_t read(int bits) {
        for (; waiting_bits_ < bits; waiting_bits_ += 6, ++position_) {
            const char* row = tables::sobol_row(position_ / tables::sobol_row_length);
            waiting_ = waiting_ << 6 |
                       (static_cast<uint32_t>(row[position_ % tables::sobol_row_length]) & 63);
        }
        waiting_bits_ -= bits;
        return waiting_ >> waiting_bits_ & ((1U << bits) - 1);
    }

private:
    unsigned position_ = 0;
    uint32_t waiting_ = 0;
    int waiting_bits_ = 0;
};

// The recurrence of P. Bratley and B. Fox, "Algorithm 659" (1988).
template <class WordT>
void read_sobol_dimension(initial_number_reader& reader, int degree, WordT* v) {
    const uint32_t coefficients = reader.read(degree - 1);
    for (int j = 0; j < degree; ++j)
        v[j] = (WordT{reader.read(j)} << 1 | 1) << (bit_width<WordT> - 1 - j);
    for (int j = degree; j < bit_width<WordT>; ++j) {
        WordT direction = v[j - degree] ^ v[j - degree] >> degree;
        for (uint32_t rest = coefficients; rest != 0; rest &= rest - 1) {
            direction ^= v[j - degree + 1 + count_trailing_zeros(rest)];
        }
        v[j] = direction;
    }
}

template <class WordT>
std::vector<WordT> read_sobol_directions(size_t dimensions) {
    constexpr size_t width = bit_width<WordT>;
    std::vector<WordT> directions(dimensions * width);
    for (size_t j = 0; j < width && dimensions > 0; ++j) directions[j] = top_bit<WordT> >> j;
    initial_number_reader reader;
    int degree = 0;
    for (size_t dimension = 1; dimension < dimensions; ++dimension) {
        degree += static_cast<int>(reader.read(1));
        read_sobol_dimension(reader, degree, &directions[dimension * width]);
    }
    return directions;
}

}  // namespace wavedice::detail
